#pragma once

#include "navlib/c/world.h"

// NOLINTBEGIN(modernize-use-using, performance-enum-size): this is C.
#ifdef __cplusplus
extern "C" {
#endif

/// Gets the share done, 0 to 1, on the calling thread. Returning false cancels the bake.
typedef bool NavlibProgress(void* context, double done);

/// One of navlib's tasks.
typedef void NavlibTask(void* tasks, int32_t index);
/// Your job system. It calls `task(tasks, i)` once for each i below `count`, on any threads and in any order,
/// and returns when all have.
typedef void NavlibRunTasks(void* context, int32_t count, NavlibTask* task, void* tasks);

typedef struct NavlibBakeOptions {
    uint32_t struct_size;
    int32_t threads;        ///< 0: one for each processor; 1: only the caller's.
    uint64_t memory_budget; ///< Bytes for all indexes together. 0 bakes none.
    NavlibProgress* progress;
    void* context;       ///< For `progress`.
    bool expect_updates; ///< Keeps what updates need from the start.
    /// The most work that a small change spends on each index. With 0, only catching up touches them.
    int32_t update_work;
    /// If set, navlib starts no thread. The map keeps it and its context, for sweeping changes.
    NavlibRunTasks* run_tasks;
    void* tasks_context;
} NavlibBakeOptions;

/// The frame of a world that a game makes itself. It starts open, with terrain 0 everywhere.
typedef struct NavlibWorldDef {
    uint32_t struct_size;
    NavlibMetric metric;
    NavlibGrid grid;
    const NavlibTerrain* terrains; ///< By default "Ground", of cost 1.
    const NavlibLayer* layers;
    const NavlibProfile* profiles; ///< By default `navlib_default_profile()`.
    int32_t terrain_count, layer_count, profile_count;
    NavlibPay pay;
    double diagonal; ///< From 1 to 2, for `NAVLIB_METRIC_CUSTOM`.
} NavlibWorldDef;

typedef int32_t NavlibIndexKind;
enum { NAVLIB_INDEX_NONE, NAVLIB_INDEX_REDUCED, NAVLIB_INDEX_FULL };

typedef struct NavlibMemory {
    uint64_t total_bytes; ///< Of the whole map. The rest are one profile's.
    uint64_t graph_bytes;
    uint64_t index_bytes;
    NavlibIndexKind index;
} NavlibMemory;

NAVLIB_API NavlibBakeOptions navlib_default_bake_options(void);
NAVLIB_API NavlibWorldDef navlib_default_world_def(void);

// `options` may be NULL, for the defaults.

NAVLIB_API NavlibStatus navlib_map_load_file(const char* path, const NavlibBakeOptions* options,
                                             NavlibMap** map);
NAVLIB_API NavlibStatus navlib_map_load_memory(const void* bytes, int32_t size,
                                               const NavlibBakeOptions* options, NavlibMap** map);
/// `contents`, which may be NULL, paints the world before the bake.
NAVLIB_API NavlibStatus navlib_map_bake(const NavlibWorldDef* def, const NavlibChanges* contents,
                                        const NavlibBakeOptions* options, NavlibMap** map);
/// Takes NULL too. The map's queries stay usable.
NAVLIB_API void navlib_map_destroy(NavlibMap* map);

/// The map with every change so far, as the bytes of a `.nav` file.
NAVLIB_API NavlibStatus navlib_map_encode(const NavlibMap* map, void* bytes, int32_t capacity, int32_t* size);

/// Bakes the indexes again. Queries and changes go on meanwhile.
NAVLIB_API NavlibStatus navlib_map_rebuild_index(NavlibMap* map, const NavlibBakeOptions* options);

NAVLIB_API NavlibStatus navlib_map_memory(const NavlibMap* map, int32_t profile, NavlibMemory* memory);
/// What the map would take if baked with these options.
NAVLIB_API NavlibStatus navlib_map_estimate_memory(const NavlibMap* map, const NavlibBakeOptions* options,
                                                   int32_t profile, NavlibMemory* memory);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-use-using, performance-enum-size)
