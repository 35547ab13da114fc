#pragma once

#include "pipeline/route_query.h"

// A route from, or to, every marker of a tag stands for one route for each of them: its branches.
namespace waypaint {

inline constexpr std::size_t kMostBranches = 4096;

bool hasBranches(const Route& route);

/// Answers each branch, with markers' cells for its ends. The route's own answer is that of the first with no
/// path, or else of the dearest. It gives nothing as soon as `answer` does, and throws a `UserError` for too
/// many branches, or a tag that is gone.
std::optional<RouteResult>
answerBranches(const Level& level, const Route& route,
               const std::function<std::optional<RouteResult>(const Route&)>& answer);

} // namespace waypaint
