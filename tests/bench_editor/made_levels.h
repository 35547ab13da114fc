#pragma once

#include "level/level.h"

#include <QString>

namespace waypaint {

/// The level "KIND/SIDE", of a kind in bench/levels.h. "crowd" is "terrain" with 300 routes between 600
/// markers, and "town" is "rooms" with a sunlit layer.
Level makeNamedLevel(const QString& name);

/// Routes between random markers, tagged "spawn" and "loot", the longest first.
void addTrips(Level& level, std::size_t count);

} // namespace waypaint
