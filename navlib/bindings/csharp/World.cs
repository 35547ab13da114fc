using System;
using System.Collections.Generic;

namespace Navlib
{
    public enum Metric { Sqrt2, Classic }
    public enum Moves { Four, Eight }
    public enum Corners { Never, OneOpen, Always }
    public enum NavList { Terrains, Layers, Profiles, Markers, Links, Doors }
    public enum IndexKind { None, Reduced, Full }

    /// <summary>The planes of one byte a cell, besides the cost layers.</summary>
    public enum NavPlane { Walls = -2, Terrain = -3, Exits = -4 }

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
    }

    public sealed class NavMarker
    {
        public string Name = "", Tag = "";
        public Cell Cell;
    }

    public sealed class NavLink
    {
        public string Name = "";
        public Cell From, To;
        public double Cost = 1;
        /// <summary>Bit n: profile n may use it.</summary>
        public uint Profiles = uint.MaxValue;
    }

    public sealed class NavDoor
    {
        public string Name = "";
        public Cell[] Cells = Array.Empty<Cell>();
        public bool Open = true;
    }

    /// <summary>The frame of a world that a game makes itself. It starts open, with terrain 0 everywhere.</summary>
    public sealed class WorldDef
    {
        public NavGrid Grid;
        public Metric Metric;
        public List<NavTerrain> Terrains = new List<NavTerrain> { new NavTerrain() };
        public List<NavLayer> Layers = new List<NavLayer>();
        public List<NavProfile> Profiles = new List<NavProfile> { new NavProfile() };
    }

    public sealed class BakeOptions
    {
        /// <summary>Bytes for all indexes together. 0 bakes none.</summary>
        public ulong MemoryBudget = Native.navlib_default_bake_options().MemoryBudget;
        /// <summary>0: one for each processor.</summary>
        public int Threads;
        /// <summary>Keeps what updates need from the start.</summary>
        public bool ExpectUpdates;
        /// <summary>Gets the share done, 0 to 1, on the calling thread. Returning false cancels.</summary>
        public Func<double, bool> Progress;
    }

    public struct MapInfo
    {
        public NavGrid Grid;
        public Metric Metric;
        public int TerrainCount, LayerCount, ProfileCount, MarkerCount, LinkCount, DoorCount;
        /// <summary>Counts the calls of Apply that succeeded.</summary>
        public ulong Revision;
        public ulong SourceHash;
    }

    public struct MemoryUse
    {
        /// <summary>Of the whole map. The rest are one profile's.</summary>
        public ulong TotalBytes;
        public ulong GraphBytes, IndexBytes;
        public IndexKind Index;
    }
}
