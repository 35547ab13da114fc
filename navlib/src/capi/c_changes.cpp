#include "navlib/c/changes.h"

#include "capi/handles.h"

using namespace navlib;
using namespace navlib::capi;

namespace {

/// Adds the change that `make(call)` gives.
template <class Make> NavlibStatus addMade(NavlibChanges* changes, const Make& make) {
    return withHandle(changes, "the change list", [&](Call& call) {
        if (auto change = make(call); call.ok())
            changes->list.emplace_back(std::move(change));
    });
}

template <class Kind> NavlibStatus addChange(NavlibChanges* changes, const Kind& change) {
    return addMade(changes, [&](Call&) { return change; });
}

template <class Kind, class CItem, class Item>
NavlibStatus addItem(NavlibChanges* changes, const CItem* item, Item (*convert)(Call&, const CItem&)) {
    return addMade(changes, [&](Call& call) {
        return call.has(item, "the item") ? Kind{convert(call, *item)} : Kind{};
    });
}

template <class Kind, class CItem, class Item>
NavlibStatus addList(NavlibChanges* changes, const CItem* items, int32_t count,
                     Item (*convert)(Call&, const CItem&)) {
    return addMade(changes,
                   [&](Call& call) { return Kind{listFromC(call, items, count, "the list", convert)}; });
}

Door doorFromC(Call& call, const NavlibDoor& given) {
    Door door{nameFromC(call, given.name), {}, given.open, {}, ~given.barred_profiles};
    copyIn(call, door.cells, given.cells, given.cell_count, "a door's cell list");
    copyIn(call, door.edges, given.edges, given.edge_count, "a door's edge list");
    return door;
}

Zone zoneFromC(Call& call, const NavlibZone& given) {
    Zone zone{nameFromC(call, given.name), nameFromC(call, given.tag), {}};
    copyIn(call, zone.cells, given.cells, given.cell_count, "a zone's cell list");
    return zone;
}

Patrol patrolFromC(Call& call, const NavlibPatrol& given) {
    Patrol patrol{nameFromC(call, given.name), {}, given.looped};
    copyIn(call, patrol.waypoints, given.waypoints, given.waypoint_count, "a patrol's waypoint list");
    return patrol;
}

Link linkFromC(Call& call, const NavlibLink& link) {
    return {nameFromC(call, link.name), fromC(link.from), fromC(link.to), link.cost, link.profiles};
}

Marker markerFromC(Call& call, const NavlibMarker& marker) {
    return {nameFromC(call, marker.name), nameFromC(call, marker.tag), fromC(marker.cell)};
}

} // namespace

NavlibStatus navlib_changes_create(NavlibChanges** changes) {
    return guarded([&](Call& call) { call.create(changes); });
}

void navlib_changes_destroy(NavlibChanges* changes) { delete changes; }

NavlibStatus navlib_changes_clear(NavlibChanges* changes) {
    return withHandle(changes, "the change list", [&](Call&) { changes->list.clear(); });
}

NavlibStatus navlib_change_plane(NavlibChanges* changes, NavlibPlane plane, NavlibRect area,
                                 const uint8_t* values, int32_t count) {
    return addMade(changes, [&](Call& call) -> Change {
        const auto given = call.array(values, count, "the value list");
        change::Patch patch{fromC(area), {given.begin(), given.end()}, area.floor};
        switch (plane) {
        case NAVLIB_PLANE_WALLS:
            return change::Walls{std::move(patch)};
        case NAVLIB_PLANE_TERRAIN:
            return change::Terrain{std::move(patch)};
        case NAVLIB_PLANE_EXITS:
            return change::Exits{std::move(patch)};
        case NAVLIB_PLANE_THIN_WALLS:
            return change::ThinWalls{std::move(patch)};
        default:
            return change::LayerValues{plane, std::move(patch)};
        }
    });
}

NavlibStatus navlib_change_wall(NavlibChanges* changes, NavlibCell cell, bool solid) {
    return addMade(changes, [&](Call&) { return change::wall(fromC(cell), solid); });
}

