#pragma once

#include "navlib/c/path.h"

// NOLINTBEGIN(modernize-use-using, performance-enum-size): this is C.
#ifdef __cplusplus
extern "C" {
#endif

// Many answers from one call, for languages in which each call is slow.

typedef struct NavlibPathSummary {
    NavlibPathStatus status;
    int32_t first_point, point_count; ///< Among those that `navlib_copy_last_paths` gives.
    double cost;                      ///< Infinite if it has no points.
} NavlibPathSummary;

/// A path from each start to its own goal, under a request that has neither. A single start or goal serves
/// for all. Each path is of the map as it is when its turn comes.
NAVLIB_API NavlibStatus navlib_find_paths(NavlibQuery* query, const NavlibPathRequest* request,
                                          const NavlibCell* starts, int32_t start_count,
                                          const NavlibCell* goals, int32_t goal_count,
                                          NavlibPathSummary* paths, int32_t capacity);
/// The points of those paths, one path after another.
NAVLIB_API NavlibStatus navlib_copy_last_paths(NavlibQuery* query, NavlibWaypoint* points, int32_t capacity);

NAVLIB_API NavlibStatus navlib_cells_at(NavlibGrid grid, const NavlibPoint* positions, int32_t count,
                                        NavlibCell* cells, int32_t capacity);
NAVLIB_API NavlibStatus navlib_centres_of(NavlibGrid grid, const NavlibCell* cells, int32_t count,
                                          NavlibPoint* centres, int32_t capacity);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-use-using, performance-enum-size)
