#pragma once

#include "formats/io/json_in.h"

#include <cstdint>
#include <span>

namespace waypaint {

/// Fills `gids` from the `data` of a layer or one of its chunks, which must hold exactly so many.
void readTiledCells(const JsonIn& layer, const JsonIn& data, std::span<std::uint32_t> gids);

} // namespace waypaint
