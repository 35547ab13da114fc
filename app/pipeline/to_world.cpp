#include "pipeline/to_world.h"

#include "formats/outline.h"
#include "level/sunlight.h"
#include "level/user_error.h"

namespace waypaint {

navlib::World toWorld(const Level& level) {
    const Rect all = level.grid.bounds();
    const auto bytesOf = [&](const Plane& plane) {
        return plane.isAllZero() ? navlib::BytePlane{} : plane.read(all);
    };
    navlib::World world = outlineOf(level);
    world.walls = bytesOf(level.walls);
    world.terrain = bytesOf(level.terrain);
    world.exits = bytesOf(level.exits);
    if (!level.costs.isAllZero())
        world.baseCosts = level.costs.read(all);
    for (std::size_t i = 0; i < level.layers.size(); ++i) {
        navlib::BytePlane values = layerValues(level, level.layers[i], all);
        if (std::ranges::any_of(values, [](std::uint8_t value) { return value != 0; }))
            world.layers[i].values = std::move(values);
    }
    return world;
}

void keepOnlyProfile(navlib::World& world, int index) {
    world.profiles = {world.profiles[static_cast<std::size_t>(index)]};
    for (navlib::Link& link : world.links)
        link.profiles = link.profiles >> index & 1;
}

navlib::NavMap bakeUnindexed(const Level& level, std::optional<int> onlyProfile) {
    navlib::World world = toWorld(level);
    if (onlyProfile)
        keepOnlyProfile(world, *onlyProfile);
    return orThrow(navlib::NavMap::bake(std::move(world), {.memoryBudget = 0}));
}

} // namespace waypaint
