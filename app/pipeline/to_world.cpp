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
    const auto valuesOf = [&]<class Value>(const BasicPlane<Value>& plane) {
        std::vector<Value> values(plane.isAllZero() ? 0 : level.grid.cellCount());
        for (int floor = 0; floor < level.grid.floors && !values.empty(); ++floor)
            plane.read(all, std::span(values).subspan(level.grid.indexOf({0, 0, floor}), all.area()), floor);
        return values;
    };
    navlib::World world = outlineOf(level);
    world.walls = valuesOf(level.walls);
    world.thinWalls = valuesOf(level.thinWalls);
    world.terrain = valuesOf(level.terrain);
    world.exits = valuesOf(level.exits);
    world.baseCosts = valuesOf(level.costs);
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
