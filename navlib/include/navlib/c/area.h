#pragma once

#include "navlib/c/base.h"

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
} NavlibRangeRequest;

typedef struct NavlibReachedCell {
    NavlibCell cell;
    double cost;
} NavlibReachedCell;

typedef int32_t NavlibFlow;
enum {
    NAVLIB_FLOW_TO_SOURCES,   ///< Each cell's cost to reach a source, and its first step there.
    NAVLIB_FLOW_FROM_SOURCES, ///< The cost to reach each cell from a source, and the step back.
};

typedef struct NavlibFieldRequest {
    uint32_t struct_size;
    NavlibFlow flow;
    double max_cost; ///< Cells that cost more count as unreachable.
    const NavlibCell* sources;
    const NavlibCell* blocked;
    int32_t source_count, blocked_count;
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
