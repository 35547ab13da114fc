using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Threading.Tasks;
using Navlib;

/// <summary>Each public method is a test, and gets a new world.</summary>
sealed partial class Tests : ISearchListener
{
    static readonly Cell West = new Cell(0, 0), East = new Cell(8, 0);

    readonly NavChanges changes = new NavChanges();
    readonly NavPath path = new NavPath();
    readonly NavMap map;
    readonly NavQuery query;
    ulong opened, expanded;

    // 9 x 5, split by a wall with a shut gate at the top and a gap at the bottom. Bats have a link over it.
    Tests()
    {
        var def = new WorldDef { Grid = new NavGrid(9, 5) { CellSize = new WorldPoint(16, 8), Origin = new WorldPoint(-100, 50) } };
        def.Terrains.Add(new NavTerrain { Name = "Marais salé", Cost = 3 });
        def.Layers.Add(new NavLayer { Name = "Sun", Weight = 0 });
        def.Profiles[0].Moves = Moves.Four;
        def.Profiles.Add(new NavProfile { Name = "Bat", Corners = Corners.Always, TurnCost = 1 });
        changes.SetPlane(NavPlane.Walls, new CellRect(4, 1, 1, 3), 1)
            .ReplaceDoors(new[] { new NavDoor { Name = "Gate", Cells = new[] { new Cell(4, 0) }, Open = false } })
            .ReplaceLinks(new[] { new NavLink { Name = "Flight", From = West, To = East, Cost = 2, Profiles = 2 } })
            .ReplaceMarkers(new[]
            {
                new NavMarker { Name = "Far", Tag = "café", Cell = new Cell(5, 0) },
                new NavMarker { Name = "Near", Tag = "café", Cell = new Cell(3, 4) },
            });
        using (NavMap made = NavMap.Bake(def, changes))
            map = NavMap.Load(made.Encode());
        changes.Clear();
        query = new NavQuery(map);
    }

    static int Main()
    {
        int failures = 0;
        foreach (MethodInfo test in typeof(Tests).GetMethods(BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly))
        {
            try
            {
                test.Invoke(new Tests(), null);
                Console.WriteLine("PASS " + test.Name);
            }
            catch (TargetInvocationException e)
            {
                Console.WriteLine("FAIL " + test.Name + ": " + e.InnerException);
                ++failures;
            }
        }
        return failures;
    }

    static void Equal<T>(T actual, T expected)
    {
        if (!Equals(actual, expected))
            throw new Exception($"got {actual}, expected {expected}");
    }

    static T Throws<T>(Action action) where T : Exception
    {
        try { action(); }
        catch (T e) { return e; }
        throw new Exception("expected " + typeof(T).Name);
    }

    void ISearchListener.Opened(Cell cell, Cell parent, double g, double h) => ++opened;
    void ISearchListener.Expanded(Cell cell, double g) => ++expanded;

    public void ReadsBackEveryPart()
    {
        MapInfo info = map.Info;
        Equal($"{info.TerrainCount}{info.LayerCount}{info.ProfileCount}{info.MarkerCount}{info.LinkCount}{info.DoorCount}", "212211");
        Equal(map.Grid.CentreOf(new Cell(2, 1)), new WorldPoint(-60, 62));
        Equal(map.Grid.CellAt(new WorldPoint(-60, 62)), new Cell(2, 1));
        Equal(map.GetTerrain(map.IndexOf(NavList.Terrains, "Marais salé")).Cost, 3.0);
        Equal(map.GetLayer(0).Name, "Sun");
        Equal($"{map.GetProfile(1).Corners} {map.GetProfile(1).TurnCost}", "Always 1");
        Equal(map.GetMarker(1).Tag, "café");
        Equal($"{map.GetLink(0).To} {map.GetLink(0).Cost} {map.GetLink(0).Profiles}", "8,0 2 2");
        Equal($"{map.GetDoor(0).Cells.Single()} {map.GetDoor(0).Open}", "4,0 False");
        var walls = new byte[3];
        map.ReadPlane(NavPlane.Walls, new CellRect(3, 1, 3, 1), walls);
        Equal(string.Concat(walls), "010");
        Equal(NavMap.CanOverestimate(Heuristic.Manhattan, Moves.Eight, Metric.Sqrt2), true);
    }

