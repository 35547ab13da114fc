using System;
using System.Collections.Generic;
using static Navlib.Native;

namespace Navlib
{
    /// <summary>
    /// A path that one unit keeps while it walks. One thread uses it at a time. Give it queries of one map and one
    /// profile; any of them will do. A call that takes a query may end its sliced search.
    /// </summary>
    public sealed unsafe class NavFollower : IDisposable
    {
        readonly FollowerHandle handle;
        readonly ListBuffer<Cell> cellBuffer = new ListBuffer<Cell>();
        readonly ListBuffer<DoorState> doorBuffer = new ListBuffer<DoorState>();
        Callbacks callbacks; // For repairs.

        public NavFollower()
        {
            NavError status = navlib_follower_create(out IntPtr created);
            handle = NavHandle.Own(new FollowerHandle(), status, created);
        }

        public void Dispose() => handle.Dispose();

        /// <summary>
        /// Finds a path, and puts the unit at its start. For repairs it keeps a copy of the request, without its
        /// starts, blocked cells and listener.
        /// </summary>
        public PathStatus Follow(NavQuery query, PathRequest request)
        {
            var answer = new Path();
            Callbacks before = callbacks;
            callbacks.IsGoal = request.IsGoal ?? callbacks.IsGoal; // C keeps the request even if this throws.
            NavError status = NotNull(query, nameof(query)).Send(ref request, &answer, handle);
            callbacks.IsGoal = status == NavError.None ? request.IsGoal : before.IsGoal;
            Check(status);
            return answer.Status;
        }

        /// <summary>Tells it where the unit is now. A cell that is not on the way ahead makes the path need a repair.</summary>
        public void MoveTo(Cell cell) => Check(navlib_follower_move_to(handle, cell));

        /// <summary>Replaces the request's door states, as when the unit finds a key.</summary>
        public void SetDoors(IReadOnlyList<DoorState> doors)
        {
            fixed (DoorState* states = doorBuffer.Fill(doors))
                Check(navlib_follower_set_doors(handle, states, doorBuffer.Count));
        }

        public FollowerState State
        {
            get
            {
                FollowerState state;
                Check(navlib_follower_state(handle, &state));
                return state;
            }
        }

        /// <summary>The path's points that are still to come.</summary>
        public void GetAhead(NavResults<NavWaypoint> points)
        {
            int count;
            NavError status;
            do
            {
                fixed (NavWaypoint* target = NotNull(points, nameof(points)).Items)
                    status = navlib_follower_ahead(handle, target, points.Items.Length, &count);
            } while (points.GrewAfter(status));
            points.Count = count;
        }

        /// <summary>Whether the rest can still be walked. Without blocked cells, it looks only where the map has changed.</summary>
        public bool IsClear(NavQuery query, IReadOnlyList<Cell> blocked = null)
        {
            byte clear;
            fixed (Cell* cells = cellBuffer.Fill(blocked))
                Check(navlib_follower_is_clear(handle, NotNull(query, nameof(query)).Handle, cells, cellBuffer.Count, &clear));
            return clear != 0;
        }

        /// <summary>Keeps a clear path that reaches its goal, and otherwise finds the cheapest from where the unit is.</summary>
        public PathStatus Repair(NavQuery query, IReadOnlyList<Cell> blocked = null)
        {
            PathStatus status;
            fixed (Cell* cells = cellBuffer.Fill(blocked))
            using (callbacks.Enter())
                Check(navlib_follower_repair(handle, NotNull(query, nameof(query)).Handle, cells, cellBuffer.Count, &status));
            return status;
        }
    }
}
