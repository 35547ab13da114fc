#include "made_levels.h"

#include "analysis/analysis_context.h"
#include "bench/levels.h"
#include "level/watchers.h"
#include "level/world_objects.h"
#include "render/cell_colours.h"
#include "ui/workspace.h"

namespace waypaint {
namespace {

/// 200 that stand and 50 that patrol, all over the level.
void addGuards(Level& level) {
    const navlib::NavMap map = bakeUnindexed(level);
    navlib::Query query(map);
    const int layer = addSightLayer(level);
    for (const bench::Trip& trip : bench::makeTrips(map, 250)) {
        const bool patrols = level.routes.size() <= 50;
        const std::string name = "Guard " + std::to_string(level.routes.size() + level.markers.size());
        if (patrols) {
            const Cell far = query.randomReachable(trip.start, 1, 200)->value_or(trip.start);
            level.routes.push_back({.name = name, .from = trip.start, .to = far, .looped = true});
        } else {
            level.markers.push_back({name, "guard", trip.start});
        }
        const Part part = patrols ? Part{Part::Kind::Route, countOf(level.routes) - 1}
                                  : Part{Part::Kind::Marker, countOf(level.markers) - 1};
        startWatching(level, part, layer);
        visionOf(level, part)->range = 24;
    }
}

} // namespace

Level makeNamedLevel(const QString& name) {
    const QString kind = name.section('/', 0, 0);
    const int side = name.section('/', 1).toInt();
    const QMap<QString, QString> grounds{{"crowd", "terrain"}, {"town", "rooms"}, {"guards", "rooms"}};
    const navlib::World world = bench::makeLevel(grounds.value(kind, kind).toStdString(), side);
    const auto planeOf = [side](const navlib::BytePlane& bytes) {
        return bytes.empty() ? Plane(side, side) : Plane(side, side, bytes);
    };
    Level level = starterLevel({side, side});
    level.walls = planeOf(world.walls);
    level.terrain = planeOf(world.terrain);
    level.links = levelLinks(world.links);
    for (const navlib::Door& door : world.doors)
        level.doors.push_back({door.name, door.cells, door.open});
    for (int index = 0; index < countOf(level.links); ++index)
        itemAt(level.links, index).name += ' ' + std::to_string(index);
    level.addLayer("Danger", world.layers.front().weight).painted = planeOf(world.layers.front().values);
    if (kind == "town")
        level.addLayer("Sunlight", 2).sun = Sun{};
    addTrips(level, kind == "crowd" ? 300 : 1);
    if (kind == "guards")
        addGuards(level);
    return level;
}

void addTrips(Level& level, std::size_t count) {
    std::vector<bench::Trip> trips = bench::makeTrips(bakeUnindexed(level), std::max<std::size_t>(count, 10));
    std::ranges::sort(trips, std::greater(), [](const bench::Trip& trip) {
        return std::hypot(trip.goal.x - trip.start.x, trip.goal.y - trip.start.y);
    });
    for (std::size_t index = 0; index < trips.size(); ++index) {
        const std::string number = std::to_string(index + 1);
        level.markers.push_back({"Spawn " + number, "spawn", trips[index].start});
        level.markers.push_back({"Loot " + number, "loot", trips[index].goal});
        if (index < count) {
            level.routes.push_back({.name = "Trip " + number,
                                    .colour = unusedColour(level),
                                    .from = MarkerRef{"Spawn " + number},
                                    .to = MarkerRef{"Loot " + number},
                                    .assertions = {{Assertion::Kind::CostAtMost, {}, 900}}});
        }
    }
}

} // namespace waypaint
