#pragma once

#include "index/seam_finder.h"

namespace navlib::detail {

/// Cells divided so that no move joins the two sides.
struct Split {
    std::vector<Spot> separator; ///< In row order.
    std::array<Runs, 2> sides;
};

/// Finds small separators. On a grid, a separator is a seam from one side of the cells to the other,
/// and walls extend a seam for free. So the smallest is a shortest path, with no need for a general
/// graph partitioner. One thread uses a splitter at a time.
class Splitter {
public:
    /// There are more than 20 cells. Each side gets at most 80% of them.
    Split split(const Graph& graph, const Runs& cells);

private:
    /// False if no seam this way leaves enough on both sides.
    bool chooseBand(const Runs& cells, Band& band);
    Split divide(const Runs& cells, const Band& band);

    SeamFinder finder_;
    std::vector<int> counts_;
    Band band_;
    std::vector<Cell> seam_; ///< The best so far, as u and v.
    std::vector<Spot> seamSpots_;
    std::vector<Cell> crossings_;
};

} // namespace navlib::detail
