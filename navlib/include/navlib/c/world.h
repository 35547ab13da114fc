#pragma once

#include "navlib/c/base.h"

// NOLINTBEGIN(modernize-use-using, performance-enum-size): this is C.
#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t NavlibMetric;
enum { NAVLIB_METRIC_SQRT2, NAVLIB_METRIC_CLASSIC };

typedef int32_t NavlibMoves;
enum { NAVLIB_MOVES_FOUR, NAVLIB_MOVES_EIGHT };

typedef int32_t NavlibCorners;
enum { NAVLIB_CORNERS_NEVER, NAVLIB_CORNERS_ONE_OPEN, NAVLIB_CORNERS_ALWAYS };

/// The lists of a world.
typedef int32_t NavlibList;
enum { NAVLIB_TERRAINS, NAVLIB_LAYERS, NAVLIB_PROFILES, NAVLIB_MARKERS, NAVLIB_LINKS, NAVLIB_DOORS };

/// One byte a cell. A cost layer's plane is named by the layer's index, and the others by these.
typedef int32_t NavlibPlane;
enum {
    NAVLIB_PLANE_WALLS = -2,   ///< Not 0: a wall.
    NAVLIB_PLANE_TERRAIN = -3, ///< An index of a terrain.
    NAVLIB_PLANE_EXITS = -4,   ///< Not 0: a one-way cell, and the mask of directions that leave it.
};

typedef struct NavlibGrid {
    int32_t width, height;
    NavlibPoint cell_size;
    NavlibPoint origin; ///< The top left corner of cell 0,0.
} NavlibGrid;

typedef struct NavlibTerrain {
    const char* name;
    double cost;
} NavlibTerrain;

typedef struct NavlibLayer {
    const char* name;
    double weight;
} NavlibLayer;

typedef struct NavlibProfile {
    const char* name;
    int32_t size;
    NavlibMoves moves;
    NavlibCorners corners;
    double turn_cost; ///< Per 90 degrees.
} NavlibProfile;

typedef struct NavlibMarker {
    const char* name;
    const char* tag;
    NavlibCell cell;
} NavlibMarker;

typedef struct NavlibLink {
    const char* name;
    NavlibCell from, to;
    double cost;
    uint32_t profiles; ///< Bit n: profile n may use it. `UINT32_MAX`: all.
} NavlibLink;

typedef struct NavlibDoor {
    const char* name;
    const NavlibCell* cells;
    int32_t cell_count;
    bool open;
} NavlibDoor;

typedef struct NavlibMapInfo {
    NavlibGrid grid;
    NavlibMetric metric;
    int32_t terrain_count, layer_count, profile_count, marker_count, link_count, door_count;
    uint64_t revision; ///< Counts the calls of `navlib_map_apply` that succeeded.
    uint64_t source_hash;
} NavlibMapInfo;

NAVLIB_API NavlibProfile navlib_default_profile(void);

/// The cell lies outside the grid if the position does, or is NaN.
NAVLIB_API NavlibCell navlib_cell_at(NavlibGrid grid, NavlibPoint position);
NAVLIB_API NavlibPoint navlib_centre_of(NavlibGrid grid, NavlibCell cell);

// These read a map as it is now, from any thread. Names and door cells point into the map, and last
// until it is destroyed or a change replaces their list.

NAVLIB_API NavlibStatus navlib_map_info(const NavlibMap* map, NavlibMapInfo* info);
NAVLIB_API NavlibStatus navlib_map_index_of(const NavlibMap* map, NavlibList list, const char* name,
                                            int32_t* index);

/// With the cost for `profile`, infinite if impassable; for `NAVLIB_NONE`, the default.
NAVLIB_API NavlibStatus navlib_map_terrain(const NavlibMap* map, int32_t index, int32_t profile,
                                           NavlibTerrain* terrain);
/// With the weight for `profile`; for `NAVLIB_NONE`, the default.
NAVLIB_API NavlibStatus navlib_map_layer(const NavlibMap* map, int32_t index, int32_t profile,
                                         NavlibLayer* layer);
NAVLIB_API NavlibStatus navlib_map_profile(const NavlibMap* map, int32_t index, NavlibProfile* profile);
NAVLIB_API NavlibStatus navlib_map_marker(const NavlibMap* map, int32_t index, NavlibMarker* marker);
NAVLIB_API NavlibStatus navlib_map_link(const NavlibMap* map, int32_t index, NavlibLink* link);
NAVLIB_API NavlibStatus navlib_map_door(const NavlibMap* map, int32_t index, NavlibDoor* door);

/// Copies a block of cells that lies inside the grid, row by row.
NAVLIB_API NavlibStatus navlib_map_read_plane(const NavlibMap* map, NavlibPlane plane, NavlibRect area,
                                              uint8_t* values, int32_t capacity);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-use-using, performance-enum-size)
