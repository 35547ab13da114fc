#pragma once

#include "pipeline/route_ends.h"

#include <navlib/query.h>

namespace waypaint {

/// Costs are optimal to this share, so a smaller difference is a tie.
inline constexpr double kCostTolerance = 1e-5;

struct RouteResult {
    /// A patrol's is that of all its legs together.
    navlib::Path path = {};
    /// Why the route could not be asked at all, such as a marker that is gone. UTF-8; else empty.
    std::string problem = {};
    navlib::CostBreakdown breakdown = {};
    /// Where a large agent that has no whole path can still get to, with its body over the goal. It is looked
    /// for only if the route `mustBeUnreachable`.
    std::optional<Cell> coversGoalFrom = {};
    /// Of a patrol with no whole path: the leg that has none as a plain route, and the stop that it leads to.
    std::optional<Route> brokenLeg = {};
    int missedStop = 0;
    /// Of the layers that the route's checks say it can avoid, those that it cannot.
    std::set<std::string> unavoidable = {};
    /// Of a route that has branches (route_branches.h): their answers, without the cost of each step. All
    /// else here is the worst one's.
    std::vector<RouteResult> branches = {};
    std::optional<Route> branch = {}; ///< The one that was asked.

    bool found() const { return problem.empty() && path.status == navlib::PathStatus::Found; }
};

/// Orders paths: whole ones by cost, then partial ones, then those with no points.
std::tuple<bool, bool, double> badnessOf(const navlib::Path& path);

bool mustBeUnreachable(const Route& route);

/// Whether two routes get the same result from one level.
bool askTheSame(const Route& a, const Route& b);

/// Whether the route's cost, or even whether it has a path, could differ with the choice among equal paths.
bool costDependsOnTies(const Route& route);

/// One leg as a plain route, from the stop at `leg`. Keys that earlier legs pick up are not included.
Route legOf(const Route& route, int leg);

/// Adds the keys that lie at the cell, if one is given.
RouteOptions withKeysAt(const Level& level, RouteOptions options, std::optional<Cell> cell);

/// The level with its doors as they are when the route starts. Doors that are gone do not count.
Level withDoorsOf(Level level, const Route& route);

/// Another way to search than the best one, and who watches.
struct SearchSetup {
    navlib::Strategy strategy = {};
    navlib::SearchListener* listener = nullptr;
};

/// Answers a level's routes from its baked map, and keeps a query for each profile between them.
class RouteQuery {
public:
    explicit RouteQuery(const navlib::NavMap& map) : map_(map) {}

    /// A route from a tag or a zone starts wherever the path is cheapest, before smoothing.
    /// A long search asks `abandoned` now and then, and gives nothing once that is true.
    std::optional<RouteResult> run(const Level& level, const Route& route,
                                   const std::function<bool()>& abandoned = {}, SearchSetup setup = {});
    /// Only the path, or one for each branch. It has no points if the route cannot be asked.
    std::vector<navlib::Path> pathsOf(const Level& level, Route route);

    /// Explains the route's path, or a piece of it. Throws a `UserError` if that cannot be walked.
    void explain(const Level& level, const Route& route, const navlib::Path& path,
                 navlib::CostBreakdown& breakdown);

    /// The query of the route's profile. It sees the doors as the level has them.
    navlib::Query& queryFor(const Route& route);

private:
    const navlib::NavMap& map_;
    std::map<int, navlib::Query> queries_; ///< By profile.
};

} // namespace waypaint
