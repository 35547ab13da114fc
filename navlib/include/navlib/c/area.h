#pragma once

#include "navlib/c/path.h"

// NOLINTBEGIN(modernize-use-using, performance-enum-size): this is C.
#ifdef __cplusplus
extern "C" {
#endif

typedef struct NavlibRangeRequest {
    uint32_t struct_size;
    NavlibDirection start_heading; ///< Or `NAVLIB_NONE`.
    NavlibCell start;
    double budget; ///< Inclusive. Turns count.
    const NavlibCell* blocked;
    int32_t blocked_count;
    int32_t ally_count;
    const NavlibCell* allies;     ///< They may be passed but not stopped on, even if they are `blocked` too.
    const NavlibDoorState* doors; ///< As for a path.
    int32_t door_count;
    bool cuts_past_blocked; ///< Likewise.
} NavlibRangeRequest;

typedef struct NavlibReachedCell {
    NavlibCell cell;
    double cost;
} NavlibReachedCell;

typedef int32_t NavlibFlow;
enum {
    NAVLIB_FLOW_TO_SOURCES,   ///< Each cell's cost to reach a source, and its first step there.
    NAVLIB_FLOW_FROM_SOURCES, ///< The cost to reach each cell from a source, and the step back.
    NAVLIB_FLOW_FLEE,         ///< The sources are threats. Steps lead to safety, and lower costs are safer.
};

typedef struct NavlibFieldRequest {
    uint32_t struct_size;
    NavlibFlow flow;
    double max_cost; ///< Cells that cost more count as unreachable.
    const NavlibCell* sources;
    const NavlibCell* blocked; ///< Such as all units. Each still gets a cost and a first step of its own.
    int32_t source_count, blocked_count;
    const double* source_costs;   ///< NULL, or the cost that each source starts with. It may be negative.
    double flee_weight;           ///< How much walking one more unit of distance from the threats is worth.
    const NavlibDoorState* doors; ///< As for a path.
    int32_t door_count;
    bool cuts_past_blocked; ///< Likewise.
    bool repair;            ///< Mends this query's last answer in the field, after changes.
} NavlibFieldRequest;

/// A field's steps besides the eight directions.
enum {
    NAVLIB_STEP_NONE = 8, ///< A source, or unreachable.
    NAVLIB_STEP_BY_LINK,  ///< `navlib_field_next` says where to.
};

NAVLIB_API NavlibRangeRequest navlib_default_range_request(void);
NAVLIB_API NavlibFieldRequest navlib_default_field_request(void);

/// Every cell that the budget reaches, cheapest first.
NAVLIB_API NavlibStatus navlib_find_range(NavlibQuery* query, const NavlibRangeRequest* request,
                                          NavlibReachedCell* cells, int32_t capacity, int32_t* count);

/// The way to a cell of the query's last range, with no search. Any other cell is `NAVLIB_PATH_UNREACHABLE`.
NAVLIB_API NavlibStatus navlib_path_in_range(NavlibQuery* query, NavlibCell cell, NavlibPath* path);
/// One of the cells that the start reaches within `max_cost`, which may be `INFINITY`. Each is as likely, and
/// the seed decides. `cell` is written only if one is `found`.
NAVLIB_API NavlibStatus navlib_random_reachable(NavlibQuery* query, NavlibCell start, uint64_t seed,
                                                double max_cost, bool* found, NavlibCell* cell);

/// Whether new walls would leave a start that can reach a goal with no way to any. The map does not change.
NAVLIB_API NavlibStatus navlib_would_cut_off(NavlibQuery* query, const NavlibCell* starts,
                                             int32_t start_count, const NavlibCell* goals, int32_t goal_count,
                                             const NavlibCell* walls, int32_t wall_count, bool* cuts);
/// The cells, other than starts and goals, where one wall would do that. In row order.
NAVLIB_API NavlibStatus navlib_find_must_pass(NavlibQuery* query, const NavlibCell* starts,
                                              int32_t start_count, const NavlibCell* goals,
                                              int32_t goal_count, NavlibCell* cells, int32_t capacity,
                                              int32_t* count);

NAVLIB_API NavlibStatus navlib_field_create(NavlibField** field);
/// Takes NULL too.
NAVLIB_API void navlib_field_destroy(NavlibField* field);

/// Refills the field, in the memory that it has. Fields leave turn costs out.
NAVLIB_API NavlibStatus navlib_find_field(NavlibQuery* query, const NavlibFieldRequest* request,
                                          NavlibField* field);

/// Infinite if unreachable or outside the grid.
NAVLIB_API NavlibStatus navlib_field_cost(const NavlibField* field, NavlibCell cell, double* cost);
/// The next cell on the way to a source. `next` is written only if one is `found`.
NAVLIB_API NavlibStatus navlib_field_next(const NavlibField* field, NavlibCell cell, bool* found,
                                          NavlibWaypoint* next);
/// The whole field, row by row and floor after floor. Either buffer may be NULL.
NAVLIB_API NavlibStatus navlib_field_copy(const NavlibField* field, float* costs, uint8_t* steps,
                                          int32_t capacity);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-use-using, performance-enum-size)
