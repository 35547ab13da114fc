#pragma once

#include "analysis/overlay_data.h"

namespace waypaint {

/// Fills `data.values` with the most that a wall on each cell would add to the cheapest way from any one
/// start to the goals, or with `OverlayData::kCuts`. Open cells come with 0. The ends get no value.
void rateTowerSites(const AnalysisContext& context, navlib::Query& query, int profile,
                    std::span<const Cell> starts, std::span<const Cell> goals, OverlayData& data);

} // namespace waypaint
