#include "navlib/c/world.h"

#include "capi/handles.h"
#include "data/validate.h"
#include "map/map_data.h"
#include "work/thread_own.h"

using namespace navlib;
using namespace navlib::capi;
using detail::SharedWorld;

namespace {

static_assert(NAVLIB_METRIC_CUSTOM == static_cast<int>(Metric::Custom) &&
              NAVLIB_PAY_ENTERING == static_cast<int>(Pay::Entering) &&
              NAVLIB_MOVES_EIGHT == static_cast<int>(Moves::Eight) &&
              NAVLIB_CORNERS_ALWAYS == static_cast<int>(Corners::Always));
// Doors, zones and patrols lend their own cells and edges.
static_assert(sizeof(NavlibCell) == sizeof(Cell) && offsetof(NavlibCell, floor) == offsetof(Cell, floor) &&
              sizeof(NavlibEdge) == sizeof(Edge) && offsetof(NavlibEdge, side) == offsetof(Edge, side));

template <class Action> NavlibStatus withRevision(const NavlibMap* map, const Action& action) {
    return withHandle(map, "the map", [&](Call& call) {
        detail::Published<detail::Revision>::Reader reader(detail::MapData::of(map->map)->revisions);
        action(call, reader.pin());
    });
}

/// Runs `action(call, world)` on the latest revision. Each revision has its own names of terrains, layers and
/// profiles, so those are lent from `NavMap::world`, where they never move.
template <class Action> NavlibStatus withWorld(const NavlibMap* map, const Action& action) {
    return withRevision(map, [&](Call& call, const detail::Revision& now) { action(call, *now.world); });
}

/// Null if there is no such item.
template <class List> const auto* itemAt(Call& call, const List& items, int index, const char* kind) {
    return call.accepts(detail::checkIndex(index, items.size(), kind)) ? &items[index] : nullptr;
}

/// Likewise, and keeps the list alive for this thread, whatever others change.
template <class Item>
const Item* lend(Call& call, const detail::SharedList<Item>& items, int index, const char* kind) {
    detail::threadOwn<std::optional<detail::SharedList<Item>>>() = items;
    return itemAt(call, items, index, kind);
}

const NavlibCell* lendCells(const std::vector<Cell>& cells) {
    return reinterpret_cast<const NavlibCell*>(cells.data());
}

/// Null if there is no such item.
const Properties* propertiesOf(Call& call, const SharedWorld& world, NavlibList list, int index) {
    using Of = change::Property::Of;
    const auto in = [&](const auto& items, const char* kind) {
        const auto* item = lend(call, items, index, kind);
        return item == nullptr ? nullptr : &item->properties;
    };
    const Of kind = ownerFromC(call, list);
    return kind == Of::Marker ? in(world.markers, "marker")
           : kind == Of::Link ? in(world.links, "link")
           : kind == Of::Door ? in(world.listedDoors, "door")
                              : in(world.zones, "zone");
}

template <class List> int indexNamed(Call& call, const List& items, std::string_view name, const char* kind) {
    const int index = indexOfName(items, name);
    if (index < 0)
        call.fail(NAVLIB_ERROR_UNKNOWN_NAME,
                  std::string("there is no ") + kind + " '" + std::string(name) + "'");
    return index;
}

int indexInList(Call& call, const SharedWorld& world, NavlibList list, std::string_view name) {
    switch (list) {
    case NAVLIB_TERRAINS:
        return indexNamed(call, world.terrains, name, "terrain");
    case NAVLIB_LAYERS:
        return indexNamed(call, world.layers, name, "layer");
    case NAVLIB_PROFILES:
        return indexNamed(call, world.profiles, name, "profile");
    case NAVLIB_MARKERS:
        return indexNamed(call, world.markers.items(), name, "marker");
    case NAVLIB_LINKS:
        return indexNamed(call, world.links.items(), name, "link");
    case NAVLIB_DOORS:
        return indexNamed(call, world.doors.items(), name, "door");
    case NAVLIB_ZONES:
        return indexNamed(call, world.zones.items(), name, "zone");
    case NAVLIB_PATROLS:
        return indexNamed(call, world.patrols.items(), name, "patrol");
    default:
        call.refuse("the list", "is not one of its constants");
        return NAVLIB_NONE;
    }
}

const detail::Paged<std::uint8_t>* planeNamed(Call& call, const SharedWorld& world, NavlibPlane plane) {
    switch (plane) {
    case NAVLIB_PLANE_WALLS:
        return &world.walls;
    case NAVLIB_PLANE_TERRAIN:
        return &world.terrain;
    case NAVLIB_PLANE_EXITS:
        return &world.exits;
    case NAVLIB_PLANE_THIN_WALLS:
        return &world.thinWalls;
    default:
        const SharedWorld::Layer* layer = itemAt(call, world.layers, plane, "layer");
        return layer == nullptr ? nullptr : &layer->values;
    }
}

/// A profile's own cost or weight for an item, or else the default.
double rateFor(Call& call, const SharedWorld& world, int profile, std::map<int, double> Profile::* rates,
               int index, double standard) {
    const Profile* own = profile == NAVLIB_NONE ? nullptr : itemAt(call, world.profiles, profile, "profile");
    return own != nullptr && (own->*rates).contains(index) ? (own->*rates).at(index) : standard;
}

} // namespace

