#pragma once

#include "navlib/field.h"
#include "search/grid_search.h"

// Searches with no goal: they spread until a cost limit or the end of the map.
namespace navlib::detail {

/// The sources lie inside the grid.
void floodField(const Grid& grid, const GraphView& view, GridSearch& search, const FieldRequest& request,
                Field& field);

/// Calls `visit(cell, cost)` for each cell that the start reaches, cheapest first, until it returns false.
/// The agent fits at the start.
template <class Visit>
void floodFrom(GridSearch& search, Cell start, std::optional<Direction> heading, const Visit& visit) {
    const Targets none;
    search.begin({.start = start, .goal = start, .startHeading = heading, .strategy = Strategy::dijkstra()},
                 none);
    while (search.run(1) == SearchStatus::OutOfBudget) {
        if (search.isFirstVisit() && !visit(search.lastCell(), search.cost()))
            return;
    }
}

/// A limit that also admits costs which exceed it only because cell costs are stored as floats.
inline double inclusive(double limit) { return limit * (1 + 2e-7); }

} // namespace navlib::detail
