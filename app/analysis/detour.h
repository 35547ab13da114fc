#pragma once

#include "analysis/analysis_context.h"

namespace waypaint {

/// The cheapest path of the route that visits `via`. It has no points if there is none.
RouteResult answerThrough(AnalysisContext& context, const Route& route, Cell via);

} // namespace waypaint