NavlibStatus navlib_change_thin_wall(NavlibChanges* changes, NavlibEdge edge, bool solid) {
    return addChange(changes, change::ThinWall{fromC(edge), solid});
}

NavlibStatus navlib_change_door(NavlibChanges* changes, int32_t door, bool open) {
    return addChange(changes, change::DoorState{door, open});
}

NavlibStatus navlib_change_base_costs(NavlibChanges* changes, NavlibRect area, const double* costs,
                                      int32_t count) {
    return addMade(changes, [&](Call& call) {
        const auto given = call.array(costs, count, "the cost list");
        return change::BaseCosts{fromC(area), {given.begin(), given.end()}, area.floor};
    });
}

NavlibStatus navlib_change_cell_cost(NavlibChanges* changes, NavlibCell cell, double cost) {
    return addChange(changes, change::CellCost{fromC(cell), cost});
}

NavlibStatus navlib_change_restore_cell_cost(NavlibChanges* changes, NavlibCell cell) {
    return addChange(changes, change::CellCost{fromC(cell), std::nullopt});
}

NavlibStatus navlib_change_layer_weight(NavlibChanges* changes, int32_t layer, int32_t profile,
                                        double weight) {
    return addChange(changes, change::LayerWeight{layer, weight, optionalIndex(profile)});
}

NavlibStatus navlib_change_terrain_cost(NavlibChanges* changes, int32_t terrain, int32_t profile,
                                        double cost) {
    return addChange(changes, change::TerrainCost{terrain, cost, optionalIndex(profile)});
}

NavlibStatus navlib_change_property(NavlibChanges* changes, NavlibList list, int32_t index, const char* key,
                                    const char* value) {
    return addMade(changes, [&](Call& call) {
        return change::Property{ownerFromC(call, list), optionalIndex(index),
                                std::string(call.text(key, "the key")),
                                value == nullptr ? std::nullopt : std::optional<std::string>(value)};
    });
}

NavlibStatus navlib_change_add_door(NavlibChanges* changes, const NavlibDoor* door) {
    return addItem<change::AddDoor>(changes, door, doorFromC);
}

NavlibStatus navlib_change_remove_door(NavlibChanges* changes, int32_t door) {
    return addChange(changes, change::RemoveDoor{door});
}

NavlibStatus navlib_change_doors(NavlibChanges* changes, const NavlibDoor* doors, int32_t count) {
    return addList<change::Doors>(changes, doors, count, doorFromC);
}

NavlibStatus navlib_change_add_link(NavlibChanges* changes, const NavlibLink* link) {
    return addItem<change::AddLink>(changes, link, linkFromC);
}

NavlibStatus navlib_change_remove_link(NavlibChanges* changes, int32_t link) {
    return addChange(changes, change::RemoveLink{link});
}

NavlibStatus navlib_change_links(NavlibChanges* changes, const NavlibLink* links, int32_t count) {
    return addList<change::Links>(changes, links, count, linkFromC);
}

NavlibStatus navlib_change_add_marker(NavlibChanges* changes, const NavlibMarker* marker) {
    return addItem<change::AddMarker>(changes, marker, markerFromC);
}

NavlibStatus navlib_change_remove_marker(NavlibChanges* changes, int32_t marker) {
    return addChange(changes, change::RemoveMarker{marker});
}

NavlibStatus navlib_change_markers(NavlibChanges* changes, const NavlibMarker* markers, int32_t count) {
    return addList<change::Markers>(changes, markers, count, markerFromC);
}

NavlibStatus navlib_change_zones(NavlibChanges* changes, const NavlibZone* zones, int32_t count) {
    return addList<change::Zones>(changes, zones, count, zoneFromC);
}

NavlibStatus navlib_change_patrols(NavlibChanges* changes, const NavlibPatrol* patrols, int32_t count) {
    return addList<change::Patrols>(changes, patrols, count, patrolFromC);
}
