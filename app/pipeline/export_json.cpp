#include "pipeline/export_json.h"

#include "formats/io/json_out.h"
#include "formats/level_file/common_json.h"
#include "formats/names.h"
#include "level/parts.h"
#include "level/world_objects.h"
#include "pipeline/cell_rows.h"
#include "pipeline/sight_layers.h"
#include "pipeline/to_world.h"

#include <bit>

namespace waypaint {
namespace {

JsonOut lines(std::size_t count, std::function<JsonOut(std::size_t)> make) {
    JsonOut json = JsonOut::generated(count, std::move(make));
    json.spread();
    return json;
}

/// The rows of all floors, floor after floor. `make(y, floor)` gives one.
template <class Make> JsonOut gridRows(const navlib::Grid& grid, const Make& make) {
    return lines(static_cast<std::size_t>(grid.height) * static_cast<std::size_t>(grid.floors),
                 [height = grid.height, make](std::size_t row) {
                     return make(static_cast<int>(row) % height, static_cast<int>(row) / height);
                 });
}

JsonOut planeRows(const navlib::Grid& grid, const Plane& plane) {
    return gridRows(grid, [plane](int y, int floor) {
        return JsonOut::numbers(plane.read({0, y, plane.width(), 1}, floor));
    });
}

template <class ValueOf> JsonOut inspectedRows(const navlib::NavMap& map, ValueOf valueOf) {
    return gridRows(map.world().grid, [rows = std::make_shared<CellRows>(map), valueOf](int y, int floor) {
        const std::span<const navlib::CellInfo> cells = rows->read(y, floor);
        std::vector<std::uint8_t> values(cells.size());
        std::ranges::transform(cells, values.begin(), valueOf);
        return JsonOut::numbers(values);
    });
}

/// Where only a shut door keeps the agent out, the cost is that in `opened`. Elsewhere the two maps differ
/// by the cost of being near such a door.
JsonOut costRows(const navlib::NavMap& map, const navlib::NavMap& opened) {
    return gridRows(map.world().grid, [first = std::make_shared<CellRows>(map),
                                       second = std::make_shared<CellRows>(opened)](int y, int floor) {
        std::vector<double> costs;
        std::ranges::transform(first->read(y, floor), second->read(y, floor), std::back_inserter(costs),
                               [](const navlib::CellInfo& now, const navlib::CellInfo& open) {
                                   const navlib::CellInfo& cell = now.fits ? now : open;
                                   return cell.fits ? cell.cost : 0;
                               });
        return JsonOut::numbers(costs);
    });
}

/// For cells in even lines and in odd ones: the change of column and row that each direction makes.
JsonOut stepsJson(const navlib::Lattice& lattice) {
    return JsonOut::arrayOf(std::array{Cell{0, 0}, Cell{1, 1}}, [&](Cell cell) {
        JsonOut steps = JsonOut::array();
        for (int bit = 0; bit < navlib::kDirectionCount; ++bit) {
            const auto direction = static_cast<navlib::Direction>(bit);
            steps.append(lattice.has(direction) ? JsonOut(lattice.neighbour(cell, direction) - cell)
                                                : JsonOut());
        }
        return steps;
    });
}

/// A reader of version 1 would get paths or positions wrong on any other level.
bool fitsVersion1(const Level& level) {
    const navlib::Grid& grid = level.grid;
    return grid == navlib::Grid{.width = grid.width,
                                .height = grid.height,
                                .cellSize = grid.cellSize,
                                .origin = grid.origin,
                                .hexSide = grid.hexSide} &&
           level.pay == navlib::Pay::Mean && level.thinWalls.isAllZero() &&
           std::ranges::all_of(level.doors, [](const Door& door) { return door.edges.empty(); });
}

JsonOut engineProfileJson(Level level, int index) {
    const Profile& profile = itemAt(level.profiles, index);
    JsonOut json = JsonOut::object({{"name", profile.name},
                                    {"size", profile.size},
                                    {"directions", std::popcount(level.lattice().directions(profile.moves))},
                                    {"corners", kCornersNames[profile.corners]},
                                    {"turnCost", profile.turnCost}});
    const navlib::NavMap map = bakeUnindexed(level, index);
    json.add("walls",
             inspectedRows(map, [](const auto& cell) { return static_cast<std::uint8_t>(!cell.fits); }));
    json.add("moves", inspectedRows(map, [](const auto& cell) { return cell.moves; }));
    if (std::erase_if(level.doors, [&](const Door& door) { return !door.open && door.admits(index); }) > 0)
        json.add("costs", costRows(map, bakeUnindexed(level, index)));
    else
        json.add("costs", costRows(map, map));
    return json;
}

JsonOut engineLinkJson(const navlib::Link& link, const Level& level) {
    return JsonOut::object({{"name", link.name},
                            {"from", link.from},
                            {"to", link.to},
                            {"cost", link.cost},
                            {"profiles", JsonOut::arrayOf(profileNames(level.profiles, link.profiles))},
                            {"properties", propertiesJson(link.properties)}});
}

JsonOut engineMarkerJson(const Marker& marker) {
    return JsonOut::object({{"name", marker.name},
                            {"tag", marker.tag},
                            {"cell", marker.cell},
                            {"properties", propertiesJson(marker.properties)}});
}

JsonOut engineDoorJson(const Door& door, const Level& level) {
    const auto edgeJson = [](Edge edge) {
        return JsonOut::object({{"cell", edge.cell}, {"side", static_cast<int>(edge.side)}});
    };
    return JsonOut::object({{"name", door.name},
                            {"open", door.open},
                            {"cells", JsonOut::listOf(door.cells)},
                            {"edges", JsonOut::listOf(door.edges, edgeJson)},
                            {"profiles", JsonOut::arrayOf(profileNames(level.profiles, door.profiles))},
                            {"properties", propertiesJson(door.properties)}});
}

JsonOut engineZoneJson(const Zone& zone) {
    return JsonOut::object({{"name", zone.name},
                            {"tag", zone.tag},
                            {"floor", zone.floor},
                            {"runs", runsJson(zone.cells)},
                            {"properties", propertiesJson(zone.properties)}});
}

JsonOut enginePatrolJson(const navlib::Patrol& patrol) {
    return JsonOut::object({{"name", patrol.name},
                            {"looped", patrol.looped},
                            {"waypoints", JsonOut::arrayOf(patrol.waypoints)}});
}

JsonOut engineTerrainJson(const TerrainType& terrain) {
    return JsonOut::object(
        {{"name", terrain.name}, {"colour", colourName(terrain.colour)}, {"cost", terrain.cost}});
}

} // namespace

void streamEngineJson(const Level& given, const ByteSink& sink) {
    // Once, and before a profile's costs are found with the doors open.
    const Level level = withSightPainted(given);
    requireWholePatrols(level);
    JsonOut json = JsonOut::object(
        {{"format", "waypaint-navigation"},
         {"version", fitsVersion1(level) ? 1 : 2},
         {"width", level.grid.width},
         {"height", level.grid.height},
         {"floors", level.grid.floors},
         {"shape", kShapeNames[level.grid.shape]},
         {"steps", stepsJson(level.lattice())},
         {"cellSize", level.grid.cellSize},
         {"origin", level.grid.origin},
         {"projection", kProjectionNames[level.grid.projection]},
         {"yUp", level.grid.yUp},
         {"hexSide", level.grid.hexSide},
         {"pay", kPayNames[level.pay]},
         {"straightLength", level.lattice().straightLength()},
         {"diagonalLength", level.lattice().diagonalLength()},
         {"markers", JsonOut::listOf(level.markers, engineMarkerJson)},
         {"links", JsonOut::listOf(worldLinks(level),
                                   [&](const navlib::Link& link) { return engineLinkJson(link, level); })},
         {"doors",
          JsonOut::listOf(level.doors, [&](const Door& door) { return engineDoorJson(door, level); })},
         {"zones", JsonOut::listOf(level.zones, engineZoneJson)},
         {"patrols", JsonOut::listOf(worldPatrols(level), enginePatrolJson)},
         {"terrains", JsonOut::listOf(level.terrains, engineTerrainJson)}});
    json.add("walls", planeRows(level.grid, level.walls));
    if (!level.thinWalls.isAllZero())
        json.add("thinWalls", planeRows(level.grid, level.thinWalls));
    json.add("terrain", planeRows(level.grid, level.terrain));
    if (!level.exits.isAllZero())
        json.add("oneWay", planeRows(level.grid, level.exits));
    json.add("profiles", lines(level.profiles.size(), [&](std::size_t index) {
                 return engineProfileJson(level, static_cast<int>(index));
             }));
    json.writeTo(sink);
}

} // namespace waypaint
