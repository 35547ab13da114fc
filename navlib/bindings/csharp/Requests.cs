using System;
using System.Collections.Generic;

namespace Navlib
{
    public enum Engine { Auto, AStar }
    public enum Strategy { AStar, Dijkstra, Greedy, Weighted, Random }
    public enum Heuristic { Octile, Manhattan, Euclidean, Chebyshev, Zero }
    public enum Flow { ToSources, FromSources }

    /// <summary>Watches A* work. It must not call a map or a query.</summary>
    public interface ISearchListener
    {
        void Opened(Cell cell, Cell parent, double g, double h);
        void Expanded(Cell cell, double g);
    }

    /// <summary>Set one of Goal, Goals, GoalTag and IsGoal. Of many goals, the cheapest to reach wins.</summary>
    public struct PathRequest
    {
        public Cell Start;
        public Cell? Goal;
        public IReadOnlyList<Cell> Goals;
        public string GoalTag;
        /// <summary>It must not call a map or a query.</summary>
        public Func<Cell, bool> IsGoal;
        /// <summary>Any cell this near a goal will do.</summary>
        public double Radius;
        public Heading? StartHeading, GoalHeading;
        public bool AllowPartial, Smooth;
        /// <summary>Walls for this query alone. Those that the agent covers at its start do not count.</summary>
        public IReadOnlyList<Cell> Blocked;

        public Engine Engine;
        public Strategy Strategy;
        /// <summary>For Strategy.Weighted: 1 or more.</summary>
        public double? Weight;
        /// <summary>For Strategy.Random.</summary>
        public ulong Seed;
        /// <summary>Without one, the best that cannot overestimate.</summary>
        public Heuristic? Heuristic;
        public ISearchListener Listener;
    }

    public struct ReachedCell
    {
        public Cell Cell;
        public double Cost;
    }

    /// <summary>What the bake knows of one cell, for one profile.</summary>
    public struct CellInfo
    {
        /// <summary>Infinite for a wall, a shut door or impassable terrain.</summary>
        public double Cost;
        public int Clearance, Region, SeparatorDepth;
        /// <summary>The mask of directions that leave it.</summary>
        public byte Moves;
        internal byte fits;

        public bool Fits => fits != 0;
    }
}
