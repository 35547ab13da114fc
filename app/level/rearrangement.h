#pragma once

#include "level/level.h"

// An object that one branch added knows nothing of the maps that another has moved since. By the level's
// record of those moves, it catches up when the merged file is opened.
namespace waypaint {

/// The number, from 1, of the last of `Level::rearrangements` that moved a map from or onto these cells, on
/// any floor. 0 if none did.
int lastRearrangementOf(const Level& level, Rect cells);

/// Where the rearrangements after the first `count` have taken a cell. Nothing if one of them removed its
/// map, or put a map on it.
std::optional<Cell> afterRearrangements(const Level& level, Cell cell, int count);

} // namespace waypaint
