#pragma once

#include "analysis/cost_shares.h"

namespace waypaint {

/// The way that the route would take if all open ground cost the same, with what it really costs. Of equally
/// short ways it is the cheapest, so that it overstates nothing. It has no points if the route has no path.
RouteResult findShortestWay(AnalysisContext& context, Route route);

/// What a route gains by not taking the shortest way: "24 longer, to miss 144 of Sunlight". Empty if nothing.
QString tradeText(const Level& level, const RouteResult& taken, const RouteResult& shortest);

} // namespace waypaint
