#pragma once

#include "level/level.h"

#include <navlib/query.h>

namespace waypaint {

struct RouteResult {
    navlib::Path path = {};
    /// Why the route could not be asked at all, such as a marker that is gone. UTF-8; else empty.
    std::string problem = {};
};

/// Answers a level's routes from its baked map, and keeps a query for each profile between them.
class RouteQuery {
public:
    explicit RouteQuery(const navlib::NavMap& map) : map_(map) {}

    /// A route from a tag starts at whichever of its markers gives the cheapest path. A long search asks
    /// `abandoned` now and then, and gives nothing once that is true.
    std::optional<RouteResult> run(const Level& level, const Route& route,
                                   const std::function<bool()>& abandoned = {});

private:
    const navlib::NavMap& map_;
    std::map<int, navlib::Query> queries_;
};

} // namespace waypaint
