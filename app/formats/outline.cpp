#include "formats/outline.h"

#include "formats/io/files.h"
#include "level/user_error.h"
#include "level/world_objects.h"

#include <QObject>

namespace waypaint {

navlib::World outlineOf(const Level& level) {
    navlib::World world{.grid = level.grid,
                        .metric = level.metric,
                        .terrains = {},
                        .profiles = {level.profiles.begin(), level.profiles.end()},
                        .markers = worldMarkers(level),
                        .links = worldLinks(level),
                        .doors = worldDoors(level),
                        .diagonal = level.diagonal,
                        .pay = level.pay,
                        .zones = worldZones(level),
                        .patrols = worldPatrols(level)};
    for (const TerrainType& terrain : level.terrains)
        world.terrains.push_back({terrain.name, terrain.cost});
    for (const CostLayer& layer : level.layers)
        world.layers.push_back({layer.name, layer.weight});
    return world;
}

void validateLevel(const Level& level, const QString& path) {
    if (level.routes.size() > navlib::kMaxObjects) {
        failIn(path, QObject::tr("%1 routes are more than the limit of %2")
                         .arg(level.routes.size())
                         .arg(navlib::kMaxObjects));
    }
    try {
        requireRoomForZones(level);
    } catch (const UserError& error) {
        failIn(path, error.what());
    }
    orFailIn(path, navlib::validate(outlineOf(level)));
}

} // namespace waypaint
