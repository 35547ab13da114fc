#pragma once

#include "level/level.h"

namespace waypaint {

/// What navlib needs of a level, with the sunlight worked out. Planes that are all 0 stay empty.
navlib::World toWorld(const Level& level);

} // namespace waypaint
