using System;
using System.Collections.Generic;
using static Navlib.Native;

namespace Navlib
{
    public sealed unsafe partial class NavQuery
    {
        Callbacks sliced; // Those of the sliced search, which a refused request leaves running.
        int searches; // More than 0 inside a callback of this query.
        byte[] tagBuffer;
        readonly ListBuffer<Cell> startBuffer = new ListBuffer<Cell>();

        public PathStatus FindPath(Cell start, Cell goal, NavPath path)
        {
            fixed (NavWaypoint* points = NotNull(path, nameof(path)).Items)
            {
                Path answer = path.Over(points);
                return Receive(navlib_find_path_between(handle, start, goal, &answer), &answer, path);
            }
        }

        public PathStatus FindPath(PathRequest request, NavPath path)
        {
            fixed (NavWaypoint* points = NotNull(path, nameof(path)).Items)
            {
                Path answer = PlaceFor(path, points, CallbacksOf(ref request));
                return Receive(Send(ref request, &answer), &answer, path);
            }
        }

        /// <summary>Starts a search to be run in slices. Any Find... or IsReachable on this query ends it.</summary>
        public void BeginPath(PathRequest request)
        {
            RefuseInCallback();
            Check(Send(ref request, null));
            sliced = CallbacksOf(ref request);
        }

        /// <summary>Call it while it returns InProgress. It searches the map as it was at BeginPath.</summary>
        public PathStatus ResumePath(ulong maxExpansions, NavPath path)
        {
            RefuseInCallback();
            fixed (NavWaypoint* points = NotNull(path, nameof(path)).Items)
            {
                Path answer = PlaceFor(path, points, sliced);
                NavError status;
                using (sliced.Enter())
                {
                    ++searches;
                    try { status = navlib_resume_path(handle, maxExpansions, &answer); }
                    finally { --searches; }
                }
                return Receive(status, &answer, path);
            }
        }

        /// <summary>Every cell of the path. A smoothed segment at any other angle adds only its end.</summary>
        public void Expand(NavPath path, NavResults<NavWaypoint> cells)
        {
            if (ReferenceEquals(path, NotNull(cells, nameof(cells))))
                throw new ArgumentException("a path cannot be expanded into itself", nameof(cells));
            int count;
            NavError status;
            do
            {
                fixed (NavWaypoint* points = NotNull(path, nameof(path)).Items, target = cells.Items)
                {
                    Path given = path.Over(points);
                    status = navlib_expand_path(handle, &given, target, cells.Items.Length, &count);
                }
            } while (cells.GrewAfter(status));
            cells.Count = count;
        }

        /// <summary>The path's cost on today's map. Throws if it can no longer be walked. Give the request's doors.</summary>
        public void Explain(NavPath path, CostBreakdown breakdown, IReadOnlyList<DoorState> doors = null)
        {
            if (!TryExplain(path, breakdown, doors))
                Check(NavError.InvalidArgument);
        }

        /// <summary>Like Explain, but false if the path can no longer be walked.</summary>
        public bool TryExplain(NavPath path, CostBreakdown breakdown, IReadOnlyList<DoorState> doors = null)
        {
            NavError status;
            do
            {
                fixed (NavWaypoint* points = NotNull(path, nameof(path)).Items)
                fixed (StepCost* steps = NotNull(breakdown, nameof(breakdown)).Items)
                fixed (Breakdown* sums = &breakdown.Sums)
                fixed (DoorState* states = doorBuffer.Fill(doors))
                {
                    Path given = path.Over(points);
                    status = navlib_explain_path_with_doors(handle, &given, states, doorBuffer.Count, sums, steps,
                                                            breakdown.Items.Length);
                }
                if (status == NavError.InvalidArgument)
                    return false;
            } while (breakdown.GrewAfter(status));
            breakdown.Count = breakdown.Sums.StepCount;
            return true;
        }

        internal QueryHandle Handle => handle;

