using System;
using System.Collections.Generic;

namespace Navlib
{
    public sealed class NavTerrain
    {
        public string Name = "Ground";
        public double Cost = 1;
    }

    public sealed class NavLayer
    {
        public string Name = "";
        public double Weight = 1;
    }

    public sealed class NavProfile
    {
        public string Name = "Default";
        public int Size = 1;
        public Moves Moves = Moves.Eight;
        public Corners Corners = Corners.Never;
        /// <summary>Per 90 degrees.</summary>
        public double TurnCost;
        /// <summary>Added to a cell's cost beside a wall. It falls to nothing at a gap of WallRange cells.</summary>
        public double WallCost;
        public int WallRange = 1;
    }

    /// <summary>A marker, a link, a door or a zone.</summary>
    public abstract class NavObject
    {
        /// <summary>A designer's own keys and values, which navlib only carries.</summary>
        public Dictionary<string, string> Properties = new Dictionary<string, string>();
    }

    public sealed class NavMarker : NavObject
    {
        public string Name = "", Tag = "";
        public Cell Cell;
    }

    public sealed class NavLink : NavObject
    {
        public string Name = "";
        public Cell From, To;
        public double Cost = 1;
        /// <summary>Bit n: profile n may use it.</summary>
        public uint Profiles = uint.MaxValue;
    }

    /// <summary>While it is shut, its cells are walls and its edges are thin walls.</summary>
    public sealed class NavDoor : NavObject
    {
        public string Name = "";
        public Cell[] Cells = Array.Empty<Cell>();
        public NavEdge[] Edges = Array.Empty<NavEdge>();
        public bool Open = true;
        /// <summary>Bit n: profile n may pass it. For the others it is always shut, even with a key.</summary>
        public uint Profiles = uint.MaxValue;
    }

    /// <summary>A set of cells, such as a room or a camp. Zones may overlap, and may hold walls.</summary>
    public sealed class NavZone : NavObject
    {
        public string Name = "", Tag = "";
        public Cell[] Cells = Array.Empty<Cell>();
    }

    /// <summary>A route through waypoints. Each leg is the cheapest path from one to the next.</summary>
    public sealed class NavPatrol
    {
        public string Name = "";
        public Cell[] Waypoints = Array.Empty<Cell>();
        /// <summary>A last leg leads back to the first waypoint.</summary>
        public bool Looped;
    }

    /// <summary>The frame of a world that a game makes itself. It starts open, with terrain 0 everywhere.</summary>
    public sealed class WorldDef
    {
        public NavGrid Grid;
        public Metric Metric;
        /// <summary>From 1 to 2, for Metric.Custom.</summary>
        public double Diagonal = Math.Sqrt(2);
        public Pay Pay;
        public List<NavTerrain> Terrains = new List<NavTerrain> { new NavTerrain() };
        public List<NavLayer> Layers = new List<NavLayer>();
        public List<NavProfile> Profiles = new List<NavProfile> { new NavProfile() };
    }

    public sealed class BakeOptions
    {
        /// <summary>Bytes for all indexes together. 0 bakes none.</summary>
        public ulong MemoryBudget = Native.navlib_default_bake_options().MemoryBudget;
        /// <summary>0: one for each processor; 1: only the caller's.</summary>
        public int Threads;
        /// <summary>Keeps what updates need from the start.</summary>
        public bool ExpectUpdates;
        /// <summary>Gets the share done, 0 to 1, on the calling thread. Returning false cancels.</summary>
        public Func<double, bool> Progress;
        /// <summary>The most work that a small change spends on each profile's index. With 0, only CatchUp touches it.</summary>
        public int UpdateWork = Native.navlib_default_bake_options().UpdateWork;
        /// <summary>
        /// Your job system, so that navlib starts no thread. It calls task(i) for each i below the count, on any
        /// threads, and returns when all have. The map keeps it, for sweeping changes.
        /// </summary>
        public Action<int, Action<int>> RunTasks;
    }
}
