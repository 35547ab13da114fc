#pragma once

#include "analysis/overlay_data.h"

namespace waypaint {

/// The necks that at least a fifth of the paths take, and that have no bypass: walled up, each would cut a
/// typical one of its paths, or double its cost. The busiest few, and among equals the narrowest first.
std::vector<Chokepoint> findChokepoints(const AnalysisContext& context, navlib::Query& query,
                                        const Profile& profile, std::span<const navlib::Path> paths);

} // namespace waypaint
