using System;
using System.Linq;
using Navlib;

sealed partial class Tests
{
    public void WalksAHouseWithFences()
    {
        var def = new WorldDef { Grid = new NavGrid(4, 1) { Floors = 2 }, Pay = Pay.Entering };
        Cell landing = new Cell(3, 0, 1), attic = new Cell(0, 0, 1);
        var fence = new NavEdge(new Cell(1, 0), Heading.West);
        changes.AddLink(new NavLink { From = new Cell(3, 0), To = landing, Cost = 10 })
            .AddDoor(new NavDoor { Name = "Hatch", Edges = new[] { new NavEdge(attic, Heading.East) } })
            .SetBaseCosts(new CellRect(0, 0, 1, 1, 1), 5);
        using (NavMap house = NavMap.Bake(def, changes))
        using (var walker = new NavQuery(house))
        {
            walker.FindPath(West, attic, path);
            Equal($"{path.Cost} {string.Join(" ", path.Select(point => point.Cell))}", "20 0,0 3,0 3,0,1 0,0,1");
            Equal($"{walker.Inspect(attic).Cost} {house.GetDoor(0).Edges.Single().Side}", "5 East");
            house.Apply(changes.Clear().SetDoor(0, false).SetThinWall(fence, true));
            Equal($"{walker.IsReachable(landing, attic)} {walker.IsReachable(West, landing)}", "False False");
            Equal(house.HasThinWall(fence), true);
        }
    }

    public void WalksHexagons()
    {
        var def = new WorldDef { Grid = new NavGrid(5, 5) { Shape = CellShape.PointyOdd, YUp = true } };
        using (NavMap hexes = NavMap.Bake(def))
        using (var walker = new NavQuery(hexes))
        {
            var cells = new NavResults<NavWaypoint>();
            walker.FindPath(West, new Cell(2, 4), path);
            walker.Expand(path, cells);
            Equal(string.Join(" ", cells.Select(point => point.Cell)), "0,0 0,1 1,2 1,3 2,4");
            NavGrid grid = hexes.Grid;
            Equal($"{grid.Neighbour(West, Heading.SouthEast)} {grid.OutlineOf(West, new WorldPoint[6])}", "0,1 6");
            Equal(grid.CentreOf(new Cell(0, 4)).Y < 0, true);
            Equal(grid.CellAt(grid.CentreOf(new Cell(3, 3)), 1), new Cell(3, 3, 1));
        }
    }

    public void PaysForDiagonalsAndWalls()
    {
        var def = new WorldDef { Grid = new NavGrid(7, 7), Metric = Metric.Custom, Diagonal = 1.5 };
        def.Profiles.Add(new NavProfile { Name = "Shy", WallCost = 4 });
        using (NavMap room = NavMap.Bake(def))
        using (NavQuery walker = new NavQuery(room), shy = new NavQuery(room, "Shy"))
        {
            Equal($"{walker.FindCost(West, new Cell(2, 2))} {room.Info.Diagonal} {room.GetProfile(1).WallCost}", "3 1.5 4");
            var breakdown = new CostBreakdown();
            shy.FindPath(West, new Cell(1, 0), path);
            shy.Explain(path, breakdown);
            Equal(breakdown.NearWalls, 4.0);
        }
    }
}
