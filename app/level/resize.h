#pragma once

#include "level/level.h"

namespace waypaint {

/// Calls `visit` with each of the level's planes, which are of more than one type.
template <class Visit> void forEachPlane(Level& level, const Visit& visit) {
    for (Plane* plane : {&level.walls, &level.thinWalls, &level.terrain, &level.exits})
        visit(*plane);
    visit(level.costs);
    for (CostLayer& layer : level.layers) {
        visit(layer.painted);
        visit(layer.corrected);
    }
}

/// Makes `area`, which may reach outside the level, the whole level. What stays keeps its place in
/// the game's world, so hexagons may change from odd to even. Objects left outside go, and routes' ends
/// move to the edge. Throws a `UserError` for a size past the limits.
void resizeLevel(Level& level, Rect area);

} // namespace waypaint
