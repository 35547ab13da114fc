#pragma once

#include "navlib/c/base.h"

// NOLINTBEGIN(modernize-use-using, performance-enum-size): this is C.
#ifdef __cplusplus
extern "C" {
#endif

/// Hexagons are numbered by column and row, as in Tiled.
typedef int32_t NavlibShape;
enum {
    NAVLIB_SHAPE_SQUARE,
    NAVLIB_SHAPE_POINTY_ODD,  ///< Hexagons with a point on top. Odd rows are shifted right.
    NAVLIB_SHAPE_POINTY_EVEN, ///< Even rows are.
    NAVLIB_SHAPE_FLAT_ODD,    ///< Hexagons with a flat top. Odd columns are shifted down.
    NAVLIB_SHAPE_FLAT_EVEN,   ///< Even columns are.
};

/// How squares lie in the game's world. Hexagons are always orthogonal.
typedef int32_t NavlibProjection;
enum { NAVLIB_PROJECTION_ORTHOGONAL, NAVLIB_PROJECTION_ISOMETRIC };

/// The length of a straight and of a diagonal move.
typedef int32_t NavlibMetric;
enum {
    NAVLIB_METRIC_SQRT2,   ///< 1 and the square root of 2.
    NAVLIB_METRIC_CLASSIC, ///< 10 and 14.
    NAVLIB_METRIC_CUSTOM,  ///< 1 and the world's `diagonal`.
};

/// Which cost a move pays: the mean of its two cells, or that of the cell that it enters.
typedef int32_t NavlibPay;
enum { NAVLIB_PAY_MEAN, NAVLIB_PAY_ENTERING };

typedef int32_t NavlibMoves;
enum { NAVLIB_MOVES_FOUR, NAVLIB_MOVES_EIGHT };

typedef int32_t NavlibCorners;
enum { NAVLIB_CORNERS_NEVER, NAVLIB_CORNERS_ONE_OPEN, NAVLIB_CORNERS_ALWAYS };

/// The lists of a world.
typedef int32_t NavlibList;
enum {
    NAVLIB_TERRAINS,
    NAVLIB_LAYERS,
    NAVLIB_PROFILES,
    NAVLIB_MARKERS,
    NAVLIB_LINKS,
    NAVLIB_DOORS,
    NAVLIB_ZONES,
    NAVLIB_PATROLS,
};

/// One byte a cell. A cost layer's plane is named by the layer's index, and the others by these.
typedef int32_t NavlibPlane;
enum {
    NAVLIB_PLANE_WALLS = -2,   ///< Not 0: a wall.
    NAVLIB_PLANE_TERRAIN = -3, ///< An index of a terrain.
    NAVLIB_PLANE_EXITS = -4,   ///< Not 0: a one-way cell, and the mask of directions that leave it.
    /// The mask of a cell's sides, from east to south-west, with a thin wall. Its neighbours hold the others.
    NAVLIB_PLANE_THIN_WALLS = -5,
};

/// A grid's size and its place in the game's world. All floors have the same positions.
typedef struct NavlibGrid {
    int32_t width, height;
    NavlibPoint cell_size; ///< Of the box round one square, diamond or hexagon.
    /// The top left corner of cell 0,0, or its top corner if isometric. For hexagons, of the box round the
    /// grid.
    NavlibPoint origin;
    int32_t floors; ///< 0 counts as 1.
    NavlibShape shape;
    NavlibProjection projection;
    bool y_up;       ///< World y falls as the row rises. Row 0 is still the top one.
    double hex_side; ///< A side's share of a pointy cell's height or a flat one's width: 0.5 if regular.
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
    double wall_cost; ///< Added to a cell's cost beside a wall, so that paths take the middle of a corridor.
    int32_t wall_range; ///< The gap, in cells, at which that cost has fallen to nothing. 0 counts as 1.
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

/// While it is shut, its cells are walls and its edges are thin walls.
typedef struct NavlibDoor {
    const char* name;
    const NavlibCell* cells;
    int32_t cell_count;
    bool open;
    const NavlibEdge* edges;
    int32_t edge_count;
    uint32_t barred_profiles; ///< Bit n: for profile n it is always shut, even with a key.
} NavlibDoor;

/// A set of cells, such as a room or a camp. Zones may overlap, and may hold walls.
typedef struct NavlibZone {
    const char* name;
    const char* tag;
    const NavlibCell* cells;
    int32_t cell_count;
} NavlibZone;

/// A route through waypoints. Each leg is the cheapest path from one to the next.
typedef struct NavlibPatrol {
    const char* name;
    const NavlibCell* waypoints;
    int32_t waypoint_count;
    bool looped; ///< A last leg leads back to the first waypoint.
} NavlibPatrol;

/// A designer's own key and value on a marker, a link, a door or a zone.
typedef struct NavlibProperty {
    const char* key;
    const char* value;
} NavlibProperty;

typedef struct NavlibMapInfo {
    NavlibGrid grid;
    NavlibMetric metric;
    int32_t terrain_count, layer_count, profile_count, marker_count, link_count, door_count;
    uint64_t revision; ///< Counts the lists of changes that were applied or published.
    uint64_t source_hash;
    NavlibPay pay;
    double diagonal; ///< It counts with the custom metric only.
    int32_t zone_count, patrol_count;
} NavlibMapInfo;

NAVLIB_API NavlibProfile navlib_default_profile(void);

/// The cell under a position, on floor 0. It lies outside the grid if the position does, or is NaN.
NAVLIB_API NavlibCell navlib_cell_at(NavlibGrid grid, NavlibPoint position);
NAVLIB_API NavlibPoint navlib_centre_of(NavlibGrid grid, NavlibCell cell);
/// A cell's 4 or 6 corners, clockwise on screen.
NAVLIB_API NavlibStatus navlib_outline_of(NavlibGrid grid, NavlibCell cell, NavlibPoint* corners,
                                          int32_t capacity, int32_t* count);
/// The cell one move from a cell of the grid. It may lie outside.
NAVLIB_API NavlibStatus navlib_neighbour(NavlibGrid grid, NavlibCell cell, NavlibDirection direction,
                                         NavlibCell* neighbour);

// These read a map as it is now, from any thread, and never wait. Texts, cells and edges last until the
// map is destroyed, or until a change to their list other than opening or shutting a door. If another thread
// makes that change, they still last until this thread's next call.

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
NAVLIB_API NavlibStatus navlib_map_zone(const NavlibMap* map, int32_t index, NavlibZone* zone);
NAVLIB_API NavlibStatus navlib_map_patrol(const NavlibMap* map, int32_t index, NavlibPatrol* patrol);

/// One property of a marker, a link, a door or a zone. `value` becomes NULL if it has no such key.
NAVLIB_API NavlibStatus navlib_map_property(const NavlibMap* map, NavlibList list, int32_t index,
                                            const char* key, const char** value);
/// All of them, sorted by key.
NAVLIB_API NavlibStatus navlib_map_properties(const NavlibMap* map, NavlibList list, int32_t index,
                                              NavlibProperty* properties, int32_t capacity, int32_t* count);

/// Doors do not count.
NAVLIB_API NavlibStatus navlib_map_has_thin_wall(const NavlibMap* map, NavlibEdge edge, bool* solid);

/// Copies a block of cells that lies inside the grid, row by row.
NAVLIB_API NavlibStatus navlib_map_read_plane(const NavlibMap* map, NavlibPlane plane, NavlibRect area,
                                              uint8_t* values, int32_t capacity);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-use-using, performance-enum-size)
