#include "pipeline/to_world.h"

#include "formats/outline.h"
#include "level/sunlight.h"
#include "level/user_error.h"
#include "level/watchers.h"
#include "pipeline/sight_layers.h"

namespace waypaint {

navlib::World toWorld(const Level& level) {
    if (firstSightLayer(level) >= 0)
        return toWorld(withSightPainted(level));
    const Rect all = level.grid.bounds();
    navlib::World world = outlineOf(level);
    world.walls = worldPlane(level.grid, level.walls);
    world.thinWalls = worldPlane(level.grid, level.thinWalls);
    world.terrain = worldPlane(level.grid, level.terrain);
    world.exits = worldPlane(level.grid, level.exits);
    world.baseCosts = worldPlane(level.grid, level.costs);
    for (std::size_t i = 0; i < level.layers.size(); ++i) {
        navlib::BytePlane values = layerValues(level, level.layers[i], all);
        for (int floor = 1; floor < level.grid.floors; ++floor) {
            const navlib::BytePlane above = layerValues(level, level.layers[i], all, floor);
            values.insert(values.end(), above.begin(), above.end());
        }
        if (std::ranges::any_of(values, [](std::uint8_t value) { return value != 0; }))
            world.layers[i].values = std::move(values);
    }
    return world;
}

void keepOnlyProfile(navlib::World& world, int index) {
    world.profiles = {world.profiles[static_cast<std::size_t>(index)]};
    for (navlib::Link& link : world.links)
        link.profiles = link.profiles >> index & 1;
    for (navlib::Door& door : world.doors)
        door.profiles = door.profiles >> index & 1;
}

navlib::NavMap bakeUnindexed(const Level& level, std::optional<int> onlyProfile) {
    navlib::World world = toWorld(level);
    if (onlyProfile)
        keepOnlyProfile(world, *onlyProfile);
    return orThrow(navlib::NavMap::bake(std::move(world), {.memoryBudget = 0}));
}

} // namespace waypaint
