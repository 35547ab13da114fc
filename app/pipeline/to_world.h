#pragma once

#include "level/level.h"

#include <navlib/nav_map.h>

namespace waypaint {

/// What navlib needs of a level, with the sunlight and the sight worked out. Planes that are all 0 stay
/// empty.
navlib::World toWorld(const Level& level);

/// Drops the other profiles, so that a bake does not pay for their graphs and indexes.
void keepOnlyProfile(navlib::World& world, int index);

/// A map for a few questions, which would not repay an index. With `onlyProfile`, that is its first.
navlib::NavMap bakeUnindexed(const Level& level, std::optional<int> onlyProfile = {});

} // namespace waypaint
