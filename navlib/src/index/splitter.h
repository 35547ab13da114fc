#pragma once

#include "index/seam_finder.h"

namespace navlib::detail {

/// Cells divided so that no move joins the two sides.
struct Split {
    std::vector<CellKey> separator; ///< In row order.
    std::array<Runs, 2> sides;
};

/// Finds small separators. On a grid, a separator is a seam from one side of the cells to the other,
/// and walls extend a seam for free. So the smallest is a shortest path, with no need for a general
/// graph partitioner. One thread uses a splitter at a time.
class Splitter {
public:
    /// There are more than 20 cells. Each side gets at most 80% of them.
    Steps split(const Graph& graph, const Runs& cells, Split& split);

private:
    /// False if no seam this way leaves enough on both sides.
    bool chooseStrip(const Runs& cells, Strip& strip);
    Split divide(const Runs& cells, const Strip& strip);

    SeamFinder finder_;
    std::vector<int> counts_;
    Strip strip_;
    std::vector<Cell> seam_; ///< The best so far, as u and v.
    std::vector<CellKey> seamKeys_;
    std::vector<Cell> steps_;
    std::vector<int> firstSteps_; ///< For each v, from the last to the first: where its `steps_` begin.
};

} // namespace navlib::detail
