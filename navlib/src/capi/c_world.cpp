#include "navlib/c/world.h"

#include "capi/handles.h"
#include "data/validate.h"

using namespace navlib;
using namespace navlib::capi;

namespace {

static_assert(NAVLIB_METRIC_CLASSIC == static_cast<int>(Metric::Classic) &&
              NAVLIB_MOVES_EIGHT == static_cast<int>(Moves::Eight) &&
              NAVLIB_CORNERS_ALWAYS == static_cast<int>(Corners::Always) &&
              NAVLIB_NORTH_EAST == static_cast<int>(Direction::NorthEast));

template <class Item> const Item& itemAt(const std::vector<Item>& items, int index, const char* kind) {
    take(detail::checkIndex(index, items.size(), kind));
    return items[index];
}

template <class Item>
int indexNamed(const std::vector<Item>& items, std::string_view name, const char* kind) {
    const int index = indexOfName(items, name);
    if (index < 0)
        fail({ErrorCode::UnknownName, std::string("there is no ") + kind + " '" + std::string(name) + "'"});
    return index;
}

int indexInList(const World& world, NavlibList list, std::string_view name) {
    switch (list) {
    case NAVLIB_TERRAINS:
        return indexNamed(world.terrains, name, "terrain");
    case NAVLIB_LAYERS:
        return indexNamed(world.layers, name, "layer");
    case NAVLIB_PROFILES:
        return indexNamed(world.profiles, name, "profile");
    case NAVLIB_MARKERS:
        return indexNamed(world.markers, name, "marker");
    case NAVLIB_LINKS:
        return indexNamed(world.links, name, "link");
    case NAVLIB_DOORS:
        return indexNamed(world.doors, name, "door");
    default:
        refuse("the list", "is not one of its constants");
    }
}

const BytePlane& planeNamed(const World& world, NavlibPlane plane) {
    switch (plane) {
    case NAVLIB_PLANE_WALLS:
        return world.walls;
    case NAVLIB_PLANE_TERRAIN:
        return world.terrain;
    case NAVLIB_PLANE_EXITS:
        return world.exits;
    default:
        return itemAt(world.layers, plane, "layer").values;
    }
}

/// A profile's own cost or weight for an item, or else the default.
double rateFor(const World& world, int profile, std::map<int, double> Profile::* rates, int index,
               double standard) {
    if (profile == NAVLIB_NONE)
        return standard;
    const std::map<int, double>& own = itemAt(world.profiles, profile, "profile").*rates;
    return own.contains(index) ? own.at(index) : standard;
}

} // namespace

NavlibProfile navlib_default_profile() { return {"Default", 1, NAVLIB_MOVES_EIGHT, NAVLIB_CORNERS_NEVER, 0}; }

NavlibCell navlib_cell_at(NavlibGrid grid, NavlibPoint position) {
    return toC(fromC(grid).cellAt(fromC(position)));
}

NavlibPoint navlib_centre_of(NavlibGrid grid, NavlibCell cell) {
    return toC(fromC(grid).centreOf(fromC(cell)));
}

NavlibStatus navlib_map_info(const NavlibMap* map, NavlibMapInfo* info) {
    return withWorld(map, [&](const World& world) {
        need(info, "the place for the info") = {.grid = toC(world.grid),
                                                .metric = static_cast<NavlibMetric>(world.metric),
                                                .terrain_count = countOf(world.terrains),
                                                .layer_count = countOf(world.layers),
                                                .profile_count = countOf(world.profiles),
                                                .marker_count = countOf(world.markers),
                                                .link_count = countOf(world.links),
                                                .door_count = countOf(world.doors),
                                                .revision = map->map.revision(),
                                                .source_hash = world.sourceHash};
    });
}

NavlibStatus navlib_map_index_of(const NavlibMap* map, NavlibList list, const char* name, int32_t* index) {
    return withWorld(map, [&](const World& world) {
        need(index, "the place for the index") = indexInList(world, list, needText(name, "the name"));
    });
}

NavlibStatus navlib_map_terrain(const NavlibMap* map, int32_t index, int32_t profile,
                                NavlibTerrain* terrain) {
    return withWorld(map, [&](const World& world) {
        const Terrain& item = itemAt(world.terrains, index, "terrain");
        need(terrain, "the place for the terrain") = {
            item.name.c_str(), rateFor(world, profile, &Profile::terrainCosts, index, item.cost)};
    });
}

NavlibStatus navlib_map_layer(const NavlibMap* map, int32_t index, int32_t profile, NavlibLayer* layer) {
    return withWorld(map, [&](const World& world) {
        const CostLayer& item = itemAt(world.layers, index, "layer");
        need(layer, "the place for the layer") = {
            item.name.c_str(), rateFor(world, profile, &Profile::layerWeights, index, item.weight)};
    });
}

NavlibStatus navlib_map_profile(const NavlibMap* map, int32_t index, NavlibProfile* profile) {
    return withWorld(map, [&](const World& world) {
        const Profile& item = itemAt(world.profiles, index, "profile");
        need(profile, "the place for the profile") = {
            item.name.c_str(), item.size, static_cast<NavlibMoves>(item.moves),
            static_cast<NavlibCorners>(item.corners), item.turnCost};
    });
}

NavlibStatus navlib_map_marker(const NavlibMap* map, int32_t index, NavlibMarker* marker) {
    return withWorld(map, [&](const World& world) {
        const Marker& item = itemAt(world.markers, index, "marker");
        need(marker, "the place for the marker") = {item.name.c_str(), item.tag.c_str(), toC(item.cell)};
    });
}

NavlibStatus navlib_map_link(const NavlibMap* map, int32_t index, NavlibLink* link) {
    return withWorld(map, [&](const World& world) {
        const Link& item = itemAt(world.links, index, "link");
        need(link, "the place for the link") = {item.name.c_str(), toC(item.from), toC(item.to), item.cost,
                                                item.profiles};
    });
}

NavlibStatus navlib_map_door(const NavlibMap* map, int32_t index, NavlibDoor* door) {
    return withWorld(map, [&](const World& world) {
        const Door& item = itemAt(world.doors, index, "door");
        std::vector<NavlibCell>& cells = map->doorCells[index];
        if (!std::ranges::equal(cells, item.cells, [](NavlibCell a, Cell b) { return fromC(a) == b; })) {
            cells.resize(item.cells.size());
            std::ranges::transform(item.cells, cells.begin(), [](Cell cell) { return toC(cell); });
        }
        need(door, "the place for the door") = {item.name.c_str(), cells.data(), countOf(cells), item.open};
    });
}

NavlibStatus navlib_map_read_plane(const NavlibMap* map, NavlibPlane plane, NavlibRect area, uint8_t* values,
                                   int32_t capacity) {
    return withWorld(map, [&](const World& world) {
        const Grid& grid = world.grid;
        const BytePlane& source = planeNamed(world, plane);
        take(detail::checkArea(grid, fromC(area), 0, "the area"));
        auto target = needRoom(values, capacity, fromC(area).area(), "the buffer").begin();
        for (int y = area.y; y < area.y + area.height; ++y) {
            target = source.empty() ? std::fill_n(target, area.width, std::uint8_t{0})
                                    : std::copy_n(&source[grid.indexOf({area.x, y})], area.width, target);
        }
    });
}
