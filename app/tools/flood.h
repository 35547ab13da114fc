#pragma once

#include "level/parts.h"
#include "level/region.h"

namespace waypaint {

/// The cells of `seed`'s floor that are joined to it side by side and hold what it holds in `target`. Walls
/// bound a patch of terrain or cost, and thin walls and doors bound any. It stays within `limit`, which may
/// make it empty.
Region floodRegion(const Level& level, Part target, Cell seed, Rect limit);

} // namespace waypaint
