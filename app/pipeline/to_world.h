#pragma once

#include "level/level.h"

#include <navlib/nav_map.h>

namespace waypaint {

/// All floors of a plane as navlib holds them, which is empty if they are all 0.
template <class Value>
std::vector<Value> worldPlane(const navlib::Grid& grid, const BasicPlane<Value>& plane) {
    const Rect all = grid.bounds();
    std::vector<Value> values(plane.isAllZero() ? 0 : grid.cellCount());
    for (int floor = 0; floor < grid.floors && !values.empty(); ++floor)
        plane.read(all, std::span(values).subspan(grid.indexOf({0, 0, floor}), all.area()), floor);
    return values;
}

/// What navlib needs of a level, with the sunlight and the sight worked out. Planes that are all 0 stay
/// empty.
navlib::World toWorld(const Level& level);

/// Drops the other profiles, so that a bake does not pay for their graphs and indexes.
void keepOnlyProfile(navlib::World& world, int index);

/// A map for a few questions, which would not repay an index. With `onlyProfile`, that is its first.
navlib::NavMap bakeUnindexed(const Level& level, std::optional<int> onlyProfile = {});

} // namespace waypaint
