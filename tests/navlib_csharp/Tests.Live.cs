using System;
using System.Threading;
using System.Threading.Tasks;
using Navlib;

sealed partial class Tests
{
    public void AddsAndRemovesOneItem()
    {
        map.Apply(changes.AddDoor(new NavDoor { Name = "Bars", Cells = new[] { new Cell(4, 4) }, Open = false })
            .AddLink(new NavLink { Name = "Tunnel", From = West, To = East, Cost = 5 })
            .AddMarker(new NavMarker { Name = "Home" }).RemoveDoor(0).RemoveLink(0).RemoveMarker(0));
        Equal($"{map.GetDoor(0).Name} {map.GetLink(0).Name} {map.GetMarker(1).Name}", "Bars Tunnel Home");
        Equal(query.FindCost(West, East), 5.0);
        Throws<ArgumentNullException>(() => changes.AddDoor(null));
    }

    public void PublishesAPreparedChange()
    {
        using (NavPreparedChange dusk = map.Prepare(changes.SetTerrainCost(0, 2)))
        {
            Task.Run(() => { while (!dusk.Advance(1)) { } }).Wait();
            Equal(query.FindCost(West, East), 16.0);
            map.Publish(dusk);
            Equal(query.FindCost(West, East), 32.0);
            Throws<NavException>(() => map.Publish(dusk));
        }
    }

    public void UsesTheGamesJobSystem()
    {
        int runs = 0;
        var def = new WorldDef { Grid = new NavGrid(96, 96) };
        var options = new BakeOptions
        {
            Threads = 3, RunTasks = (count, task) => { Interlocked.Increment(ref runs); Parallel.For(0, count, task); },
        };
        using (NavMap large = NavMap.Bake(def, null, options))
        {
            Equal(runs > 0, true);
            runs = 0;
            GC.Collect();
            GC.WaitForPendingFinalizers();
            large.Apply(changes.SetTerrainCost(0, 2));
            Equal(runs > 0, true);

            large.RebuildIndex(new BakeOptions { UpdateWork = 0 });
            large.Apply(changes.Clear().SetWall(new Cell(9, 9), true));
            Equal(large.CatchUp(0), false);
            while (!large.CatchUp()) { }
        }
        options.RunTasks = (count, task) => { task(0); throw new FormatException(); };
        Throws<FormatException>(() => NavMap.Bake(def, null, options));
    }

    public void CallbacksMayAskAndChange()
    {
        Func<Cell, bool> isNearEast = cell =>
        {
            map.Apply(changes.Clear().AddMarker(new NavMarker { Name = map.GetDoor(0).Name }));
            query.FindPath(new PathRequest { Start = cell, IsGoal = other => other == East }, path);
            return path.Status == PathStatus.Found && path.Cost <= 3;
        };
        query.FindPath(new PathRequest { Start = West, IsGoal = isNearEast }, path);
        Equal($"{path.Cost} {path[0].Cell}", "13 0,0");
    }
}