        /// <summary>Runs the request, for a follower if given one. Without an answer to fill, it begins it.</summary>
        internal NavError Send(ref PathRequest request, Path* answer, FollowerHandle follower = null)
        {
            if (request.GoalCosts != null && request.GoalCosts.Count != request.Goals?.Count)
                throw new NavException(NavError.InvalidArgument, "GoalCosts needs Goals, with one cost for each");
            fixed (Cell* goals = goalBuffer.Fill(request.Goals), blocked = otherBuffer.Fill(request.Blocked),
                         starts = startBuffer.Fill(request.Starts))
            fixed (DoorState* doors = doorBuffer.Fill(request.Doors))
            fixed (double* costs = costBuffer.Fill(request.GoalCosts))
            fixed (byte* tag = Utf8.Write(request.GoalTag ?? request.GoalZone, ref tagBuffer))
            {
                bool listens = request.Listener != null;
                var given = new Request
                {
                    StructSize = (uint)sizeof(Request), GoalKind = KindOfGoal(ref request), Start = request.Start,
                    Goal = request.Goal.GetValueOrDefault(), Goals = goals, GoalCount = goalBuffer.Count,
                    GoalTag = (IntPtr)tag, IsGoal = request.IsGoal != null ? Callbacks.IsGoalPointer : IntPtr.Zero,
                    Blocked = blocked, BlockedCount = otherBuffer.Count, Radius = request.Radius,
                    StartHeading = OrNone(request.StartHeading), GoalHeading = OrNone(request.GoalHeading),
                    AllowPartial = request.AllowPartial, Smooth = request.Smooth,
                    Engine = request.Engine, Strategy = request.Strategy, Weight = request.Weight ?? 1,
                    Seed = request.Seed, Heuristic = request.Heuristic ?? (Heuristic)None,
                    Opened = listens ? Callbacks.OpenedPointer : IntPtr.Zero,
                    Expanded = listens ? Callbacks.ExpandedPointer : IntPtr.Zero,
                    GoalZone = (IntPtr)tag, GoalCosts = request.GoalCosts != null ? costs : null,
                    Starts = starts, StartCount = startBuffer.Count, Doors = doors, DoorCount = doorBuffer.Count,
                    MaxCost = request.MaxCost ?? double.PositiveInfinity, MinRadius = request.MinRadius,
                    InSight = request.InSight, CutsPastBlocked = request.CutsPastBlocked,
                    AllowBlockedStart = request.AllowBlockedStart,
                };
                if (!listens && request.IsGoal == null)
                    return Run(&given, answer, follower);
                using (CallbacksOf(ref request).Enter())
                {
                    ++searches;
                    try { return Run(&given, answer, follower); }
                    finally { --searches; }
                }
            }
        }

        static GoalKind KindOfGoal(ref PathRequest r)
        {
            if (Flag(r.Goal.HasValue) + Flag(r.Goals != null) + Flag(r.GoalTag != null) + Flag(r.GoalZone != null) +
                Flag(r.IsGoal != null) != 1)
                throw new NavException(NavError.InvalidArgument,
                                       "set exactly one of Goal, Goals, GoalTag, GoalZone and IsGoal");
            return r.Goal.HasValue ? GoalKind.Cell
                : r.Goals != null ? GoalKind.List
                : r.GoalTag != null ? GoalKind.Tag
                : r.GoalZone != null ? GoalKind.Zone : GoalKind.Predicate;
        }

        NavError Run(Request* request, Path* answer, FollowerHandle follower) =>
            answer == null ? navlib_begin_path(handle, request)
            : follower == null ? navlib_find_path(handle, request, answer)
            : navlib_follower_follow(follower, handle, request, &answer->Status);

        static Callbacks CallbacksOf(ref PathRequest r) => new Callbacks { IsGoal = r.IsGoal, Listener = r.Listener };

        // A search with callbacks gets no room, and its path is copied afterwards. So a callback that throws
        // leaves the game's path alone, and one that searches may use that path too.
        static Path PlaceFor(NavPath path, NavWaypoint* points, Callbacks callbacks) =>
            callbacks.WatchSearch ? new Path() : path.Over(points);

        void RefuseInCallback()
        {
            if (searches > 0)
                throw new NavException(NavError.InvalidArgument, "a callback cannot slice a search on its own query");
        }

        PathStatus Receive(NavError status, Path* answer, NavPath path)
        {
            if (path.GrewAfter(status))
                return CopyLastPath(path);
            path.Header = *answer;
            path.Count = answer->Count;
            return path.Status;
        }

        PathStatus CopyLastPath(NavPath path)
        {
            fixed (NavWaypoint* points = path.Items)
            {
                Path answer = path.Over(points);
                return Receive(navlib_copy_last_path(handle, &answer), &answer, path);
            }
        }
    }
}
