#pragma once

#include "index/runs.h"
#include "index/table_memory.h"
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

/// Finds a cheap seam through a strip, by sweeping its rows as seam carving does. A seam may also run along a
/// row and, in a large subdomain that is mostly walls, double back.
class SeamFinder {
public:
    /// If a seam costs less than `bound`, it lowers that, and lists the seam's u and v from end to end.
    Steps find(const Graph& graph, const Runs& cells, const Strip& strip, int& bound,
               std::vector<Cell>& seam);

private:
    void layOut(const Graph& graph, std::span<const Runs::Run> runs, const Strip& strip);
    /// Lowers the costs of each row to those through the one before: the row above if `sense` is 1, and the
    /// row below if it is -1.
    Steps sweep(int sense);
    void lowerRow(int row, int sense);
    /// The cheapest pixel of the last row of cells.
    int cheapestEnd() const;
    /// Follows the costs back from a pixel to the first row.
    Steps traceFrom(int pixel, bool mayGoDown, std::vector<Cell>& seam);
    /// Extends the trail by one of the steps, to an untried pixel from which its last can have got its cost.
    bool stepBack(std::span<const Cell> steps);
    int pixelOf(Cell turned) const { return (turned.y - area_.y) * area_.width + turned.x - area_.x; }

    Rect area_; ///< Of the raster, in u and v: the strip's cells, and a border.
    TableMemory rasterMemory_;
    TableMemory costMemory_;
    std::uint8_t* raster_ = nullptr;
    int* costs_ = nullptr; ///< By pixel: of the cheapest seam to it that is known.
    std::vector<int> trail_;
};

} // namespace navlib::detail
