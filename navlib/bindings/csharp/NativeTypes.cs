using System;

#pragma warning disable 649 // C assigns these fields.

namespace Navlib
{
    // The structs of navlib_c.h, member for member.
    static unsafe partial class Native
    {
        public const int None = -1, MaxTerrains = 255, MaxLayers = 32;

        public enum GoalKind { Cell, List, Tag, Predicate }

        /// <summary>A terrain and its cost, or a layer and its weight.</summary>
        public struct NamedValue { public IntPtr Name; public double Value; }
        public struct Marker { public IntPtr Name, Tag; public Cell Cell; }
        public struct Link { public IntPtr Name; public Cell From, To; public double Cost; public uint Profiles; }
        public struct Door { public IntPtr Name, Cells; public int CellCount; public byte Open; }

        public struct Profile
        {
            public IntPtr Name;
            public int Size;
            public Moves Moves;
            public Corners Corners;
            public double TurnCost;
        }

        public struct Options
        {
            public int StructSize, Threads;
            public ulong MemoryBudget;
            public IntPtr Progress, Context;
            public byte ExpectUpdates;
        }

        public struct World
        {
            public int StructSize;
            public Metric Metric;
            public NavGrid Grid;
            public IntPtr Terrains, Layers, Profiles;
            public int TerrainCount, LayerCount, ProfileCount;
        }

        public struct Request
        {
            public int StructSize;
            public GoalKind GoalKind;
            public Cell Start, Goal;
            public Cell* Goals;
            public byte* GoalTag;
            public IntPtr IsGoal;
            public Cell* Blocked;
            public int GoalCount, BlockedCount;
            public double Radius;
            public int StartHeading, GoalHeading;
            public byte AllowPartial, Smooth;
            public Engine Engine;
            public Strategy Strategy;
            public int Heuristic;
            public double Weight;
            public ulong Seed;
            public IntPtr Opened, Expanded, Context;
        }

        public struct Path
        {
            public NavWaypoint* Points;
            public int Capacity, Count;
            public PathStatus Status;
            public int Goal;
            public double Cost;
            public ulong Expansions;
            public int StartHeading, GoalHeading;
            public byte Optimal, Smoothed, UsedIndex;
        }

        public struct Breakdown
        {
            public double Total, Distance, Adjustments, Turns, Links;
            public fixed double Terrains[MaxTerrains];
            public fixed double Layers[MaxLayers];
            public fixed double Exposure[MaxLayers];
            public int StepCount;
        }

        public struct RangeRequest
        {
            public int StructSize, StartHeading;
            public Cell Start;
            public double Budget;
            public Cell* Blocked;
            public int BlockedCount;
        }

        public struct FieldRequest
        {
            public int StructSize;
            public Flow Flow;
            public double MaxCost;
            public Cell* Sources, Blocked;
            public int SourceCount, BlockedCount;
        }
    }
}