NavlibProfile navlib_default_profile() {
    return {"Default", 1, NAVLIB_MOVES_EIGHT, NAVLIB_CORNERS_NEVER, 0, 0, 1};
}

NavlibStatus navlib_map_info(const NavlibMap* map, NavlibMapInfo* info) {
    return withRevision(map, [&](Call& call, const detail::Revision& now) {
        const SharedWorld& world = *now.world;
        call.give(info, {.grid = toC(world.grid),
                         .metric = static_cast<NavlibMetric>(world.metric),
                         .terrain_count = countOf(world.terrains),
                         .layer_count = countOf(world.layers),
                         .profile_count = countOf(world.profiles),
                         .marker_count = countOf(world.markers),
                         .link_count = countOf(world.links),
                         .door_count = countOf(world.doors),
                         .revision = now.number,
                         .source_hash = world.sourceHash,
                         .pay = static_cast<NavlibPay>(world.pay),
                         .diagonal = world.diagonal,
                         .zone_count = countOf(world.zones),
                         .patrol_count = countOf(world.patrols)});
    });
}

NavlibStatus navlib_map_index_of(const NavlibMap* map, NavlibList list, const char* name, int32_t* index) {
    return withWorld(map, [&](Call& call, const SharedWorld& world) {
        call.give(index, indexInList(call, world, list, call.text(name, "the name")));
    });
}

NavlibStatus navlib_map_terrain(const NavlibMap* map, int32_t index, int32_t profile,
                                NavlibTerrain* terrain) {
    return withWorld(map, [&](Call& call, const SharedWorld& world) {
        if (const Terrain* item = itemAt(call, world.terrains, index, "terrain"))
            call.give(terrain, {map->map.world().terrains[index].name.c_str(),
                                rateFor(call, world, profile, &Profile::terrainCosts, index, item->cost)});
    });
}

NavlibStatus navlib_map_layer(const NavlibMap* map, int32_t index, int32_t profile, NavlibLayer* layer) {
    return withWorld(map, [&](Call& call, const SharedWorld& world) {
        if (const SharedWorld::Layer* item = itemAt(call, world.layers, index, "layer"))
            call.give(layer, {map->map.world().layers[index].name.c_str(),
                              rateFor(call, world, profile, &Profile::layerWeights, index, item->weight)});
    });
}

NavlibStatus navlib_map_profile(const NavlibMap* map, int32_t index, NavlibProfile* profile) {
    return withWorld(map, [&](Call& call, const SharedWorld& world) {
        if (const Profile* item = itemAt(call, world.profiles, index, "profile"))
            call.give(profile,
                      {map->map.world().profiles[index].name.c_str(), item->size,
                       static_cast<NavlibMoves>(item->moves), static_cast<NavlibCorners>(item->corners),
                       item->turnCost, item->wallCost, item->wallRange});
    });
}

NavlibStatus navlib_map_marker(const NavlibMap* map, int32_t index, NavlibMarker* marker) {
    return withWorld(map, [&](Call& call, const SharedWorld& world) {
        if (const Marker* item = lend(call, world.markers, index, "marker"))
            call.give(marker, {item->name.c_str(), item->tag.c_str(), toC(item->cell)});
    });
}

