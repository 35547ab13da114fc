#pragma once

#include "ui/workspace.h"

namespace waypaint {

/// The route's latest answer, which may be outdated. Null if it has none.
const RouteResult* latestAnswer(const Document& document, int route);
/// The route's cost, or why it has none. An ellipsis while the answer is outdated.
QString describeAnswer(const Document& document, int route);
/// Whether the routes' checks now come out as they will in `check`. Those that depend on the choice among
/// equal paths have to wait for the game's.
bool canJudgeRoutes(const Document& document);
/// What the route's failing checks found, for the latest revision. None until all routes are answered.
std::vector<Finding> failedChecks(const OpenLevel& open, int route);
/// Whether those are all that will be found.
bool areRouteFailuresKnown(const OpenLevel& open);

} // namespace waypaint
