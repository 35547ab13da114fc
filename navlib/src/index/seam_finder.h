#pragma once

#include "index/runs.h"
#include "work/steps.h"

namespace navlib::detail {

/// Where a seam may go. It runs along v, which is y unless the strip is `horizontal`; the other coordinate is
/// u.
struct Strip {
    static constexpr int kMaxWeight = 31;

    bool horizontal = false;
    int low = 0;                       ///< The first u.
    std::vector<std::uint8_t> weights; ///< By u from `low`: what a cell adds to a seam's cost; never 0.

    /// From x and y to u and v, or back.
    Cell turned(Cell cell) const { return horizontal ? Cell{cell.y, cell.x} : cell; }
    Rect turned(Rect area) const { return horizontal ? Rect{area.y, area.x, area.height, area.width} : area; }
};

/// Finds the cheapest seam through a strip, by Dijkstra's search.
class SeamFinder {
public:
    /// If a seam costs less than `bound`, it lowers that, and lists the seam's u and v from end to end.
    Steps find(const Graph& graph, const Runs& cells, const Strip& strip, int& bound,
               std::vector<Cell>& seam);

private:
    void clear(const Runs& cells, const Strip& strip);
    void layOut(const Graph& graph, std::span<const Runs::Run> runs, const Strip& strip);
    /// Takes pixels of one cost from their bucket, a few at most. It gives the pixel where the seam ends, or
    /// 0.
    int search(int cost, Effort& spent);
    int pixelOf(Cell turned) const { return (turned.y - area_.y) * area_.width + turned.x - area_.x; }

    Rect area_; ///< Of the raster, in u and v: the strip's cells, a row for the seam's ends, and a border.
    std::array<int, kDirectionCount> offsets_{}; ///< By direction on the grid.
    std::vector<std::uint8_t> raster_;
    std::vector<std::uint8_t> cameBy_;
    std::array<std::vector<int>, Strip::kMaxWeight + 1> buckets_;
};

} // namespace navlib::detail
