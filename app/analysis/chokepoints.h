#pragma once

#include "analysis/overlay_data.h"

#include <unordered_map>

namespace waypaint {

/// What a set of paths did, besides the count on each cell.
struct Traffic {
    int paths = 0;
    std::vector<Cell> used;
    std::unordered_map<Cell, int> climbs; ///< How many take stairs, by the cell at their foot.
};

/// Busiest first. `data` holds the number of paths over each cell.
std::vector<Chokepoint> findChokepoints(const AnalysisContext& context, navlib::Query& query,
                                        const OverlayData& data, const Traffic& traffic);

} // namespace waypaint
