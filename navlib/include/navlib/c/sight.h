#pragma once

#include "navlib/c/base.h"

// NOLINTBEGIN(modernize-use-using, performance-enum-size): this is C.
#ifdef __cplusplus
extern "C" {
#endif

/// Where a ray was stopped.
typedef struct NavlibRayHit {
    NavlibCell cell;      ///< The wall, or the cell behind a thin wall or the grid's edge.
    NavlibDirection side; ///< The side of that cell which the ray met.
    NavlibPoint point;
    double fraction;   ///< How far along the ray that is, from 0 to 1.
    bool is_thin_wall; ///< Or a shut door that lies on the edge.
} NavlibRayHit;

/// Sight runs from centre to centre on one floor. Walls, thin walls and shut doors stop it, for any profile.
NAVLIB_API NavlibStatus navlib_can_see(NavlibQuery* query, NavlibCell from, NavlibCell to, bool* sees);
/// The cells in sight within the radius, and the walls that bound them, in row order.
NAVLIB_API NavlibStatus navlib_find_view(NavlibQuery* query, NavlibCell viewer, double radius,
                                         NavlibCell* cells, int32_t capacity, int32_t* count);
/// Where a line first meets what stops sight, or the grid's edge. `hit` is written only if one is `found`.
NAVLIB_API NavlibStatus navlib_cast_ray(NavlibQuery* query, NavlibPoint from, NavlibPoint to, int32_t floor,
                                        bool* found, NavlibRayHit* hit);
/// Where a disc ends that moves towards a position, and slides along the cells where the agent does not fit.
NAVLIB_API NavlibStatus navlib_slide(NavlibQuery* query, NavlibPoint from, NavlibPoint to, double radius,
                                     int32_t floor, NavlibPoint* end);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-use-using, performance-enum-size)