    public void FindsEveryKindOfGoal()
    {
        Equal(query.FindPath(West, East, path), PathStatus.Found);
        Equal($"{path.Cost} {path[0].Cell} {path[path.Count - 1].Cell} {path.Optimal}", "16 0,0 8,0 True");
        query.FindPath(new PathRequest { Start = West, GoalTag = "café" }, path);
        Equal($"{path.Cost} {path.Goal}", "7 1");
        query.FindPath(new PathRequest { Start = West, Goals = new List<Cell> { East, new Cell(0, 2) } }, path);
        Equal($"{path.Cost} {path.Goal}", "2 1");
        query.FindPath(new PathRequest { Start = West, IsGoal = cell => cell.Y == 3 }, path);
        Equal(path.Cost, 3.0);
        query.FindPath(new PathRequest { Start = West, Goal = new Cell(4, 0), Radius = 2 }, path);
        Equal(path.Cost, 2.0);
        var cutOff = new PathRequest { Start = West, Goal = East, Blocked = new[] { new Cell(4, 4) }, AllowPartial = true };
        Equal(query.FindPath(cutOff, path), PathStatus.Partial);
        query.FindPath(new PathRequest { Start = West, Goal = new Cell(3, 4), Smooth = true }, path);
        Equal($"{path.Smoothed} {Math.Round(path.Cost, 6)}", "True 5");
        query.FindPath(new PathRequest { Start = West, Goal = East, Strategy = Strategy.Weighted, Weight = 2 }, path);
        Equal(path.Optimal, false);
    }

    public void ExplainsLinksAndTurns()
    {
        var breakdown = new CostBreakdown();
        using (var bat = new NavQuery(map, "Bat"))
        {
            bat.FindPath(new PathRequest { Start = West, Goal = East, StartHeading = Heading.East, GoalHeading = Heading.West }, path);
            bat.Explain(path, breakdown);
        }
        Equal($"{path[1].IsLink} {breakdown.Links} {breakdown.Turns} {breakdown.Total} {breakdown.Count}", "True 2 2 4 1");
    }

    public void ChangesTheWorld()
    {
        map.Apply(changes.SetDoor(0, true).SetLayer(0, map.Grid.Bounds, 255).SetLayerWeight(0, 2, 0)
            .SetPlane(NavPlane.Terrain, map.Grid.Bounds, 1).SetTerrainCost(1, 4));
        var breakdown = new CostBreakdown();
        query.FindPath(West, East, path);
        query.Explain(path, breakdown);
        Equal($"{breakdown.Distance} {breakdown.Terrain(1)} {breakdown.Layer(0)} {breakdown.Exposure(0)}", "8 24 16 8");
        map.Apply(changes.Clear().SetCellCost(West, 9).SetWall(East, true));
        Equal($"{query.Inspect(West).Cost} {query.Inspect(West).Fits} {query.Inspect(East).Fits}", "9 True False");
        map.Apply(changes.Clear().SetCellCost(West, null));
        Equal($"{query.Inspect(West).Cost} {map.Info.Revision}", "6 3");
    }

    public void ChecksAKeptPath()
    {
        var breakdown = new CostBreakdown();
        query.FindPath(new PathRequest { Start = West, Goal = new Cell(3, 0), Blocked = new List<Cell> { West } }, path);
        Equal(string.Join(" ", path.Select(point => point.Cell)), "0,0 3,0");
        Equal(query.TryExplain(path, breakdown), true);
        map.Apply(changes.SetWall(new Cell(2, 0), true));
        Equal($"{query.TryExplain(path, breakdown)} {breakdown.Total}", "False 3");
        Equal(Throws<NavException>(() => query.Explain(path, breakdown)).Message, "the path cannot be walked to 3,0");
    }

    public void AnswersAreaQuestions()
    {
        var cells = new NavResults<ReachedCell>();
        query.FindRange(West, 2, cells);
        Equal($"{cells.Count} {cells[5].Cost}", "6 2");
        var table = new double[2];
        query.FindCosts(new[] { West }, new[] { East, new Cell(4, 1) }, table);
        Equal(table.SequenceEqual(new[] { 16, double.PositiveInfinity }), true);
        Equal($"{query.IsReachable(West, East)} {query.HasLineOfSight(West, East)}", "True False");
        Equal(query.NearestOpen(new Cell(-3, 0)), West);
        Equal(query.NearestOpen(new Cell(-3, 0), 2), null);
        using (var field = new NavField())
        {
            query.FindField(new[] { East }, field);
            var costs = new float[45];
            var steps = new byte[45];
            field.CopyTo(costs, steps);
            Equal($"{field.CostAt(West)} {costs[0]} {steps[8]} {field.Next(new Cell(7, 0)).Value.Cell}", "16 16 8 8,0");
            Equal(field.Next(East), null);
        }
    }

    public void SlicesKeepTheirCallbacks()
    {
        query.BeginPath(new PathRequest { Start = West, IsGoal = cell => cell == East, Listener = this });
        Throws<NavException>(() => query.BeginPath(new PathRequest { GoalTag = "none" }));
        while (query.ResumePath(5, path) == PathStatus.InProgress)
            GC.Collect();
        Equal($"{path.Cost} {expanded} {opened >= expanded}", $"16 {path.Expansions} True");
        query.BeginPath(new PathRequest { Start = West, Goal = East });
        map.Apply(changes.SetDoor(0, true));
        while (query.ResumePath(5, path) == PathStatus.InProgress) { }
        Equal($"{path.Cost} {path.Current}", "16 False");
        query.FindPath(West, East, path);
        Equal($"{path.Cost} {path.Current}", "8 True");
    }

