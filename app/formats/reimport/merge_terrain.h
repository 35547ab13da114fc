#pragma once

#include "formats/reimport/merge.h"

namespace waypaint {

/// The part of `mergeLevels` that deals with the list of terrains, and with each cell's terrain and own cost.
void mergeTerrain(Level& ours, Level& base, const Level& theirs, MergeCounts& counts);

/// For each value of the terrain plane of `base`, the index in `ours`. A deleted terrain is the first.
std::vector<int> terrainIndexesIn(const Level& ours, const Level& base);

} // namespace waypaint