NavlibStatus navlib_map_link(const NavlibMap* map, int32_t index, NavlibLink* link) {
    return withWorld(map, [&](Call& call, const SharedWorld& world) {
        if (const Link* item = lend(call, world.links, index, "link"))
            call.give(link, {item->name.c_str(), toC(item->from), toC(item->to), item->cost, item->profiles});
    });
}

NavlibStatus navlib_map_door(const NavlibMap* map, int32_t index, NavlibDoor* door) {
    return withWorld(map, [&](Call& call, const SharedWorld& world) {
        if (const Door* item = lend(call, world.listedDoors, index, "door"))
            call.give(door, {item->name.c_str(), lendCells(item->cells), countOf(item->cells),
                             world.doors[index].open, reinterpret_cast<const NavlibEdge*>(item->edges.data()),
                             countOf(item->edges), ~item->profiles});
    });
}

NavlibStatus navlib_map_zone(const NavlibMap* map, int32_t index, NavlibZone* zone) {
    return withWorld(map, [&](Call& call, const SharedWorld& world) {
        if (const Zone* item = lend(call, world.zones, index, "zone"))
            call.give(zone,
                      {item->name.c_str(), item->tag.c_str(), lendCells(item->cells), countOf(item->cells)});
    });
}

NavlibStatus navlib_map_patrol(const NavlibMap* map, int32_t index, NavlibPatrol* patrol) {
    return withWorld(map, [&](Call& call, const SharedWorld& world) {
        if (const Patrol* item = lend(call, world.patrols, index, "patrol"))
            call.give(patrol, {item->name.c_str(), lendCells(item->waypoints), countOf(item->waypoints),
                               item->looped});
    });
}

NavlibStatus navlib_map_property(const NavlibMap* map, NavlibList list, int32_t index, const char* key,
                                 const char** value) {
    return withWorld(map, [&](Call& call, const SharedWorld& world) {
        if (const Properties* all = propertiesOf(call, world, list, index)) {
            const auto found = all->find(call.text(key, "the key"));
            call.give(value, found == all->end() ? nullptr : found->second.c_str());
        }
    });
}

NavlibStatus navlib_map_properties(const NavlibMap* map, NavlibList list, int32_t index,
                                   NavlibProperty* properties, int32_t capacity, int32_t* count) {
    return withWorld(map, [&](Call& call, const SharedWorld& world) {
        if (const Properties* all = propertiesOf(call, world, list, index))
            copyOut(call, *all, properties, capacity, count,
                    [](const auto& each) { return NavlibProperty{each.first.c_str(), each.second.c_str()}; });
    });
}

NavlibStatus navlib_map_has_thin_wall(const NavlibMap* map, NavlibEdge edge, bool* solid) {
    return withWorld(map, [&](Call& call, const SharedWorld& world) {
        if (!call.accepts(detail::checkEdge(world.grid, fromC(edge), "the edge")))
            return;
        const auto [cell, side] = world.lattice().stored(fromC(edge));
        call.give(solid,
                  world.grid.contains(cell) &&
                      (detail::valueAt(world.thinWalls, world.grid.indexOf(cell)) & maskOf(side)) != 0);
    });
}

NavlibStatus navlib_map_read_plane(const NavlibMap* map, NavlibPlane plane, NavlibRect area, uint8_t* values,
                                   int32_t capacity) {
    return withWorld(map, [&](Call& call, const SharedWorld& world) {
        const detail::Paged<std::uint8_t>* source = planeNamed(call, world, plane);
        if (!call.accepts(detail::checkArea(world.grid, fromC(area), area.floor, "the area")) ||
            !call.hasRoom(values, capacity, fromC(area).area(), "the buffer"))
            return;
        for (int y = area.y; y < area.y + area.height; ++y, values += area.width) {
            const std::span row(values, static_cast<std::size_t>(area.width));
            if (source->empty())
                std::ranges::fill(row, 0);
            else
                source->read(world.grid.indexOf({area.x, y, area.floor}), row);
        }
    });
}
