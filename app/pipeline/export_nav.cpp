#include "pipeline/export_nav.h"

#include "formats/io/files.h"
#include "formats/level_file.h"
#include "level/world_objects.h"
#include "pipeline/to_world.h"

#include <navlib/nav_file.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace waypaint {

void exportNav(Level level, const QString& path, const WriteHooks& hooks) {
    requireWholePatrols(level);
    const std::uint64_t hash = sourceHashOf(level, hooks.poll);
    navlib::World world = toWorld(level);
    world.sourceHash = hash;
    level = Level();
    hooks.poll();
    const std::vector<std::byte> bytes = orFailIn(path, navlib::encodeNav(world));
    writeFile(path, QByteArrayView(bytes.data(), std::ssize(bytes)), hooks);
}

std::uint64_t sourceHashOf(Level level, const std::function<void()>& poll) {
    std::erase_if(level.routes, [](const Route& route) { return !route.exported && !route.vision; });
    for (Route& route : level.routes) {
        route.colour = 0;
        route.assertions.clear();
        route.wave.reset();
    }
    for (Zone& zone : level.zones)
        zone.colour = 0;
    level.accepted.clear();
    level.reference.reset();
    level.source.reset();
    level.shift = {};
    level.rearrangements.clear();
    level.floorLabels.clear();
    level.wallsView = level.terrainView = level.objectsView = {};
    for (TerrainType& terrain : level.terrains)
        terrain.colour = 0;
    for (CostLayer& layer : level.layers) {
        layer.colour = 0;
        layer.view = {};
    }
    XXH3_state_t state{};
    XXH3_64bits_reset(&state);
    streamLevel(level, {}, [&](QByteArrayView bytes) {
        poll();
        XXH3_64bits_update(&state, bytes.data(), static_cast<std::size_t>(bytes.size()));
    });
    return XXH3_64bits_digest(&state);
}

} // namespace waypaint
