#pragma once

#include "analysis/overlay_data.h"

namespace waypaint {

inline constexpr std::size_t kMostTrafficPairs = 100'000;

/// Counts in `data.values` the cheapest paths over each cell, for every pair of a start and another cell
/// among the goals, and finds their chokepoints. Throws a `UserError` for too many pairs.
void countTraffic(const AnalysisContext& context, navlib::Query& query, const OverlayRequest& request,
                  OverlayData& data);

} // namespace waypaint
