#pragma once

#include "analysis/overlay_data.h"

namespace waypaint {

struct OverlayEnds {
    Endpoint from;
    Endpoint to;
    bool isExact = false; ///< A marker does not give way to its tag, and the request's budget stays.
};

/// The request with ends that give it something to show: the first of `favourites` that do, or else tags,
/// markers, or cells of the floor's largest island. A range gets a budget of a dozen steps.
OverlayRequest withSensibleEnds(const AnalysisContext& context, OverlayRequest request,
                                std::span<const OverlayEnds> favourites, int floor = 0);

} // namespace waypaint
