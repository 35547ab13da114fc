#pragma once

#include "navlib/field.h"
#include "search/grid_search.h"

// Searches with no goal: they spread until a cost limit or the end of the map.
namespace navlib::detail {

/// Fills fields, and mends the last that it filled. A field needs no heuristic, goal or exact order, and
/// doing without them is much quicker than the generic search. Requests and fields have the grid's own cells.
class FieldFlood {
public:
    /// The request is checked, and the view has its blocked cells and doors. For `Flow::Flee` it gives the
    /// threats' costs, for `flee` to go on from.
    void fill(const GraphView& view, const FieldRequest& request, Field& field);
    /// The view may block more than it did for `fill`.
    void flee(double weight, Field& field);
    /// The view differs from the last only in links and inside `areas`, and the rest of the request is the
    /// same. False if so much is lost that `fill` must follow.
    bool repair(const GraphView& view, const FieldRequest& request, std::span<const Rect> areas,
                Field& field);

    double costAt(CellId id) const { return best_[id]; }
    /// After `flee`, for a blocked position: the cost of staying there.
    double costOfStaying(CellId id) const;

private:
    /// A cost for a cell, to spread from.
    struct Offer {
        CellId id;
        std::uint8_t step;
        double cost;
    };

    /// Where the flood writes: the field itself, if the plane is the grid.
    Field& planeOf(Field& field) { return view_->graph().embedding().isIdentity() ? field : onPlane_; }
    Grid planeGrid() const;
    Way back() const { return opposite(way_); }

    void offerSources(const FieldRequest& request);
    void spread(Field& plane);
    void reach(CellId id, double cost, std::uint8_t step, Field& plane);
    void spreadByMoves(CellId id, Field& plane);
    /// Makes the link the step of its far end.
    void take(const LinkEdge& link);
    void listLinkSteps(Field& plane);
    void copyToGrid(Field& field) const;
    void copyCell(CellId id, std::size_t index, Field& field) const;
    void copyLinkSteps(Field& field) const;

    bool forgetUnfounded(Field& plane);
    bool keepsItsCost(CellId id, Field& plane);
    void offerBestMove(CellId id);

    const GraphView* view_ = nullptr;
    Way way_ = Way::Forward;
    double maxCost_ = 0;
    double leastCost_ = 0;            ///< Of those being spread. The open list counts from it.
    bool isConfined_ = false;         ///< To the cells that have a cost in the field already.
    std::vector<double> best_;        ///< By cell.
    Rect used_;                       ///< The rows of `best_` that may hold a cost.
    std::vector<bool> isTaken_;       ///< By link: it last lowered its far end's cost.
    std::vector<LinkEdge> linkSteps_; ///< Those that are a cell's step, seen from there.
    std::vector<Offer> offers_;
    std::vector<Offer> stays_; ///< Sorted.
    OpenList open_;
    Field onPlane_; ///< Unless the plane is the grid itself.

    std::vector<CellId>
        suspects_; ///< In a repair: their step may be gone, or may lead to a cell that is lost.
    std::vector<CellId> touched_; ///< Their cost or step may have changed.
    bool listsTouched_ = false;
};

/// The whole rows from one place in a plane to another, or none if the first lies after the last.
Rect rowsBetween(const Grid& grid, std::size_t first, std::size_t last);
/// A field's step, from the plane's.
inline std::uint8_t stepOnGrid(const Grid& grid, std::uint8_t step) {
    return step < kDirectionCount
               ? static_cast<std::uint8_t>(Lattice(grid.shape).fromAxial(static_cast<Direction>(step)))
               : step;
}
/// Sums in another order differ in their last bits, and by no more than this.
inline double roundingOf(double cost) { return std::abs(cost) * 1e-12; }

/// Calls `visit()` after each expansion from the start, cheapest first, until it returns false. Where turns
/// cost, a cell may be expanded again. The agent fits at the start.
template <class Visit>
void expandFrom(GridSearch& search, Cell start, std::optional<Direction> heading, const Visit& visit) {
    const Targets none;
    search.begin({.start = start, .goal = start, .startHeading = heading, .strategy = Strategy::dijkstra()},
                 none);
    while (search.run(1) == SearchStatus::OutOfBudget && visit()) {
    }
}

/// Likewise, it calls `visit(cell, cost)` once for each cell.
template <class Visit>
void floodFrom(GridSearch& search, Cell start, std::optional<Direction> heading, const Visit& visit) {
    expandFrom(search, start, heading,
               [&] { return !search.isFirstVisit() || visit(search.lastCell(), search.cost()); });
}

/// A limit that also admits costs which exceed it only because cell costs are stored as floats.
inline double inclusive(double limit) { return limit * (1 + 2e-7); }

} // namespace navlib::detail
