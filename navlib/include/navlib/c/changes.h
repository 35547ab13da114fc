#pragma once

#include "navlib/c/world.h"

// NOLINTBEGIN(modernize-use-using, performance-enum-size): this is C.
#ifdef __cplusplus
extern "C" {
#endif

NAVLIB_API NavlibStatus navlib_changes_create(NavlibChanges** changes);
/// Takes NULL too.
NAVLIB_API void navlib_changes_destroy(NavlibChanges* changes);
NAVLIB_API NavlibStatus navlib_changes_clear(NavlibChanges* changes);

/// Makes the changes in order, or on an error none of them, and leaves the list as it is.
/// Any thread may call it. It waits for no query, and the next query sees the changes.
NAVLIB_API NavlibStatus navlib_map_apply(NavlibMap* map, const NavlibChanges* changes);

/// A unit of work takes a desktop processor about a microsecond. navlib counts it, and reads no clock.
enum { NAVLIB_DEFAULT_WORK = 1000 };

/// Spends about so much work on an index that changes have left behind. Answers are exact meanwhile.
NAVLIB_API NavlibStatus navlib_map_catch_up(NavlibMap* map, int32_t work, bool* caught_up);

/// Checks and copies the changes, and does no other work. The map stays as it is.
NAVLIB_API NavlibStatus navlib_map_prepare(const NavlibMap* map, const NavlibChanges* changes,
                                           NavlibPreparedChange** prepared);
/// Does about so much of the work, on any thread.
NAVLIB_API NavlibStatus navlib_prepared_change_advance(NavlibPreparedChange* prepared, int32_t work,
                                                       bool* ready);
/// Does the work that is left, and applies the changes. That uses them up, even on an error.
NAVLIB_API NavlibStatus navlib_map_publish(NavlibMap* map, NavlibPreparedChange* prepared);
/// Call it whether the change was published or not. Takes NULL too.
NAVLIB_API void navlib_prepared_change_destroy(NavlibPreparedChange* prepared);

// Each of these copies one change into the list. `navlib_map_apply` checks cells, indexes and costs.

/// `values` has one for each cell of the area, row by row, or a single one for them all.
NAVLIB_API NavlibStatus navlib_change_plane(NavlibChanges* changes, NavlibPlane plane, NavlibRect area,
                                            const uint8_t* values, int32_t count);
NAVLIB_API NavlibStatus navlib_change_wall(NavlibChanges* changes, NavlibCell cell, bool solid);
NAVLIB_API NavlibStatus navlib_change_thin_wall(NavlibChanges* changes, NavlibEdge edge, bool solid);
NAVLIB_API NavlibStatus navlib_change_door(NavlibChanges* changes, int32_t door, bool open);

/// Gives cells their own costs, in place of their terrain's. Layers still add to them, and 0 takes one away.
/// `costs` has one for each cell of the area, row by row, or a single one for them all.
NAVLIB_API NavlibStatus navlib_change_base_costs(NavlibChanges* changes, NavlibRect area, const double* costs,
                                                 int32_t count);
/// Fixes a cell's cost for every profile.
NAVLIB_API NavlibStatus navlib_change_cell_cost(NavlibChanges* changes, NavlibCell cell, double cost);
/// Lets the cell's terrain and layers count again.
NAVLIB_API NavlibStatus navlib_change_restore_cell_cost(NavlibChanges* changes, NavlibCell cell);

/// Sets one profile's own weight or, for `NAVLIB_NONE`, the default of those that have none.
NAVLIB_API NavlibStatus navlib_change_layer_weight(NavlibChanges* changes, int32_t layer, int32_t profile,
                                                   double weight);
/// Likewise. Like any cost of a terrain, a cell or a link, it may be `INFINITY`: impassable.
NAVLIB_API NavlibStatus navlib_change_terrain_cost(NavlibChanges* changes, int32_t terrain, int32_t profile,
                                                   double cost);

/// Sets a property of a marker, a link, a door or a zone or, if `value` is NULL, removes it. An `index` of
/// `NAVLIB_NONE` is the last of the list, as after adding it.
NAVLIB_API NavlibStatus navlib_change_property(NavlibChanges* changes, NavlibList list, int32_t index,
                                               const char* key, const char* value);

// These add to the end of a list.

NAVLIB_API NavlibStatus navlib_change_add_door(NavlibChanges* changes, const NavlibDoor* door);
NAVLIB_API NavlibStatus navlib_change_add_link(NavlibChanges* changes, const NavlibLink* link);
NAVLIB_API NavlibStatus navlib_change_add_marker(NavlibChanges* changes, const NavlibMarker* marker);

// These lower the index of each later item by one.

NAVLIB_API NavlibStatus navlib_change_remove_door(NavlibChanges* changes, int32_t door);
NAVLIB_API NavlibStatus navlib_change_remove_link(NavlibChanges* changes, int32_t link);
NAVLIB_API NavlibStatus navlib_change_remove_marker(NavlibChanges* changes, int32_t marker);

// These replace a whole list. Its new items have no properties until you set them.

NAVLIB_API NavlibStatus navlib_change_doors(NavlibChanges* changes, const NavlibDoor* doors, int32_t count);
NAVLIB_API NavlibStatus navlib_change_links(NavlibChanges* changes, const NavlibLink* links, int32_t count);
NAVLIB_API NavlibStatus navlib_change_markers(NavlibChanges* changes, const NavlibMarker* markers,
                                              int32_t count);
NAVLIB_API NavlibStatus navlib_change_zones(NavlibChanges* changes, const NavlibZone* zones, int32_t count);
NAVLIB_API NavlibStatus navlib_change_patrols(NavlibChanges* changes, const NavlibPatrol* patrols,
                                              int32_t count);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-use-using, performance-enum-size)
