using System;
using System.Collections.Generic;
using static Navlib.Native;

namespace Navlib
{
    /// <summary>
    /// Asks one map for one profile. One thread uses it at a time. Once its buffers and yours have
    /// grown, a call makes no garbage.
    /// </summary>
    public sealed unsafe partial class NavQuery : IDisposable
    {
        readonly QueryHandle handle;
        readonly ListBuffer<Cell> goalBuffer = new ListBuffer<Cell>(), otherBuffer = new ListBuffer<Cell>();
        readonly ListBuffer<DoorState> doorBuffer = new ListBuffer<DoorState>();
        readonly ListBuffer<double> costBuffer = new ListBuffer<double>();

        /// <summary>For the profile of this name or, without one, the first.</summary>
        public NavQuery(NavMap map, string profile = null)
        {
            NavError status = navlib_query_create(NotNull(map, nameof(map)).Handle, Utf8.Write(profile),
                                                  out IntPtr created);
            handle = NavHandle.Own(new QueryHandle(), status, created);
        }

        public void Dispose() => handle.Dispose();

        /// <summary>The cheapest path's cost, infinite if there is none. Quicker than the path.</summary>
        public double FindCost(Cell start, Cell goal)
        {
            double cost;
            Check(navlib_find_cost(handle, start, goal, &cost));
            return cost;
        }

        /// <summary>Fills a row of goals.Count costs for each start.</summary>
        public void FindCosts(IReadOnlyList<Cell> starts, IReadOnlyList<Cell> goals, double[] costs)
        {
            fixed (Cell* from = otherBuffer.Fill(NotNull(starts, nameof(starts))),
                         to = goalBuffer.Fill(NotNull(goals, nameof(goals))))
            fixed (double* table = NotNull(costs, nameof(costs)))
                Check(navlib_find_costs(handle, from, otherBuffer.Count, to, goalBuffer.Count, table, costs.Length));
        }

        public bool IsReachable(Cell start, Cell goal)
        {
            byte reachable;
            Check(navlib_is_reachable(handle, start, goal, &reachable));
            return reachable != 0;
        }

        public bool HasLineOfSight(Cell from, Cell to)
        {
            byte clear;
            Check(navlib_has_line_of_sight(handle, from, to, &clear));
            return clear != 0;
        }

        /// <summary>The nearest cell on that floor where the agent fits, or null.</summary>
        public Cell? NearestOpen(Cell cell, double maxDistance = double.PositiveInfinity)
        {
            byte found;
            Cell nearest;
            Check(navlib_nearest_open(handle, cell, maxDistance, &found, &nearest));
            return found != 0 ? nearest : (Cell?)null;
        }

        public CellInfo Inspect(Cell cell)
        {
            CellInfo info;
            Check(navlib_inspect(handle, new CellRect(cell.X, cell.Y, 1, 1, cell.Floor), &info, 1));
            return info;
        }

        /// <summary>Row by row.</summary>
        public void Inspect(CellRect area, CellInfo[] cells)
        {
            fixed (CellInfo* target = NotNull(cells, nameof(cells)))
                Check(navlib_inspect(handle, area, target, cells.Length));
        }

        /// <summary>Sight runs from centre to centre. Walls, thin walls and shut doors stop it, for any profile.</summary>
        public bool CanSee(Cell from, Cell to)
        {
            byte sees;
            Check(navlib_can_see(handle, from, to, &sees));
            return sees != 0;
        }

        /// <summary>The cells in sight within the radius, and the walls that bound them, in row order.</summary>
        public void FindView(Cell viewer, double radius, NavResults<Cell> cells)
        {
            int count;
            NavError status;
            do
            {
                fixed (Cell* target = NotNull(cells, nameof(cells)).Items)
                    status = navlib_find_view(handle, viewer, radius, target, cells.Items.Length, &count);
            } while (cells.GrewAfter(status));
            cells.Count = count;
        }

        /// <summary>Where a line first meets what stops sight, or the grid's edge; null if it meets neither.</summary>
        public RayHit? CastRay(WorldPoint from, WorldPoint to, int floor = 0)
        {
            byte found;
            RayHit hit;
            Check(navlib_cast_ray(handle, from, to, floor, &found, &hit));
            return found != 0 ? hit : (RayHit?)null;
        }

        /// <summary>Where a disc ends that moves towards a position, and slides along the walls on its way.</summary>
        public WorldPoint Slide(WorldPoint from, WorldPoint to, double radius = 0, int floor = 0)
        {
            WorldPoint end;
            Check(navlib_slide(handle, from, to, radius, floor, &end));
            return end;
        }
    }
}
