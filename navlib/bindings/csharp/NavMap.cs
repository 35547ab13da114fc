using System;
using static Navlib.Native;

namespace Navlib
{
    /// <summary>A baked world. Threads share one map, and each asks it through a NavQuery of its own.</summary>
    public sealed unsafe partial class NavMap : IDisposable
    {
        internal readonly MapHandle Handle;
        // Keeps Apply and Dispose from freeing a name while it is being read.
        readonly object reading = new object();

        delegate NavError BakeCall(Options* options);
        delegate NavError CreateCall(Options* options, out IntPtr map);

        NavMap(BakeOptions options, CreateCall create)
        {
            IntPtr created = IntPtr.Zero;
            WithOptions(options, given => create(given, out created));
            Handle = NavHandle.Own(new MapHandle(), NavError.None, created);
            Grid = Info.Grid;
        }

        public static NavMap Load(string path, BakeOptions options = null) =>
            new NavMap(options, (Options* given, out IntPtr map) =>
                navlib_map_load_file(Utf8.Write(NotNull(path, nameof(path))), given, out map));

        /// <summary>From the bytes of a .nav file, such as a TextAsset's.</summary>
        public static NavMap Load(byte[] bytes, BakeOptions options = null) =>
            new NavMap(options, (Options* given, out IntPtr map) =>
                navlib_map_load_memory(NotNull(bytes, nameof(bytes)), bytes.Length, given, out map));

        /// <summary>Makes a world at run time. The contents paint it before the bake.</summary>
        public static NavMap Bake(WorldDef def, NavChanges contents = null, BakeOptions options = null) =>
            new NavMap(options, (Options* given, out IntPtr map) =>
            {
                using (var pins = new Pins())
                using (var nothing = new NavChanges())
                {
                    World world = Pinned(NotNull(def, nameof(def)), pins);
                    return navlib_map_bake(&world, (contents ?? nothing).Handle, given, out map);
                }
            });

        /// <summary>The map's queries stay usable.</summary>
        public void Dispose()
        {
            lock (Reading)
                Handle.Dispose();
        }

        public NavGrid Grid { get; }

        /// <summary>Makes all the changes or, on an error, none. It waits for running queries.</summary>
        public void Apply(NavChanges changes)
        {
            lock (Reading)
                Check(navlib_map_apply(Handle, NotNull(changes, nameof(changes)).Handle));
        }

        /// <summary>Bakes the indexes again. Queries go on meanwhile.</summary>
        public void RebuildIndex(BakeOptions options = null) =>
            WithOptions(options, given => navlib_map_rebuild_index(Handle, given));

        public MemoryUse Memory(int profile = 0)
        {
            Check(navlib_map_memory(Handle, profile, out MemoryUse memory));
            return memory;
        }

        /// <summary>What the map would take if baked with these options.</summary>
        public MemoryUse EstimateMemory(BakeOptions options, int profile = 0)
        {
            var memory = new MemoryUse();
            WithOptions(options, given => navlib_map_estimate_memory(Handle, given, profile, out memory));
            return memory;
        }

        /// <summary>The map with every change so far, as the bytes of a .nav file.</summary>
        public byte[] Encode()
        {
            var file = new NavResults<byte>();
            while (true)
            {
                fixed (byte* bytes = file.Items)
                {
                    if (file.GrewAfter(navlib_map_encode(Handle, bytes, file.Items.Length, out int size)))
                        continue;
                    Array.Resize(ref file.Items, size);
                    return file.Items;
                }
            }
        }

        /// <summary>Whether the heuristic can miss the best path under these rules.</summary>
        public static bool CanOverestimate(Heuristic heuristic, Moves moves, Metric metric)
        {
            Check(navlib_can_overestimate(heuristic, moves, metric, out byte can));
            return can != 0;
        }

        // A callback that waited for this lock could deadlock with an Apply that waits for its search.
        object Reading => Callbacks.Running ? throw Callbacks.Reentered() : reading;

        static void WithOptions(BakeOptions options, BakeCall call)
        {
            options = options ?? new BakeOptions();
            var given = new Options
            {
                StructSize = sizeof(Options),
                Threads = options.Threads,
                MemoryBudget = options.MemoryBudget,
                Progress = options.Progress == null ? IntPtr.Zero : Callbacks.ProgressPointer,
                ExpectUpdates = Flag(options.ExpectUpdates),
            };
            using (new Callbacks { Progress = options.Progress }.Enter())
                Check(call(&given));
        }

        static World Pinned(WorldDef def, Pins pins) => new World
        {
            StructSize = sizeof(World),
            Metric = def.Metric,
            Grid = def.Grid,
            Terrains = pins.Array(def.Terrains.ConvertAll(
                t => new NamedValue { Name = pins.Text(t.Name), Value = t.Cost }).ToArray()),
            Layers = pins.Array(def.Layers.ConvertAll(
                l => new NamedValue { Name = pins.Text(l.Name), Value = l.Weight }).ToArray()),
            Profiles = pins.Array(def.Profiles.ConvertAll(p => new Profile
            {
                Name = pins.Text(p.Name), Size = p.Size, Moves = p.Moves, Corners = p.Corners, TurnCost = p.TurnCost,
            }).ToArray()),
            TerrainCount = def.Terrains.Count,
            LayerCount = def.Layers.Count,
            ProfileCount = def.Profiles.Count,
        };
    }
}
