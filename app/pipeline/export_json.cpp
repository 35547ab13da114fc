#include "pipeline/export_json.h"

#include "formats/io/json_out.h"
#include "formats/level_file/common_json.h"
#include "formats/names.h"
#include "level/parts.h"
#include "level/world_objects.h"
#include "pipeline/cell_rows.h"
#include "pipeline/to_world.h"

#include <navlib/heuristics.h>

namespace waypaint {
namespace {

JsonOut lines(std::size_t count, std::function<JsonOut(std::size_t)> make) {
    JsonOut json = JsonOut::generated(count, std::move(make));
    json.spread();
    return json;
}

JsonOut planeRows(const Plane& plane) {
    return lines(static_cast<std::size_t>(plane.height()), [plane](std::size_t y) {
        return JsonOut::numbers(plane.read({0, static_cast<int>(y), plane.width(), 1}));
    });
}

template <class ValueOf> JsonOut inspectedRows(const navlib::NavMap& map, ValueOf valueOf) {
    const auto height = static_cast<std::size_t>(map.world().grid.height);
    return lines(height, [rows = std::make_shared<CellRows>(map), valueOf](std::size_t y) {
        const std::span<const navlib::CellInfo> cells = rows->read(static_cast<int>(y));
        std::vector<decltype(valueOf(cells[0]))> values(cells.size());
        std::ranges::transform(cells, values.begin(), valueOf);
        return JsonOut::numbers(values);
    });
}

JsonOut engineProfileJson(Level level, int index) {
    const Profile& profile = itemAt(level.profiles, index);
    JsonOut json = JsonOut::object({{"name", profile.name},
                                    {"size", profile.size},
                                    {"directions", directionCount(profile.moves)},
                                    {"corners", kCornersNames[profile.corners]},
                                    {"turnCost", profile.turnCost}});
    navlib::NavMap map = bakeUnindexed(level, index);
    json.add("walls",
             inspectedRows(map, [](const auto& cell) { return static_cast<std::uint8_t>(!cell.fits); }));
    json.add("moves", inspectedRows(map, [](const auto& cell) { return cell.moves; }));
    // Costs are those with every door open that admits the profile.
    if (std::erase_if(level.doors, [&](const Door& door) { return !door.open && door.admits(index); }) > 0)
        map = bakeUnindexed(level, index);
    json.add("costs", inspectedRows(map, [](const auto& cell) { return cell.fits ? cell.cost : 0; }));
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
    return JsonOut::object({{"name", door.name},
                            {"open", door.open},
                            {"cells", JsonOut::listOf(door.cells)},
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

void streamEngineJson(const Level& level, const ByteSink& sink) {
    requireWholePatrols(level);
    JsonOut json = JsonOut::object(
        {{"format", "waypaint-navigation"},
         {"version", 1},
         {"width", level.grid.width},
         {"height", level.grid.height},
         {"cellSize", level.grid.cellSize},
         {"origin", level.grid.origin},
         {"straightLength", navlib::straightLength(level.metric)},
         {"diagonalLength", navlib::diagonalLength(level.metric)},
         {"markers", JsonOut::listOf(level.markers, engineMarkerJson)},
         {"links", JsonOut::listOf(worldLinks(level),
                                   [&](const navlib::Link& link) { return engineLinkJson(link, level); })},
         {"doors",
          JsonOut::listOf(level.doors, [&](const Door& door) { return engineDoorJson(door, level); })},
         {"zones", JsonOut::listOf(level.zones, engineZoneJson)},
         {"patrols", JsonOut::listOf(worldPatrols(level), enginePatrolJson)},
         {"terrains", JsonOut::listOf(level.terrains, engineTerrainJson)}});
    json.add("walls", planeRows(level.walls));
    json.add("terrain", planeRows(level.terrain));
    if (!level.exits.isAllZero())
        json.add("oneWay", planeRows(level.exits));
    json.add("profiles", lines(level.profiles.size(), [&](std::size_t index) {
                 return engineProfileJson(level, static_cast<int>(index));
             }));
    json.writeTo(sink);
}

} // namespace waypaint
