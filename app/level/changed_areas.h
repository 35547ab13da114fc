#pragma once

#include "level/level.h"

namespace waypaint {

/// Areas inside the level that cover every change in the values of one cost layer: from its paint,
/// its sun and the walls that shade it. Both levels have the same size and that layer.
std::vector<Rect> changedLayerAreas(const Level& before, const Level& after, std::size_t layer,
                                    int floor = 0);

} // namespace waypaint
