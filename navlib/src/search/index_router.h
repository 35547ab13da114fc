#pragma once

#include "index/goal_costs.h"
#include "index/index_search.h"
#include "search/straightener.h"
#include "search/targets.h"

namespace navlib::detail {

/// Puts a request's targets to an index, which itself knows only single cells.
class IndexRouter {
public:
    IndexRouter(const GraphView& view, const Straightener& straightener)
        : view_(view), straightener_(straightener) {}

    /// Lists the cells where the best path may end. False if they are too many to be worth it.
    /// The targets and the index outlive the other calls.
    bool aim(const Index& index, Cell start, const Targets& targets);

    /// The cheapest path, turns and blocked cells aside. False if there is none.
    bool findPath(std::vector<Waypoint>& points);

    /// A heuristic for A*, or null if the index is too reduced to give one.
    GoalCosts* guide();

    double findCost(const Index& index, Cell start, Cell goal) { return search_.find(index, start, goal); }

private:
    void addRim(Cell centre);

    const GraphView& view_;
    const Straightener& straightener_;
    const Index* index_ = nullptr;
    const Targets* targets_ = nullptr;
    Cell start_;
    std::vector<Cell> ends_;
    IndexSearch search_;
    GoalCosts goalCosts_;
};

} // namespace navlib::detail
