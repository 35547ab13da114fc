using System;
using System.Runtime.InteropServices;

namespace Navlib
{
    // The functions of navlib_c.h.
    static unsafe partial class Native
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "navlib_c";
#endif
        const CallingConvention Cdecl = CallingConvention.Cdecl;

        public static void Check(NavError status)
        {
            if (status != NavError.None)
                throw new NavException(status, Utf8.Read(navlib_last_error()));
        }

        public static T NotNull<T>(T value, string name) where T : class =>
            value ?? throw new ArgumentNullException(name);

        public static byte Flag(bool value) => value ? (byte)1 : (byte)0;

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr navlib_last_error();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int navlib_needed_capacity();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Options navlib_default_bake_options();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Cell navlib_cell_at(NavGrid grid, WorldPoint position);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern WorldPoint navlib_centre_of(NavGrid grid, Cell cell);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_can_overestimate(
            Heuristic heuristic, Moves moves, Metric metric, out byte can);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_map_load_file(byte[] path, Options* options, out IntPtr map);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_map_load_memory(
            byte[] bytes, int size, Options* options, out IntPtr map);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_map_bake(
            World* def, ChangesHandle changes, Options* options, out IntPtr map);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void navlib_map_destroy(IntPtr map);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_map_encode(MapHandle map, byte* bytes, int capacity, out int size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_map_rebuild_index(MapHandle map, Options* options);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_map_memory(MapHandle map, int profile, out MemoryUse memory);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_map_estimate_memory(
            MapHandle map, Options* options, int profile, out MemoryUse memory);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_map_apply(MapHandle map, ChangesHandle changes);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_map_info(MapHandle map, out MapInfo info);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_map_index_of(
            MapHandle map, NavList list, byte[] name, out int index);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_map_terrain(
            MapHandle map, int index, int profile, out NamedValue terrain);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_map_layer(
            MapHandle map, int index, int profile, out NamedValue layer);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_map_profile(MapHandle map, int index, out Profile profile);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_map_marker(MapHandle map, int index, out Marker marker);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_map_link(MapHandle map, int index, out Link link);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_map_door(MapHandle map, int index, out Door door);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_map_read_plane(
            MapHandle map, int plane, CellRect area, byte* values, int capacity);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_changes_create(out IntPtr changes);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void navlib_changes_destroy(IntPtr changes);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_changes_clear(ChangesHandle changes);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_change_plane(
            ChangesHandle changes, int plane, CellRect area, byte* values, int count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_change_wall(ChangesHandle changes, Cell cell, byte solid);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_change_door(ChangesHandle changes, int door, byte open);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_change_cell_cost(ChangesHandle changes, Cell cell, double cost);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_change_restore_cell_cost(ChangesHandle changes, Cell cell);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_change_layer_weight(
            ChangesHandle changes, int layer, int profile, double weight);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_change_terrain_cost(
            ChangesHandle changes, int terrain, int profile, double cost);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_change_doors(ChangesHandle changes, Door[] doors, int count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_change_links(ChangesHandle changes, Link[] links, int count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_change_markers(ChangesHandle changes, Marker[] markers, int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_query_create(MapHandle map, byte[] profile, out IntPtr query);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void navlib_query_destroy(IntPtr query);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_find_path(QueryHandle query, Request* request, Path* path);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_find_path_between(
            QueryHandle query, Cell start, Cell goal, Path* path);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_begin_path(QueryHandle query, Request* request);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_resume_path(QueryHandle query, ulong maxExpansions, Path* path);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_copy_last_path(QueryHandle query, Path* path);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_expand_path(
            QueryHandle query, Path* path, NavWaypoint* cells, int capacity, int* count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_explain_path(
            QueryHandle query, Path* path, Breakdown* sums, StepCost* steps, int capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_find_cost(
            QueryHandle query, Cell start, Cell goal, out double cost);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_find_costs(
            QueryHandle query, Cell* starts, int startCount, Cell* goals, int goalCount, double* costs, int capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_is_reachable(
            QueryHandle query, Cell start, Cell goal, out byte reachable);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_has_line_of_sight(
            QueryHandle query, Cell from, Cell to, out byte clear);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_nearest_open(
            QueryHandle query, Cell cell, double maxDistance, out byte found, out Cell nearest);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_inspect(
            QueryHandle query, CellRect area, CellInfo* cells, int capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_find_range(
            QueryHandle query, RangeRequest* request, ReachedCell* cells, int capacity, int* count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_field_create(out IntPtr field);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void navlib_field_destroy(IntPtr field);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_find_field(
            QueryHandle query, FieldRequest* request, FieldHandle field);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_field_cost(FieldHandle field, Cell cell, out double cost);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_field_next(
            FieldHandle field, Cell cell, out byte found, out NavWaypoint next);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NavError navlib_field_copy(
            FieldHandle field, float* costs, byte* steps, int capacity);
    }
}