    public void BuffersGrow()
    {
        for (int x = 1; x < 200; x += 2)
            changes.SetWall(new Cell(x, x / 2 % 2), true).SetWall(new Cell(x, 1 + x / 2 % 2), true);
        using (NavMap maze = NavMap.Bake(new WorldDef { Grid = new NavGrid(201, 3) }, changes))
        using (var runner = new NavQuery(maze))
        {
            runner.FindPath(West, new Cell(200, 0), path);
            var cells = new NavResults<NavWaypoint>();
            var reached = new NavResults<ReachedCell>();
            var steps = new CostBreakdown();
            runner.Expand(path, cells);
            runner.Explain(path, steps);
            runner.FindRange(West, 1000, reached);
            Equal($"{path.Count} {path.Cost} {cells.Count} {steps.Count} {reached.Count}", "201 400 401 400 403");
        }
    }

    public void ErrorsAreExceptions()
    {
        Equal(Throws<NavException>(() => NavMap.Load(new byte[40])).Error, NavError.Damaged);
        Equal(Throws<NavException>(() => NavMap.Load("été.nav")).Message.StartsWith("été.nav: "), true);
        Equal(Throws<NavException>(() => new NavQuery(map, "Ghost")).Error, NavError.UnknownName);
        Equal(Throws<NavException>(() => query.FindPath(new PathRequest(), path)).Error, NavError.InvalidArgument);
        Equal(Throws<NavException>(() => map.ReadLayer(0, map.Grid.Bounds, new byte[3])).Error, NavError.ShortBuffer);
        Throws<NavException>(() => map.Apply(changes.SetDoor(0, true).SetCellCost(West, double.NaN)));
        Throws<ArgumentNullException>(() => query.FindPath(West, East, null));
        query.FindPath(East, West, path);
        Throws<FormatException>(() => query.FindPath(new PathRequest { IsGoal = cell => throw new FormatException() }, path));
        Throws<NavException>(() => query.FindPath(new PathRequest { IsGoal = cell => query.ResumePath(1, path) == PathStatus.Found }, path));
        Equal($"{path.Cost} {path[0].Cell}", "16 8,0");
        map.Dispose();
        Equal(query.FindCost(West, East), 16.0);
        query.Dispose();
        query.Dispose();
        Throws<ObjectDisposedException>(() => query.FindCost(West, East));
    }

    public void OptionsReachTheBake()
    {
        byte[] file = map.Encode();
        Equal(Throws<NavException>(() => NavMap.Load(file, new BakeOptions { Progress = done => false })).Error, NavError.Cancelled);
        Throws<FormatException>(() => NavMap.Load(file, new BakeOptions { Progress = done => throw new FormatException() }));
        map.RebuildIndex(new BakeOptions { MemoryBudget = 0 });
        Equal(map.Memory().Index, IndexKind.None);
        Equal(map.EstimateMemory(null).GraphBytes > 0, true);
    }

    public void ThreadsShareAMap()
    {
        Parallel.For(0, 4, thread =>
        {
            using (var own = new NavQuery(map))
            {
                var answer = new NavPath();
                for (int i = 0; i < 200; ++i)
                {
                    own.FindPath(new PathRequest { Start = West, IsGoal = cell => cell.Y == thread }, answer);
                    Equal(answer.Cost, (double)thread);
                }
            }
        });
    }

    public void WarmQueriesMakeNoGarbage()
    {
        var goals = new List<Cell> { East, new Cell(0, 2) };
        Cell[] blocked = { new Cell(1, 1) };
        Func<Cell, bool> isGoal = cell => cell == East;
        var breakdown = new CostBreakdown();
        var cells = new NavResults<NavWaypoint>();
        var reached = new NavResults<ReachedCell>();
        var field = new NavField();
        var table = new double[4];
        Action frame = () =>
        {
            query.FindPath(West, East, path);
            query.FindPath(new PathRequest { Start = West, Goals = goals, Blocked = blocked }, path);
            query.FindPath(new PathRequest { Start = West, GoalTag = "café", StartHeading = Heading.East }, path);
            query.BeginPath(new PathRequest { Start = West, IsGoal = isGoal, Listener = this });
            query.ResumePath(1000, path);
            query.Explain(path, breakdown);
            query.Expand(path, cells);
            foreach (NavWaypoint point in cells)
                map.Grid.CellAt(map.Grid.CentreOf(point.Cell));
            query.FindRange(West, 3, reached);
            query.FindField(goals, field);
            field.Next(West);
            query.FindCosts(goals, goals, table);
            query.NearestOpen(East);
            query.Inspect(East);
            map.Apply(changes.Clear().SetDoor(0, query.HasLineOfSight(West, East)));
        };
        frame();
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 1000; ++i)
            frame();
        Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0L);
        GC.KeepAlive(new byte[100000]);
        Equal(GC.GetAllocatedBytesForCurrentThread() > before, true);
    }
}
