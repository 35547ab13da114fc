#pragma once

#include "graph/graph_view.h"
#include "navlib/path.h"

namespace navlib::detail {

/// Replaces stretches of a grid path by straight lines wherever those cost no more.
class Smoother {
public:
    Smoother(const World& world, const GraphView& view) : world_(world), view_(view) {}

    void smooth(Path& path);

private:
    /// A cell of the grid path that is kept, and the cost of the way there from the one before.
    struct Kept {
        std::size_t index;
        double cost;
    };

    void smoothStretch(std::size_t first, std::size_t last, std::vector<Waypoint>& points);
    Kept farthestFrom(std::size_t anchor, std::size_t last) const;
    /// Infinite unless the direct way between two cells of the path costs at most `limit`.
    double directCost(std::size_t from, std::size_t to, double limit) const;

    const World& world_;
    const GraphView& view_;
    std::vector<Waypoint> cells_;
    std::vector<double> costTo_; ///< Along the grid path, links aside.
    std::vector<Kept> kept_;
};

} // namespace navlib::detail
