#pragma once

#include "graph/graph_view.h"
#include "navlib/path.h"

namespace navlib::detail {

/// Takes needless turns out of a path. Over even ground, a zigzag between two directions costs the
/// same as one run in each.
class Straightener {
public:
    explicit Straightener(const GraphView& view) : view_(view) {}

    void straighten(std::vector<Waypoint>& points);

    /// Appends a way of at most two runs from the last point to `to`, if one is open and all of its
    /// cells cost the same.
    bool appendEvenWay(std::vector<Waypoint>& points, Cell to) const;

private:
    static constexpr unsigned kUneven = 8; ///< Marks a link, or a run whose ends differ in cost.

    void listRuns();
    void straightenZigzag(std::size_t first, std::size_t last, std::vector<Waypoint>& points) const;
    bool isEven(Cell from, Cell to) const;

    const GraphView& view_;
    std::vector<Waypoint> given_;
    std::vector<unsigned> runs_; ///< By point: the direction that leads there, and maybe `kUneven`.
};

} // namespace navlib::detail
