#pragma once

#include "navlib/field.h"
#include "search/grid_search.h"

// Searches with no goal: they spread until a cost limit or the end of the map.
namespace navlib::detail {

/// Fills fields. A field needs no heuristic, goal or exact order, and doing without them is much
/// quicker than the generic search.
class FieldFlood {
public:
    explicit FieldFlood(const GraphView& view) : view_(view) {}

    /// The sources and the field have the grid's own cells, not the plane's.
    void fill(const FieldRequest& request, Field& field);

private:
    /// Fills a field over the plane, which `grid` has the size of.
    void flood(const FieldRequest& request, const Grid& grid, Field& field);
    void copyToGrid(Field& field) const;
    void reach(CellId id, double cost, std::uint8_t step, Field& field);
    void spreadByMoves(CellId id, Field& field);
    void spreadByLinks(CellId id, Field& field);
    void listLinkSteps(Field& field) const;

    const GraphView& view_;
    Way way_ = Way::Forward;
    double maxCost_ = 0;
    std::vector<double> best_;       ///< By cell.
    Rect used_;                      ///< The rows of `best_` that may hold a cost.
    std::vector<double> costByLink_; ///< By link: what it last lowered its far end's cost to.
    OpenList open_;
    Field onPlane_; ///< Unless the plane is the grid itself.
};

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
