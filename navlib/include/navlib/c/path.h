#pragma once

#include "navlib/c/world.h"

// NOLINTBEGIN(modernize-use-using, performance-enum-size): this is C.
#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t NavlibPathStatus;
enum {
    NAVLIB_PATH_FOUND,
    NAVLIB_PATH_PARTIAL, ///< No goal can be reached. The path ends at the reachable cell nearest to one.
    NAVLIB_PATH_UNREACHABLE,
    NAVLIB_PATH_START_BLOCKED,
    NAVLIB_PATH_GOAL_BLOCKED,
    NAVLIB_PATH_OUT_OF_BOUNDS,
    NAVLIB_PATH_IN_PROGRESS,   ///< A sliced search used its budget. Resume it.
    NAVLIB_PATH_WORLD_CHANGED, ///< Never given: a sliced search finishes on the map as it was at its start.
    NAVLIB_PATH_TOO_FAR,       ///< No path costs `max_cost` or less.
};

/// Which member of the request holds the goal. Of many goals, the cheapest to reach wins.
typedef int32_t NavlibGoalKind;
enum { NAVLIB_GOAL_CELL, NAVLIB_GOAL_LIST, NAVLIB_GOAL_TAG, NAVLIB_GOAL_PREDICATE, NAVLIB_GOAL_ZONE };

typedef int32_t NavlibEngine;
enum { NAVLIB_ENGINE_AUTO, NAVLIB_ENGINE_ASTAR };

typedef int32_t NavlibStrategy;
enum {
    NAVLIB_STRATEGY_ASTAR,
    NAVLIB_STRATEGY_DIJKSTRA,
    NAVLIB_STRATEGY_GREEDY,
    NAVLIB_STRATEGY_WEIGHTED,
    NAVLIB_STRATEGY_RANDOM,
};

typedef int32_t NavlibHeuristic;
enum {
    NAVLIB_HEURISTIC_OCTILE,
    NAVLIB_HEURISTIC_MANHATTAN,
    NAVLIB_HEURISTIC_EUCLIDEAN,
    NAVLIB_HEURISTIC_CHEBYSHEV,
    NAVLIB_HEURISTIC_ZERO,
};

// These run inside a search, on the calling thread.
typedef bool NavlibIsGoal(void* context, NavlibCell cell);
typedef void NavlibOpened(void* context, NavlibCell cell, NavlibCell parent, double g, double h);
typedef void NavlibExpanded(void* context, NavlibCell cell, double g);

typedef struct NavlibPathRequest {
    uint32_t struct_size;
    NavlibGoalKind goal_kind;
    NavlibCell start;
    NavlibCell goal;           ///< For `NAVLIB_GOAL_CELL`, the default.
    const NavlibCell* goals;   ///< For `NAVLIB_GOAL_LIST`.
    const char* goal_tag;      ///< For `NAVLIB_GOAL_TAG`.
    NavlibIsGoal* is_goal;     ///< For `NAVLIB_GOAL_PREDICATE`.
    const NavlibCell* blocked; ///< Walls for this query alone, but for those under the agent's start.
    int32_t goal_count, blocked_count;
    double radius;                               ///< Any cell this near a goal will do.
    NavlibDirection start_heading, goal_heading; ///< Or `NAVLIB_NONE`.
    bool allow_partial;
    bool smooth;

    NavlibEngine engine;
    NavlibStrategy strategy;
    NavlibHeuristic heuristic; ///< `NAVLIB_NONE`: the best that cannot overestimate.
    double weight;             ///< For `NAVLIB_STRATEGY_WEIGHTED`.
    uint64_t seed;             ///< For `NAVLIB_STRATEGY_RANDOM`.
    NavlibOpened* opened;
    NavlibExpanded* expanded;
    void* context; ///< For all three callbacks. A sliced search keeps them, and it, until it ends.

    const char* goal_zone; ///< For `NAVLIB_GOAL_ZONE`: the name of a zone, or the tag of several.
    /// NULL, or one for each of `goals`. Each is added to its path's cost only to choose among them.
    const double* goal_costs;
    const NavlibCell* starts; ///< If there are any, they replace `start`, and the path leaves from the best.
    const NavlibDoorState* doors; ///< Doors that count as open or shut for this query alone.
    int32_t start_count, door_count;
    double max_cost;          ///< Inclusive, and before smoothing. By default `INFINITY`.
    double min_radius;        ///< The path ends no nearer to its goal than this. At most `radius`.
    bool in_sight;            ///< It ends where it can see its goal.
    bool cuts_past_blocked;   ///< A blocked cell bars no diagonal move beside it.
    bool allow_blocked_start; ///< An agent that was built over starts from the nearest cell where it fits.
} NavlibPathRequest;

