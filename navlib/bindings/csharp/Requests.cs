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

    /// <summary>Set one of Goal, Goals, GoalTag and IsGoal. Of many goals, the cheapest to reach wins.</summary>
    public struct PathRequest
    {
        public Cell Start;
        public Cell? Goal;
        public IReadOnlyList<Cell> Goals;
        public string GoalTag;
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
}
