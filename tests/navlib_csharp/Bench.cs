using System;
using System.Diagnostics;
using System.Linq;
using Navlib;

/// <summary>Times calls that leave navlib next to nothing to do, so what is left is the wrapper's price.</summary>
static class Bench
{
    const int Calls = 20000, Rounds = 5;

    static void Time(string name, Action call)
    {
        call();
        double best = double.PositiveInfinity;
        var watch = new Stopwatch();
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int round = 0; round < Rounds; ++round)
        {
            watch.Restart();
            for (int i = 0; i < Calls; ++i)
                call();
            best = Math.Min(best, watch.Elapsed.TotalMilliseconds * 1e6 / Calls);
        }
        long garbage = (GC.GetAllocatedBytesForCurrentThread() - before) / (Calls * Rounds);
        Console.WriteLine($"{name,-32} {best,8:F0} ns {garbage,6} bytes of garbage");
    }

    static void Main()
    {
        Cell start = new Cell(1, 1), goal = new Cell(9, 1);
        Cell[] units = Enumerable.Range(0, 100).Select(i => new Cell(i % 32, 20 + i / 32)).ToArray();
        var unitList = units.ToList();
        var path = new NavPath();
        var cells = new NavResults<NavWaypoint>();
        var reached = new NavResults<ReachedCell>();
        var breakdown = new CostBreakdown();
        Func<Cell, bool> isStart = cell => cell == start;
        using (var changes = new NavChanges())
        using (var field = new NavField())
        using (NavMap map = NavMap.Bake(new WorldDef { Grid = new NavGrid(32, 32) }))
        using (var query = new NavQuery(map))
        {
            query.FindField(new[] { goal }, field);
            Time("path", () => query.FindPath(start, goal, path));
            Time("expand", () => query.Expand(path, cells));
            Time("explain", () => query.Explain(path, breakdown));
            Time("request", () => query.FindPath(new PathRequest { Start = start, Goal = goal }, path));
            Time("100 blocked, in an array", () => query.FindPath(new PathRequest { Start = start, Goal = goal, Blocked = units }, path));
            Time("100 blocked, in a list", () => query.FindPath(new PathRequest { Start = start, Goal = goal, Blocked = unitList }, path));
            Time("predicate, called once", () => query.FindPath(new PathRequest { Start = start, IsGoal = isStart }, path));
            Time("reachable", () => query.IsReachable(start, goal));
            Time("range", () => query.FindRange(start, 0, reached));
            Time("field step", () => field.Next(start));
            Time("cell at", () => map.Grid.CellAt(new WorldPoint(3, 4)));
            Time("info", () => map.Info.Revision.GetHashCode());
            Time("apply", () => map.Apply(changes.Clear().SetWall(start, false)));
        }
    }
}
