#pragma once

#include "navlib/c/path.h"

// NOLINTBEGIN(modernize-use-using, performance-enum-size): this is C.
#ifdef __cplusplus
extern "C" {
#endif

/// A path that one unit keeps while it walks. One thread uses it at a time. Give it queries of one map and
/// one profile; any of them will do. A call that takes a query may end its sliced search.
typedef struct NavlibFollower NavlibFollower;

typedef struct NavlibFollowerState {
    NavlibCell position;
    /// The cell after the unit's or, on a smoothed path, the next corner. Without one, the unit's own cell.
    NavlibWaypoint next;
    NavlibPathStatus status; ///< Of the last search, like the next two.
    int32_t goal;
    double cost;
    bool has_next; ///< False at the end, and off the path.
    bool has_arrived;
} NavlibFollowerState;

NAVLIB_API NavlibStatus navlib_follower_create(NavlibFollower** follower);
/// Takes NULL too.
NAVLIB_API void navlib_follower_destroy(NavlibFollower* follower);

/// Finds a path, and puts the unit at its start. For repairs it keeps a copy of the request, without its
/// starts, blocked cells and listener. It keeps `is_goal` and `context` too.
NAVLIB_API NavlibStatus navlib_follower_follow(NavlibFollower* follower, NavlibQuery* query,
                                               const NavlibPathRequest* request, NavlibPathStatus* status);

/// Tells it where the unit is now. A cell that is not on the way ahead makes the path need a repair.
NAVLIB_API NavlibStatus navlib_follower_move_to(NavlibFollower* follower, NavlibCell cell);
/// Replaces the request's door states, as when the unit finds a key.
NAVLIB_API NavlibStatus navlib_follower_set_doors(NavlibFollower* follower, const NavlibDoorState* doors,
                                                  int32_t count);

NAVLIB_API NavlibStatus navlib_follower_state(const NavlibFollower* follower, NavlibFollowerState* state);
/// The path's points that are still to come.
NAVLIB_API NavlibStatus navlib_follower_ahead(const NavlibFollower* follower, NavlibWaypoint* points,
                                              int32_t capacity, int32_t* count);

/// Whether the rest can still be walked. Without blocked cells, it looks only where the map has changed.
NAVLIB_API NavlibStatus navlib_follower_is_clear(NavlibFollower* follower, NavlibQuery* query,
                                                 const NavlibCell* blocked, int32_t blocked_count,
                                                 bool* clear);
/// Keeps a clear path that reaches its goal, and otherwise finds the cheapest from where the unit is.
NAVLIB_API NavlibStatus navlib_follower_repair(NavlibFollower* follower, NavlibQuery* query,
                                               const NavlibCell* blocked, int32_t blocked_count,
                                               NavlibPathStatus* status);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-use-using, performance-enum-size)
