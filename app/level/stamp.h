#pragma once

#include "level/level.h"
#include "level/region.h"

namespace waypaint {

/// A piece of a level, with all its layers and objects, as the clipboard holds it.
struct Stamp {
    Level level;   ///< As large as the piece's bounds.
    Region region; ///< The cells of `level` that belong to the piece.
};

enum class Turn : std::uint8_t { FlipHorizontal, FlipVertical, RotateRight, RotateLeft };

/// `region` is not empty, and lies inside the level. A link is copied if both its ends are inside.
Stamp copyRegion(const Level& level, const Region& region);

Stamp turned(Stamp stamp, Turn turn);

// What follows leaves locked layers as they are.

/// Back to open ground with no cost and no objects.
void clearRegion(Level& level, const Region& region);

/// Puts the stamp's top left corner on `corner`. Terrains, layers and profiles are matched by name, and
/// terrains and layers that the level lacks are added. Throws a `UserError` if that passes a limit.
void pasteStamp(Level& level, const Stamp& stamp, Cell corner);

/// Moves the region's cells and objects, as far as the level's edges allow. Returns where they are now.
Region moveRegion(Level& level, const Region& region, Cell offset);

/// Likewise, about the region's centre. Throws a `UserError` if the result cannot fit in the level.
Region turnRegion(Level& level, const Region& region, Turn turn);

} // namespace waypaint
