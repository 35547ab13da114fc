#include "pipeline/export_json.h"

#include "formats/io/files.h"
#include "formats/level_file/parts.h"
#include "pipeline/export_costs.h"
#include "pipeline/to_world.h"

#include <navlib/heuristics.h>

namespace waypaint {
namespace {

JsonOut planeRows(const Plane& plane) {
    JsonOut rows = JsonOut::array();
    rows.spread();
    for (int y = 0; y < plane.height(); ++y)
        rows.append(JsonOut::numbers(plane.read({0, y, plane.width(), 1})));
    return rows;
}

template <class ValueOf> JsonOut inspectedRows(const navlib::NavMap& map, const ValueOf& valueOf) {
    navlib::Query query(map);
    JsonOut rows = JsonOut::array();
    rows.spread();
    inspectRows(query, map.world().grid, [&](std::span<const navlib::CellInfo> cells) {
        std::vector<decltype(valueOf(cells[0]))> values(cells.size());
        std::ranges::transform(cells, values.begin(), valueOf);
        rows.append(JsonOut::numbers(values));
    });
    return rows;
}

JsonOut engineProfileJson(navlib::World world, int index) {
    keepOnlyProfile(world, index);
    const Profile& profile = world.profiles.front();
    JsonOut json = JsonOut::object({{"name", profile.name},
                                    {"size", profile.size},
                                    {"directions", directionCount(profile.moves)},
                                    {"corners", kCornersNames[profile.corners]},
                                    {"turnCost", profile.turnCost}});
    std::vector<Door> openDoors = world.doors;
    for (Door& door : openDoors)
        door.open = true;
    navlib::NavMap map = orThrow(navlib::NavMap::bake(std::move(world), {.memoryBudget = 0}));
    json.add("walls",
             inspectedRows(map, [](const auto& cell) { return static_cast<std::uint8_t>(!cell.fits); }));
    json.add("moves", inspectedRows(map, [](const auto& cell) { return cell.moves; }));
    orThrow(map.apply(navlib::change::Doors{openDoors}));
    json.add("costs", inspectedRows(map, [](const auto& cell) {
                 return cell.fits ? static_cast<float>(cell.cost) : 0;
             }));
    return json;
}

JsonOut engineLinkJson(const Link& link, const Level& level) {
    return JsonOut::object({{"name", link.name},
                            {"from", link.from},
                            {"to", link.to},
                            {"cost", link.cost},
                            {"profiles", JsonOut::arrayOf(profileNames(level.profiles, link.profiles))}});
}

} // namespace

QByteArray encodeEngineJson(const Level& level) {
    JsonOut json = JsonOut::object(
        {{"format", "waypaint-navigation"},
         {"version", 1},
         {"width", level.grid.width},
         {"height", level.grid.height},
         {"cellSize", level.grid.cellSize},
         {"origin", level.grid.origin},
         {"straightLength", navlib::straightLength(level.metric)},
         {"diagonalLength", navlib::diagonalLength(level.metric)},
         {"markers", JsonOut::listOf(level.markers, markerJson)},
         {"links",
          JsonOut::listOf(level.links, [&](const Link& link) { return engineLinkJson(link, level); })},
         {"doors", JsonOut::listOf(level.doors, doorJson)},
         {"terrains", JsonOut::listOf(level.terrains, terrainJson)}});
    json.add("walls", planeRows(level.walls));
    json.add("terrain", planeRows(level.terrain));
    if (!level.exits.isAllZero())
        json.add("oneWay", planeRows(level.exits));
    const navlib::World world = toWorld(level);
    JsonOut profiles = JsonOut::array();
    for (int index = 0; index < std::ssize(level.profiles); ++index)
        profiles.append(engineProfileJson(world, index));
    json.add("profiles", std::move(profiles));
    return json.toText();
}

} // namespace waypaint
