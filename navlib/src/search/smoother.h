#pragma once

#include "graph/graph_view.h"
#include "navlib/path.h"

namespace navlib::detail {

/// Replaces stretches of a grid path by straight lines wherever those cost no more.
class Smoother {
public:
    explicit Smoother(const GraphView& view) : view_(view) {}

    void smooth(Path& path);

private:
    /// A point of the smoothed path, and the cost of the line that leads to it.
    struct Corner {
        Cell cell;
        double cost;
    };

    /// Fills `corners_` for the cells from `first` to `last`, which no link interrupts.
    void cutCorners(std::size_t first, std::size_t last);
    void addFarthest(std::size_t& anchor, std::size_t last);
    /// Drops the corners before `corners_[index]` that a line can pass by, and gives its new index.
    std::size_t dropNeedless(std::size_t index);
    void tighten();
    bool shift(std::size_t index, Cell by);
    /// Infinite unless the direct way between two cells costs at most `limit`.
    double directCost(Cell from, Cell to, double limit) const;

    const GraphView& view_;
    std::vector<Waypoint> cells_;
    std::vector<double> costTo_; ///< Along the grid path, links aside.
    std::vector<Corner> corners_;
};

} // namespace navlib::detail
