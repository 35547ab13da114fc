#pragma once

#include "level/level.h"
#include "level/motion.h"

namespace waypaint {

/// A piece of one floor, with all its layers and objects, as the clipboard holds it. The thin walls on a
/// region's outline belong to it, here and below.
struct Stamp {
    Level level;   ///< As large as the piece's bounds, and the cells across its thin walls.
    Region region; ///< The cells of `level` that belong to the piece.
};

/// `region` is not empty, and lies inside the level. A link is copied if both its ends are inside.
Stamp copyRegion(const Level& level, const Region& region, int floor = 0);

Stamp turned(const Stamp& stamp, Turn turn);

/// Where `pasteStamp` would put the stamp's cells.
Region pastedRegion(const Level& level, const Stamp& stamp, Cell corner);

/// What `moveRegion` would return.
Region movedRegion(const Level& level, const Region& region, Cell offset, int floor = 0);

// What follows leaves locked layers as they are.

/// Back to open ground with no cost and no objects.
void clearRegion(Level& level, const Region& region, int floor = 0);

/// Puts the stamp's cell 0,0 on `corner`. Terrains, layers and profiles are matched by name, and terrains
/// and layers that the level lacks are added. Throws a `UserError` if that passes a limit, or if the stamp
/// has another kind of cell.
void pasteStamp(Level& level, const Stamp& stamp, Cell corner);

/// Moves the region's cells and objects by a `Lattice::offset`, as far as the level's edges allow. A thin
/// wall stops a cell short of them. Returns where the cells are now.
Region moveRegion(Level& level, const Region& region, Cell offset, int floor = 0);

/// Likewise, about the region's centre. Throws a `UserError` if the result cannot fit in the level.
Region turnRegion(Level& level, const Region& region, Turn turn, int floor = 0);

} // namespace waypaint
