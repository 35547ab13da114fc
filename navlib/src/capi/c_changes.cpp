#include "navlib/c/changes.h"

#include "capi/handles.h"

using namespace navlib;
using namespace navlib::capi;

namespace {

template <class Make> NavlibStatus addChange(NavlibChanges* changes, const Make& make) {
    return guarded([&] { need(changes, "the change list").list.emplace_back(make()); });
}

Door doorFromC(const NavlibDoor& given) {
    Door door{nameFromC(given.name), {}, given.open};
    copyIn(door.cells, given.cells, given.cell_count, "a door's cell list");
    return door;
}

Link linkFromC(const NavlibLink& link) {
    return {nameFromC(link.name), fromC(link.from), fromC(link.to), link.cost, link.profiles};
}

Marker markerFromC(const NavlibMarker& marker) {
    return {nameFromC(marker.name), nameFromC(marker.tag), fromC(marker.cell)};
}

} // namespace

NavlibStatus navlib_changes_create(NavlibChanges** changes) {
    return guarded([&] {
        NavlibChanges*& created = need(changes, "the place for the change list");
        created = new NavlibChanges();
    });
}

void navlib_changes_destroy(NavlibChanges* changes) { delete changes; }

NavlibStatus navlib_changes_clear(NavlibChanges* changes) {
    return guarded([&] { need(changes, "the change list").list.clear(); });
}

NavlibStatus navlib_map_apply(NavlibMap* map, const NavlibChanges* changes) {
    return guarded([&] {
        const std::scoped_lock slow(enter(map, "the map").slowCalls);
        const std::scoped_lock quick(map->quickCalls);
        take(map->map.apply(need(changes, "the change list").list));
    });
}

NavlibStatus navlib_change_plane(NavlibChanges* changes, NavlibPlane plane, NavlibRect area,
                                 const uint8_t* values, int32_t count) {
    return addChange(changes, [&]() -> Change {
        const auto given = needArray(values, count, "the value list");
        change::Patch patch{fromC(area), {given.begin(), given.end()}};
        switch (plane) {
        case NAVLIB_PLANE_WALLS:
            return change::Walls{std::move(patch)};
        case NAVLIB_PLANE_TERRAIN:
            return change::Terrain{std::move(patch)};
        case NAVLIB_PLANE_EXITS:
            return change::Exits{std::move(patch)};
        default:
            return change::LayerValues{plane, std::move(patch)};
        }
    });
}

NavlibStatus navlib_change_wall(NavlibChanges* changes, NavlibCell cell, bool solid) {
    return addChange(changes, [&] { return change::wall(fromC(cell), solid); });
}

NavlibStatus navlib_change_door(NavlibChanges* changes, int32_t door, bool open) {
    return addChange(changes, [&] { return change::DoorState{door, open}; });
}

NavlibStatus navlib_change_cell_cost(NavlibChanges* changes, NavlibCell cell, double cost) {
    return addChange(changes, [&] { return change::CellCost{fromC(cell), cost}; });
}

NavlibStatus navlib_change_restore_cell_cost(NavlibChanges* changes, NavlibCell cell) {
    return addChange(changes, [&] { return change::CellCost{fromC(cell), std::nullopt}; });
}

NavlibStatus navlib_change_layer_weight(NavlibChanges* changes, int32_t layer, int32_t profile,
                                        double weight) {
    return addChange(changes, [&] { return change::LayerWeight{layer, weight, optionalIndex(profile)}; });
}

NavlibStatus navlib_change_terrain_cost(NavlibChanges* changes, int32_t terrain, int32_t profile,
                                        double cost) {
    return addChange(changes, [&] { return change::TerrainCost{terrain, cost, optionalIndex(profile)}; });
}

NavlibStatus navlib_change_doors(NavlibChanges* changes, const NavlibDoor* doors, int32_t count) {
    return addChange(changes,
                     [&] { return change::Doors{listFromC(doors, count, "the door list", doorFromC)}; });
}

NavlibStatus navlib_change_links(NavlibChanges* changes, const NavlibLink* links, int32_t count) {
    return addChange(changes,
                     [&] { return change::Links{listFromC(links, count, "the link list", linkFromC)}; });
}

NavlibStatus navlib_change_markers(NavlibChanges* changes, const NavlibMarker* markers, int32_t count) {
    return addChange(
        changes, [&] { return change::Markers{listFromC(markers, count, "the marker list", markerFromC)}; });
}
