#pragma once

#include "index/runs.h"

namespace navlib::detail {

/// Where a seam may go. It runs along v, which is y unless the band is `level`; the other coordinate is u.
struct Band {
    static constexpr int kMaxWeight = 31;

    bool level = false;
    int low = 0;                       ///< The first u.
    std::vector<std::uint8_t> weights; ///< By u from `low`: what a cell adds to a seam's cost; never 0.

    /// From x and y to u and v, or back.
    Cell turned(Cell cell) const { return level ? Cell{cell.y, cell.x} : cell; }
    Rect turned(Rect area) const { return level ? Rect{area.y, area.x, area.height, area.width} : area; }
};

/// Finds the cheapest seam through a band, by Dijkstra's search.
class SeamFinder {
public:
    /// If a seam costs less than `bound`, it lowers that, and lists the seam's u and v from end to end.
    bool find(const Graph& graph, const Runs& cells, const Band& band, int& bound, std::vector<Cell>& seam);

private:
    void layOut(const Graph& graph, const Runs& cells, const Band& band);
    /// The place where the seam ends, or 0.
    int search(int& bound);
    int placeOf(Cell turned) const { return (turned.y - area_.y) * area_.width + turned.x - area_.x; }

    Rect area_; ///< Of the raster, in u and v: the band's cells, a row for the seam's ends, and a border.
    std::array<int, kDirectionCount> offsets_{}; ///< By direction on the grid.
    std::vector<std::uint8_t> raster_;
    std::vector<std::uint8_t> cameBy_;
    std::array<std::vector<int>, Band::kMaxWeight + 1> buckets_;
};

} // namespace navlib::detail
