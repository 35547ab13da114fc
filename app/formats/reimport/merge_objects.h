#pragma once

#include "level/level.h"

#include <QStringList>

// The parts of `mergeLevels` that deal with objects.
namespace waypaint {

/// Returns how many markers changed. What the user should hear of goes in `notes`.
std::size_t mergeMarkers(Level& ours, std::vector<Marker> base, const std::vector<Marker>& theirs,
                         QStringList& notes);

void mergeRoutes(Level& ours, const Level& base, const Level& theirs);

} // namespace waypaint
