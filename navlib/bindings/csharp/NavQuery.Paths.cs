using System;
using static Navlib.Native;

namespace Navlib
{
    public sealed unsafe partial class NavQuery
    {
        // The latest request's, and those of the sliced search, which a refused request leaves running.
        Callbacks callbacks = new Callbacks(), slicedCallbacks = new Callbacks();
        // A search with callbacks answers here first, so that one that throws leaves the game's path alone.
        readonly NavPath staging = new NavPath();
        byte[] tagBuffer;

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
            NavPath target = TargetFor(path, request.IsGoal, request.Listener);
            fixed (NavWaypoint* points = target.Items)
            {
                Path answer = target.Over(points);
                Receive(Send(ref request, &answer), &answer, target);
            }
            return target == path ? path.Status : CopyLastPath(path);
        }

        /// <summary>Starts a search to be run in slices. Any Find... or IsReachable on this query ends it.</summary>
        public void BeginPath(PathRequest request)
        {
            Check(Send(ref request, null));
            Callbacks spare = slicedCallbacks;
            slicedCallbacks = callbacks;
            callbacks = spare;
        }

        /// <summary>Call it while it returns InProgress.</summary>
        public PathStatus ResumePath(ulong maxExpansions, NavPath path)
        {
            NavPath target = TargetFor(path, slicedCallbacks.IsGoal, slicedCallbacks.Listener);
            fixed (NavWaypoint* points = target.Items)
            {
                Path answer = target.Over(points);
                NavError status;
                using (slicedCallbacks.Enter())
                    status = navlib_resume_path(handle, maxExpansions, &answer);
                Receive(status, &answer, target);
            }
            return target == path ? path.Status : CopyLastPath(path);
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

        /// <summary>The path's cost on today's map. Throws if it can no longer be walked.</summary>
        public void Explain(NavPath path, CostBreakdown breakdown)
        {
            if (!TryExplain(path, breakdown))
                Check(NavError.InvalidArgument);
        }

        /// <summary>Like Explain, but false if the path can no longer be walked.</summary>
        public bool TryExplain(NavPath path, CostBreakdown breakdown)
        {
            if (Callbacks.Running)
                throw Callbacks.Reentered();
            NavError status;
            do
            {
                fixed (NavWaypoint* points = NotNull(path, nameof(path)).Items)
                fixed (StepCost* steps = NotNull(breakdown, nameof(breakdown)).Items)
                fixed (Breakdown* sums = &breakdown.Sums)
                {
                    Path given = path.Over(points);
                    status = navlib_explain_path(handle, &given, sums, steps, breakdown.Items.Length);
                }
                if (status == NavError.InvalidArgument)
                    return false;
            } while (breakdown.GrewAfter(status));
            breakdown.Count = breakdown.Sums.StepCount;
            return true;
        }

        /// <summary>Runs the request or, without an answer to fill, begins it.</summary>
        NavError Send(ref PathRequest request, Path* answer)
        {
            if (Callbacks.Running)
                throw Callbacks.Reentered();
            fixed (Cell* goals = goalBuffer.Fill(request.Goals), blocked = otherBuffer.Fill(request.Blocked))
            fixed (byte* tag = Utf8.Write(request.GoalTag, ref tagBuffer))
            {
                bool listens = request.Listener != null;
                var given = new Request
                {
                    StructSize = sizeof(Request), GoalKind = KindOfGoal(ref request), Start = request.Start,
                    Goal = request.Goal.GetValueOrDefault(), Goals = goals, GoalCount = goalBuffer.Count,
                    GoalTag = tag, IsGoal = request.IsGoal != null ? Callbacks.IsGoalPointer : IntPtr.Zero,
                    Blocked = blocked, BlockedCount = otherBuffer.Count, Radius = request.Radius,
                    StartHeading = (int?)request.StartHeading ?? None, GoalHeading = (int?)request.GoalHeading ?? None,
                    AllowPartial = Flag(request.AllowPartial), Smooth = Flag(request.Smooth),
                    Engine = request.Engine, Strategy = request.Strategy, Weight = request.Weight ?? 1,
                    Seed = request.Seed, Heuristic = (int?)request.Heuristic ?? None,
                    Opened = listens ? Callbacks.OpenedPointer : IntPtr.Zero,
                    Expanded = listens ? Callbacks.ExpandedPointer : IntPtr.Zero,
                };
                callbacks.IsGoal = request.IsGoal;
                callbacks.Listener = request.Listener;
                using (callbacks.Enter())
                    return answer == null ? navlib_begin_path(handle, &given) : navlib_find_path(handle, &given, answer);
            }
        }

        static GoalKind KindOfGoal(ref PathRequest r)
        {
            if (Flag(r.Goal.HasValue) + Flag(r.Goals != null) + Flag(r.GoalTag != null) + Flag(r.IsGoal != null) != 1)
                throw new NavException(NavError.InvalidArgument, "set exactly one of Goal, Goals, GoalTag and IsGoal");
            return r.Goal.HasValue ? GoalKind.Cell
                : r.Goals != null ? GoalKind.List
                : r.GoalTag != null ? GoalKind.Tag : GoalKind.Predicate;
        }

        NavPath TargetFor(NavPath path, Func<Cell, bool> isGoal, ISearchListener listener)
        {
            NotNull(path, nameof(path));
            return isGoal == null && listener == null ? path : staging;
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
