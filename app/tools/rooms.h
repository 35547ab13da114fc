#pragma once

#include "level/level.h"

namespace waypaint {

struct Room {
    Region cells;
    Region doorways; ///< The doors and gaps that lead out of it.
};

/// The room round a cell, as the eye would find it. Walls, thin walls, doors and gaps up to two cells wide
/// bound it, and gaps up to four wide if it would otherwise reach the level's edge. A corridor is a room of
/// its own. It is empty in a wall or a door, and where it would reach over 64 cells from `seed`.
Room roomAt(const Level& level, Cell seed);

} // namespace waypaint
