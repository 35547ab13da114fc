#pragma once

#include "level/level.h"
#include "level/region.h"

#include <navlib/query.h>

namespace waypaint {

struct RouteResult {
    navlib::Path path = {};
    /// Why the route could not be asked at all, such as a marker that is gone. UTF-8; else empty.
    std::string problem = {};
    navlib::CostBreakdown breakdown = {};
    /// Where a large agent that has no whole path can still get to, with its body over the goal. It is looked
    /// for only if the route `mustBeUnreachable`.
    std::optional<Cell> coversGoalFrom = {};

    bool found() const { return problem.empty() && path.status == navlib::PathStatus::Found; }
};

/// The cells that an end stands for. Throws a `UserError` for a marker or a tag that is gone.
std::vector<Cell> cellsOfEndpoint(const Level& level, const Endpoint& end);

/// The cells of one floor where the route may end. Throws like `cellsOfEndpoint`.
Region goalAreaOf(const Level& level, const Route& route, int floor = 0);

/// The cells that an agent covers.
Rect footprintAt(const Profile& profile, Cell cell);

bool mustBeUnreachable(const Route& route);

/// The level with its doors as the route wants them. Doors that are gone do not count.
Level withDoorsOf(Level level, const Route& route);

/// Another way to search than the best one, and who watches.
struct SearchSetup {
    navlib::Strategy strategy = {};
    navlib::SearchListener* listener = nullptr;
};

/// Answers a level's routes from its baked map, and keeps a query for each profile between them.
class RouteQuery {
public:
    explicit RouteQuery(const navlib::NavMap& map);
    ~RouteQuery();

    /// A route from a tag starts at whichever of its markers gives the cheapest path, before smoothing.
    /// A long search asks `abandoned` now and then, and gives nothing once that is true.
    std::optional<RouteResult> run(const Level& level, const Route& route,
                                   const std::function<bool()>& abandoned = {}, SearchSetup setup = {});

    /// The query that answers the route, with its profile and its doors. Valid until the next call.
    navlib::Query& queryFor(const Level& level, const Route& route);

private:
    using Queries = std::map<int, navlib::Query>; ///< By profile.
    struct Variant;

    const navlib::NavMap& map_;
    Queries queries_;
    /// A map of its own for the routes that want the doors otherwise. Each sets them as it needs.
    std::unique_ptr<Variant> variant_;
};

} // namespace waypaint
