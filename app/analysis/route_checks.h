#pragma once

#include "analysis/findings.h"
#include "pipeline/route_query.h"

namespace waypaint {

/// What an assertion demands: "costs at most 40".
QString assertionText(const Assertion& assertion);

/// Whether a check could come out otherwise on another path of the same cost.
bool checksDependOnTies(const Level& level);

/// One assertion of one route. `answers` has one for each route.
Finding checkAssertion(const Level& level, std::span<const RouteResult> answers, int route, int assertion);

/// A finding for each assertion of one route, passes too. A route that
/// says nothing else must be reachable, unless it allows a partial path.
std::vector<Finding> checkRoute(const Level& level, std::span<const RouteResult> answers, int index);
/// Whether a check of the route fails on this one of its branches.
bool branchFails(const Level& level, std::span<const RouteResult> answers, int route,
                 const RouteResult& branch);
/// The findings of every route.
std::vector<Finding> checkRoutes(const Level& level, std::span<const RouteResult> answers);

} // namespace waypaint
