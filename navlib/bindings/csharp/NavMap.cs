using System;
using System.Collections.Concurrent;
using static Navlib.Native;

namespace Navlib
{
    /// <summary>A baked world. Threads share one map, and each asks it through a NavQuery of its own.</summary>
    public sealed unsafe partial class NavMap : IDisposable
    {
        internal readonly MapHandle Handle;
        // C may call any that it has been given, for as long as the map lives.
        readonly ConcurrentQueue<TaskRunner> runners = new ConcurrentQueue<TaskRunner>();

        delegate NavError BakeCall(Options* options);
        delegate NavError CreateCall(Options* options, out IntPtr map);

        NavMap(BakeOptions options, CreateCall create)
        {
            IntPtr created = IntPtr.Zero;
            Keep(WithOptions(options, given => create(given, out created)));
            Handle = NavHandle.Own(new MapHandle(), NavError.None, created);
            Grid = Info.Grid;
        }

        public static NavMap Load(string path, BakeOptions options = null) =>
            new NavMap(options, (Options* given, out IntPtr map) =>
                navlib_map_load_file(Utf8.Write(NotNull(path, nameof(path))), given, out map));

        /// <summary>From the bytes of a .nav file, such as a TextAsset's.</summary>
        public static NavMap Load(byte[] bytes, BakeOptions options = null) =>
            new NavMap(options, (Options* given, out IntPtr map) =>
            {
                fixed (byte* file = NotNull(bytes, nameof(bytes)))
                    return navlib_map_load_memory((IntPtr)file, bytes.Length, given, out map);
            });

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
        public void Dispose() => Handle.Dispose();

        public NavGrid Grid { get; }

        /// <summary>Makes all the changes or, on an error, none. It waits for no query, and the next one sees them.</summary>
        public void Apply(NavChanges changes)
        {
            using (new Callbacks().Enter())
                Check(navlib_map_apply(Handle, NotNull(changes, nameof(changes)).Handle));
            GC.KeepAlive(runners);
        }

        /// <summary>Checks and copies the changes, and does no other work. The map stays as it is.</summary>
        public NavPreparedChange Prepare(NavChanges changes)
        {
            NavError status = navlib_map_prepare(Handle, NotNull(changes, nameof(changes)).Handle, out IntPtr created);
            return new NavPreparedChange(NavHandle.Own(new PreparedChangeHandle(), status, created));
        }

        /// <summary>Does the work that is left, and applies the changes. That uses them up, even on an error.</summary>
        public void Publish(NavPreparedChange change) =>
            Check(navlib_map_publish(Handle, NotNull(change, nameof(change)).Handle));

        /// <summary>Spends about so much work, roughly in microseconds, on the indexes. True once they are current.</summary>
        public bool CatchUp(int work = DefaultWork)
        {
            byte caughtUp;
            Check(navlib_map_catch_up(Handle, work, &caughtUp));
            return caughtUp != 0;
        }

        /// <summary>Bakes the indexes again. Queries and changes go on meanwhile.</summary>
        public void RebuildIndex(BakeOptions options = null) =>
            Keep(WithOptions(options, given => navlib_map_rebuild_index(Handle, given)));

        public MemoryUse Memory(int profile = 0)
        {
            MemoryUse memory;
            Check(navlib_map_memory(Handle, profile, &memory));
            return memory;
        }

        /// <summary>What the map would take if baked with these options.</summary>
        public MemoryUse EstimateMemory(BakeOptions options, int profile = 0)
        {
            MemoryUse memory;
            MemoryUse* place = &memory;
            WithOptions(options, given => navlib_map_estimate_memory(Handle, given, profile, place));
            return *place;
        }

        /// <summary>The map with every change so far, as the bytes of a .nav file.</summary>
        public byte[] Encode()
        {
            var file = new NavResults<byte>();
            while (true)
            {
                fixed (byte* bytes = file.Items)
                {
                    int size;
                    if (file.GrewAfter(navlib_map_encode(Handle, (IntPtr)bytes, file.Items.Length, &size)))
                        continue;
                    Array.Resize(ref file.Items, size);
                    return file.Items;
                }
            }
        }

        /// <summary>Whether the heuristic can miss the best path on squares. It does not take Metric.Custom.</summary>
        public static bool CanOverestimate(Heuristic heuristic, Moves moves, Metric metric)
        {
            byte can;
            Check(navlib_can_overestimate(heuristic, moves, metric, &can));
            return can != 0;
        }

        void Keep(TaskRunner runner)
        {
            if (runner != null)
                runners.Enqueue(runner);
        }

        /// <summary>Returns the task runner that C was given, if any.</summary>
        static TaskRunner WithOptions(BakeOptions options, BakeCall call)
        {
            options = options ?? new BakeOptions();
            TaskRunner runner = options.RunTasks == null ? null : new TaskRunner(options.RunTasks);
            var given = new Options
            {
                StructSize = (uint)sizeof(Options), Threads = options.Threads, MemoryBudget = options.MemoryBudget,
                ExpectUpdates = options.ExpectUpdates, UpdateWork = options.UpdateWork,
                Progress = options.Progress == null && runner == null ? IntPtr.Zero : Callbacks.ProgressPointer,
                RunTasks = runner == null ? IntPtr.Zero : TaskRunner.Pointer,
                TasksContext = runner?.Context ?? IntPtr.Zero,
            };
            using (new Callbacks { Progress = options.Progress }.Enter())
                Check(call(&given));
            GC.KeepAlive(runner);
            return runner;
        }

        static World Pinned(WorldDef def, Pins pins) => new World
        {
            StructSize = (uint)sizeof(World), Grid = def.Grid, Metric = def.Metric, Diagonal = def.Diagonal, Pay = def.Pay,
            Terrains = (Terrain*)pins.Each(def.Terrains, (t, _) => new Terrain { Name = pins.Text(t.Name), Cost = t.Cost }),
            Layers = (Layer*)pins.Each(def.Layers, (l, _) => new Layer { Name = pins.Text(l.Name), Weight = l.Weight }),
            Profiles = (Profile*)pins.Each(def.Profiles, (p, _) => new Profile
            {
                Name = pins.Text(p.Name), Size = p.Size, Moves = p.Moves, Corners = p.Corners, TurnCost = p.TurnCost,
                WallCost = p.WallCost, WallRange = p.WallRange,
            }),
            TerrainCount = def.Terrains.Count, LayerCount = def.Layers.Count, ProfileCount = def.Profiles.Count,
        };
    }
}
