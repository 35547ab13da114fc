using System.Collections.Generic;
using static Navlib.Native;

namespace Navlib
{
    public sealed unsafe partial class NavQuery
    {
        /// <summary>Every cell that the budget reaches, cheapest first. Allies may be passed but not stopped on.</summary>
        public void FindRange(Cell start, double budget, NavResults<ReachedCell> cells,
                              Heading? startHeading = null, IReadOnlyList<Cell> blocked = null,
                              IReadOnlyList<Cell> allies = null, IReadOnlyList<DoorState> doors = null,
                              bool cutsPastBlocked = false)
        {
            fixed (Cell* walls = otherBuffer.Fill(blocked), friends = goalBuffer.Fill(allies))
            fixed (DoorState* states = doorBuffer.Fill(doors))
            {
                var request = new RangeRequest
                {
                    StructSize = (uint)sizeof(RangeRequest), Start = start, Budget = budget,
                    StartHeading = OrNone(startHeading), Blocked = walls, BlockedCount = otherBuffer.Count,
                    Allies = friends, AllyCount = goalBuffer.Count, Doors = states, DoorCount = doorBuffer.Count,
                    CutsPastBlocked = cutsPastBlocked,
                };
                int count;
                NavError status;
                do
                {
                    fixed (ReachedCell* target = NotNull(cells, nameof(cells)).Items)
                        status = navlib_find_range(handle, &request, target, cells.Items.Length, &count);
                } while (cells.GrewAfter(status));
                cells.Count = count;
            }
        }

        /// <summary>The way to a cell of this query's last range, with no search.</summary>
        public PathStatus PathInRange(Cell cell, NavPath path)
        {
            fixed (NavWaypoint* points = NotNull(path, nameof(path)).Items)
            {
                Path answer = path.Over(points);
                return Receive(navlib_path_in_range(handle, cell, &answer), &answer, path);
            }
        }

        /// <summary>
        /// Refills the field or, with repair, mends this query's last answer in it. Fields leave turn costs out.
        /// </summary>
        public void FindField(IReadOnlyList<Cell> sources, NavField field, Flow flow = Flow.ToSources,
                              double maxCost = double.PositiveInfinity, IReadOnlyList<Cell> blocked = null,
                              IReadOnlyList<double> sourceCosts = null, double? fleeWeight = null, bool repair = false,
                              IReadOnlyList<DoorState> doors = null, bool cutsPastBlocked = false)
        {
            if (NotNull(sources, nameof(sources)).Count != (sourceCosts?.Count ?? sources.Count))
                throw new NavException(NavError.InvalidArgument, "there must be one source cost for each source");
            fixed (Cell* from = goalBuffer.Fill(sources), walls = otherBuffer.Fill(blocked))
            fixed (double* costs = costBuffer.Fill(sourceCosts))
            fixed (DoorState* states = doorBuffer.Fill(doors))
            {
                var request = new FieldRequest
                {
                    StructSize = (uint)sizeof(FieldRequest), Flow = flow, MaxCost = maxCost, Sources = from,
                    SourceCount = goalBuffer.Count, Blocked = walls, BlockedCount = otherBuffer.Count,
                    SourceCosts = sourceCosts != null ? costs : null, Repair = repair,
                    FleeWeight = fleeWeight ?? navlib_default_field_request().FleeWeight,
                    Doors = states, DoorCount = doorBuffer.Count, CutsPastBlocked = cutsPastBlocked,
                };
                Check(navlib_find_field(handle, &request, NotNull(field, nameof(field)).Handle));
            }
        }

        /// <summary>One of the cells that the start reaches, chosen by the seed; null if the start is blocked.</summary>
        public Cell? RandomReachable(Cell start, ulong seed, double maxCost = double.PositiveInfinity)
        {
            byte found;
            Cell cell;
            Check(navlib_random_reachable(handle, start, seed, maxCost, &found, &cell));
            return found != 0 ? cell : (Cell?)null;
        }

        /// <summary>Whether new walls would leave a start that can reach a goal with no way to any.</summary>
        public bool WouldCutOff(IReadOnlyList<Cell> starts, IReadOnlyList<Cell> goals, IReadOnlyList<Cell> walls)
        {
            byte cuts;
            fixed (Cell* from = startBuffer.Fill(NotNull(starts, nameof(starts))),
                         to = goalBuffer.Fill(NotNull(goals, nameof(goals))),
                         built = otherBuffer.Fill(NotNull(walls, nameof(walls))))
                Check(navlib_would_cut_off(handle, from, startBuffer.Count, to, goalBuffer.Count, built,
                                           otherBuffer.Count, &cuts));
            return cuts != 0;
        }

        /// <summary>The cells, other than starts and goals, where one wall would do that. In row order.</summary>
        public void FindMustPass(IReadOnlyList<Cell> starts, IReadOnlyList<Cell> goals, NavResults<Cell> cells)
        {
            int count;
            NavError status;
            do
            {
                fixed (Cell* from = startBuffer.Fill(NotNull(starts, nameof(starts))),
                             to = goalBuffer.Fill(NotNull(goals, nameof(goals))),
                             target = NotNull(cells, nameof(cells)).Items)
                    status = navlib_find_must_pass(handle, from, startBuffer.Count, to, goalBuffer.Count, target,
                                                   cells.Items.Length, &count);
            } while (cells.GrewAfter(status));
            cells.Count = count;
        }
    }
}
