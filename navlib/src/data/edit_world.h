#pragma once

#include "navlib/changes.h"

#include <span>

namespace navlib::detail {

/// Makes all of the changes, or on an error none. Gives the areas in which a cell may differ.
/// Terrain costs and layer weights add none: each graph knows whether its own have changed.
Result<std::vector<Rect>> editWorld(World& world, std::span<const Change> changes);

} // namespace navlib::detail
