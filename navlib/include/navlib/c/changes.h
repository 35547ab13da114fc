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
/// Any thread may call it: it waits for running queries, and new ones wait for it.
NAVLIB_API NavlibStatus navlib_map_apply(NavlibMap* map, const NavlibChanges* changes);

// Each of these copies one change into the list. `navlib_map_apply` checks cells, indexes and costs.

/// `values` has one for each cell of the area, row by row, or a single one for them all.
NAVLIB_API NavlibStatus navlib_change_plane(NavlibChanges* changes, NavlibPlane plane, NavlibRect area,
                                            const uint8_t* values, int32_t count);
NAVLIB_API NavlibStatus navlib_change_wall(NavlibChanges* changes, NavlibCell cell, bool solid);
NAVLIB_API NavlibStatus navlib_change_door(NavlibChanges* changes, int32_t door, bool open);

/// Fixes a cell's cost for every profile.
NAVLIB_API NavlibStatus navlib_change_cell_cost(NavlibChanges* changes, NavlibCell cell, double cost);
/// Lets the cell's terrain and layers count again.
NAVLIB_API NavlibStatus navlib_change_restore_cell_cost(NavlibChanges* changes, NavlibCell cell);

/// Sets one profile's own weight or, for `NAVLIB_NONE`, the default of those that have none.
NAVLIB_API NavlibStatus navlib_change_layer_weight(NavlibChanges* changes, int32_t layer, int32_t profile,
                                                   double weight);
/// Likewise. A profile's own cost may be `INFINITY`: impassable.
NAVLIB_API NavlibStatus navlib_change_terrain_cost(NavlibChanges* changes, int32_t terrain, int32_t profile,
                                                   double cost);

// These replace a whole list.

NAVLIB_API NavlibStatus navlib_change_doors(NavlibChanges* changes, const NavlibDoor* doors, int32_t count);
NAVLIB_API NavlibStatus navlib_change_links(NavlibChanges* changes, const NavlibLink* links, int32_t count);
NAVLIB_API NavlibStatus navlib_change_markers(NavlibChanges* changes, const NavlibMarker* markers,
                                              int32_t count);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-use-using, performance-enum-size)
