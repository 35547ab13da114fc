#pragma once

#include <stdbool.h>
#include <stdint.h>

#if defined(_WIN32) && defined(NAVLIB_BUILDING_SHARED)
#define NAVLIB_API __declspec(dllexport)
#else
#define NAVLIB_API
#endif

// NOLINTBEGIN(modernize-use-using, performance-enum-size): this is C.
#ifdef __cplusplus
extern "C" {
#endif

/// A baked world. Any number of threads may share one.
typedef struct NavlibMap NavlibMap;
/// Asks one map for one profile, and owns the working memory. One thread uses it at a time.
typedef struct NavlibQuery NavlibQuery;
/// A list of changes, to be made as one. One thread fills it at a time.
typedef struct NavlibChanges NavlibChanges;
/// A sweeping change, made ready while its map goes on. One thread uses it at a time.
typedef struct NavlibPreparedChange NavlibPreparedChange;
/// A cost and a step for each cell. Threads may read it together while none refills it.
typedef struct NavlibField NavlibField;

typedef int32_t NavlibStatus;
enum {
    NAVLIB_OK,
    NAVLIB_ERROR_INVALID_ARGUMENT,
    NAVLIB_ERROR_UNKNOWN_NAME,
    NAVLIB_ERROR_LIMIT_EXCEEDED,
    NAVLIB_ERROR_IO,
    NAVLIB_ERROR_DAMAGED,
    NAVLIB_ERROR_NEWER_VERSION,
    NAVLIB_ERROR_CANCELLED,
    NAVLIB_ERROR_SHORT_BUFFER,  ///< See `navlib_needed_capacity`.
    NAVLIB_ERROR_OUT_OF_MEMORY, ///< Never given where navlib is built without exceptions.
    NAVLIB_ERROR_UNEXPECTED,    ///< The system refused a resource, or a callback threw.
};

/// No heading, link, goal, region, profile or heuristic.
enum { NAVLIB_NONE = -1 };

/// Clockwise as seen on screen. In a mask of directions, bit n stands for direction n.
/// Pointy hexagons have no north and south, and flat ones no east and west.
typedef int32_t NavlibDirection;
enum {
    NAVLIB_EAST,
    NAVLIB_SOUTH_EAST,
    NAVLIB_SOUTH,
    NAVLIB_SOUTH_WEST,
    NAVLIB_WEST,
    NAVLIB_NORTH_WEST,
    NAVLIB_NORTH,
    NAVLIB_NORTH_EAST,
};

/// A column, a row and a floor, each from 0. x grows right and y down.
typedef struct NavlibCell {
    int32_t x, y, floor;
} NavlibCell;

/// One side of a cell, where a thin wall can lie. Either of the two cells that share it may name it.
typedef struct NavlibEdge {
    NavlibCell cell;
    uint8_t side; ///< A direction. Squares have no diagonal sides.
} NavlibEdge;

/// In the game's own units.
typedef struct NavlibPoint {
    double x, y;
} NavlibPoint;

/// A block of cells on one floor.
typedef struct NavlibRect {
    int32_t x, y, width, height, floor;
} NavlibRect;

typedef struct NavlibWaypoint {
    NavlibCell cell;
    int32_t link; ///< The index of the link that leads here, or `NAVLIB_NONE`.
} NavlibWaypoint;

/// How one query sees a door: open for an agent that has its key, or shut for an enemy.
typedef struct NavlibDoorState {
    int32_t door; ///< Its index among the map's doors.
    bool open;
} NavlibDoorState;

/// Such as "0.1.0".
NAVLIB_API const char* navlib_version(void);

/// The cause of this thread's last failure. It lasts until the thread's next failure.
NAVLIB_API const char* navlib_last_error(void);

/// The capacity that would have avoided this thread's last `NAVLIB_ERROR_SHORT_BUFFER`.
NAVLIB_API int32_t navlib_needed_capacity(void);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-use-using, performance-enum-size)
