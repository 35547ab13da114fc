#pragma once

#include "formats/io/json_in.h"
#include "formats/source_map.h"

#include <map>

namespace waypaint {

/// By tile id, from a tileset's terrain sets or, before Tiled 1.5, its terrains.
std::map<std::uint32_t, TerrainShares> readTerrainSets(const JsonIn& tileset);

} // namespace waypaint
