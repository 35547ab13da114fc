#include "pipeline/export_nav.h"

#include "formats/io/files.h"
#include "formats/level_file.h"
#include "pipeline/to_world.h"

#include <navlib/nav_file.h>

namespace waypaint {

void exportNav(const Level& level, const QString& path, const std::function<void()>& beforeReplacing) {
    navlib::World world = toWorld(level);
    world.sourceHash = sourceHashOf(level);
    const std::vector<std::byte> bytes = orFailIn(path, navlib::encodeNav(world));
    writeFile(path, QByteArrayView(bytes.data(), std::ssize(bytes)), beforeReplacing);
}

std::uint64_t sourceHashOf(const Level& level) {
    Level bare = level;
    bare.routes.clear();
    bare.reference.reset();
    bare.source.reset();
    bare.wallsView = bare.terrainView = bare.objectsView = {};
    for (TerrainType& terrain : bare.terrains)
        terrain.colour = 0;
    for (CostLayer& layer : bare.layers) {
        layer.colour = 0;
        layer.view = {};
    }
    const QByteArray bytes = encodeLevel(bare, {});
    return navlib::hashBytes(std::as_bytes(std::span(bytes)));
}

} // namespace waypaint
