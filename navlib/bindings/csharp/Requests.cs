using System;
using System.Collections.Generic;

namespace Navlib
{
    /// <summary>Watches A* work.</summary>
    public interface ISearchListener
    {
        void Opened(Cell cell, Cell parent, double g, double h);
        void Expanded(Cell cell, double g);
    }

    public partial struct DoorState
    {
        public DoorState(int door, bool open = true) : this() { Door = door; Open = open; }
    }

    /// <summary>Set one of Goal, Goals, GoalTag, GoalZone and IsGoal. Of many goals, the cheapest to reach wins.</summary>
    public struct PathRequest
    {
        public Cell Start;
        public Cell? Goal;
        public IReadOnlyList<Cell> Goals;
        public string GoalTag;
        /// <summary>The name of a zone, or the tag of several.</summary>
        public string GoalZone;
        public Func<Cell, bool> IsGoal;
        /// <summary>Any cell this near a goal will do.</summary>
        public double Radius;
        public Heading? StartHeading, GoalHeading;
        public bool AllowPartial, Smooth;
        /// <summary>Walls for this query alone. Those that the agent covers at its start do not count.</summary>
        public IReadOnlyList<Cell> Blocked;
        /// <summary>A blocked cell bars no diagonal move beside it.</summary>
        public bool CutsPastBlocked;
        /// <summary>Doors that count as open or shut for this query alone, as with keys.</summary>
        public IReadOnlyList<DoorState> Doors;

        /// <summary>Inclusive, and before smoothing. A dearer path gives TooFar.</summary>
        public double? MaxCost;
        /// <summary>The path ends no nearer to its goal than this. At most Radius.</summary>
        public double MinRadius;
        /// <summary>It ends where it can see its goal.</summary>
        public bool InSight;
        /// <summary>One for each of Goals. Each is added to its path's cost only to choose among them.</summary>
        public IReadOnlyList<double> GoalCosts;
        /// <summary>If there are any, they replace Start, and the path leaves from the best.</summary>
        public IReadOnlyList<Cell> Starts;
        /// <summary>An agent that was built over starts from the nearest cell where it fits.</summary>
        public bool AllowBlockedStart;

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
}