/// You set the first two members, and a search fills the rest.
typedef struct NavlibPath {
    NavlibWaypoint* points; ///< The start, each turning point and the end.
    int32_t capacity;
    int32_t count; ///< 0 unless the path is found or partial.
    NavlibPathStatus status;
    int32_t goal; ///< Its index in the request's list or else among the markers or the zones.
    double cost;
    uint64_t expansions;
    NavlibDirection start_heading, goal_heading;
    bool optimal; ///< False when the request chose a strategy or heuristic that may miss the optimum.
    bool smoothed;
    bool used_index;
    bool current;  ///< False if the map has changed since a sliced search began.
    int32_t start; ///< Its index in the request's `starts`, if that has any.
} NavlibPath;

typedef struct NavlibStepCost {
    NavlibWaypoint to;
    double cost;
} NavlibStepCost;

enum { NAVLIB_MAX_TERRAINS = 255, NAVLIB_MAX_LAYERS = 32 };

/// A path's cost by source. The parts add up to `total`, and unused places hold 0.
typedef struct NavlibBreakdown {
    double total;
    double distance;    ///< What the way would cost if every cell cost 1.
    double adjustments; ///< From the 0.01 floor and from fixed cell costs.
    double turns;
    double links;
    double near_walls;                    ///< From the profile's `wall_cost`.
    double terrains[NAVLIB_MAX_TERRAINS]; ///< Each one's cost above 1.
    double layers[NAVLIB_MAX_LAYERS];
    double exposure[NAVLIB_MAX_LAYERS]; ///< Not a cost: the path's length weighted by value / 255.
    int32_t step_count;
} NavlibBreakdown;

NAVLIB_API NavlibPathRequest navlib_default_path_request(void);

/// "found", "start-blocked" and so on; "unknown" for any other number.
NAVLIB_API const char* navlib_path_status_name(NavlibPathStatus status);

/// Whether the heuristic can miss the best path on squares. It does not take `NAVLIB_METRIC_CUSTOM`.
NAVLIB_API NavlibStatus navlib_can_overestimate(NavlibHeuristic heuristic, NavlibMoves moves,
                                                NavlibMetric metric, bool* can);

/// "No path" is `NAVLIB_OK`: look at `path->status`.
NAVLIB_API NavlibStatus navlib_find_path(NavlibQuery* query, const NavlibPathRequest* request,
                                         NavlibPath* path);
NAVLIB_API NavlibStatus navlib_find_path_between(NavlibQuery* query, NavlibCell start, NavlibCell goal,
                                                 NavlibPath* path);

/// Starts a search to be run in slices. Any `navlib_find_...` or `navlib_is_reachable` on this
/// query ends it.
NAVLIB_API NavlibStatus navlib_begin_path(NavlibQuery* query, const NavlibPathRequest* request);
NAVLIB_API NavlibStatus navlib_resume_path(NavlibQuery* query, uint64_t max_expansions, NavlibPath* path);

/// The query's last answer again, with no search: for a path that did not fit its buffer.
NAVLIB_API NavlibStatus navlib_copy_last_path(NavlibQuery* query, NavlibPath* path);

/// Every cell of the path. A smoothed segment at any other angle adds only its end.
NAVLIB_API NavlibStatus navlib_expand_path(NavlibQuery* query, const NavlibPath* path, NavlibWaypoint* cells,
                                           int32_t capacity, int32_t* count);

/// The path's cost on today's map. An error if it can no longer be walked. `steps` may be NULL.
NAVLIB_API NavlibStatus navlib_explain_path(NavlibQuery* query, const NavlibPath* path,
                                            NavlibBreakdown* breakdown, NavlibStepCost* steps,
                                            int32_t capacity);
/// The same for a path whose request had `doors`. It ends a sliced search.
NAVLIB_API NavlibStatus navlib_explain_path_with_doors(NavlibQuery* query, const NavlibPath* path,
                                                       const NavlibDoorState* doors, int32_t door_count,
                                                       NavlibBreakdown* breakdown, NavlibStepCost* steps,
                                                       int32_t capacity);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-use-using, performance-enum-size)
