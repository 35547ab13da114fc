#pragma once

#include "formats/readers/world_layout.h"

#include <span>

namespace waypaint {

/// Gives the world a floor for each name that its maps' floors have, and tells each map which are its own.
/// Counting from each map's lowest would join one house's cellar to the next one's ground floor.
void joinFloorsByName(SourceMap& world, std::span<WorldPart> parts);

} // namespace waypaint
