#pragma once

#include "navlib/c/base.h"

// NOLINTBEGIN(modernize-use-using, performance-enum-size): this is C.
#ifdef __cplusplus
extern "C" {
#endif

/// What the bake knows of one cell, for the query's profile.
typedef struct NavlibCellInfo {
    double cost;             ///< Infinite for a wall, a shut door or impassable terrain.
    int32_t clearance;       ///< The largest size that fits with its top left (hexagons: centre) here, to 32.
    int32_t region;          ///< Equal for cells joined in either direction; `NAVLIB_NONE` unless it fits.
    int32_t separator_depth; ///< Of the index's separator that holds it, or `NAVLIB_NONE`.
    uint8_t moves;           ///< The mask of directions that leave it.
    bool fits;               ///< The agent can stand here.
} NavlibCellInfo;

/// For the profile of this name or, given NULL, the first. It keeps the map's data alive.
/// Once its working memory has grown, a call on it allocates nothing.
NAVLIB_API NavlibStatus navlib_query_create(const NavlibMap* map, const char* profile, NavlibQuery** query);
/// Takes NULL too.
NAVLIB_API void navlib_query_destroy(NavlibQuery* query);

/// The cheapest path's cost, infinite if there is none. Quicker than the path.
NAVLIB_API NavlibStatus navlib_find_cost(NavlibQuery* query, NavlibCell start, NavlibCell goal, double* cost);
/// A row of `goal_count` costs for each start.
NAVLIB_API NavlibStatus navlib_find_costs(NavlibQuery* query, const NavlibCell* starts, int32_t start_count,
                                          const NavlibCell* goals, int32_t goal_count, double* costs,
                                          int32_t capacity);
NAVLIB_API NavlibStatus navlib_is_reachable(NavlibQuery* query, NavlibCell start, NavlibCell goal,
                                            bool* reachable);
NAVLIB_API NavlibStatus navlib_has_line_of_sight(NavlibQuery* query, NavlibCell from, NavlibCell to,
                                                 bool* clear);

/// The nearest cell on that floor where the agent fits, within `max_distance` cells, which may be
/// `INFINITY`. `nearest` is written only if one is `found`.
NAVLIB_API NavlibStatus navlib_nearest_open(NavlibQuery* query, NavlibCell cell, double max_distance,
                                            bool* found, NavlibCell* nearest);

/// Row by row. A cell outside the grid reads as a wall.
NAVLIB_API NavlibStatus navlib_inspect(NavlibQuery* query, NavlibRect area, NavlibCellInfo* cells,
                                       int32_t capacity);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-use-using, performance-enum-size)
