using System;
using System.Linq;
using Navlib;

sealed partial class Tests
{
    public void SightAndSlidesStopAtTheWall()
    {
        var cells = new NavResults<Cell>();
        query.FindView(new Cell(3, 2), 1, cells);
        Equal(string.Join(" ", cells), "3,1 2,2 3,2 4,2 3,3");
        Equal($"{query.CanSee(West, East)} {query.CanSee(West, new Cell(4, 0))}", "False True");
        WorldPoint from = map.Grid.CentreOf(West), to = map.Grid.CentreOf(East);
        RayHit hit = query.CastRay(from, to).Value;
        Equal($"{hit.Cell} {hit.Side} {hit.Point.X} {hit.IsThinWall} {query.CastRay(from, from)}", "4,0 West -36 False ");
        Equal(Math.Round(query.Slide(from, to, 2).X, 6), -38.0);
    }

    public void TheGapIsMustPass()
    {
        var cells = new NavResults<Cell>();
        Cell[] starts = { West }, goals = { East };
        query.FindMustPass(starts, goals, cells);
        Equal(string.Join(" ", cells), "3,4 4,4 5,4");
        Equal($"{query.WouldCutOff(starts, goals, cells)} {query.WouldCutOff(starts, goals, new[] { new Cell(1, 1) })}",
              "True False");
        Equal($"{query.RandomReachable(West, 7, 0)} {query.RandomReachable(new Cell(4, 1), 7)}", "0,0 ");
    }

    public void ARangePassesAlliesAndUsesKeys()
    {
        var cells = new NavResults<ReachedCell>();
        Cell[] units = { West, new Cell(1, 0), new Cell(0, 1) };
        query.FindRange(West, 2, cells, blocked: units, allies: new[] { units[1] });
        Equal(string.Join(" ", cells.Select(reached => reached.Cell.ToString()).OrderBy(text => text)), "0,0 1,1 2,0");
        query.FindRange(West, 8, cells, doors: new[] { new DoorState { Door = 0, Open = true } });
        Equal($"{query.PathInRange(East, path)} {path.Cost}", "Found 8");
    }

    public void FieldsTakeSeedsFleeAndRepair()
    {
        using (var field = new NavField())
        {
            Cell[] sources = { West, East };
            double[] costs = { 0, -20 };
            query.FindField(sources, field, sourceCosts: costs, repair: true);
            Equal(field.CostAt(West), -4.0);
            map.Apply(changes.SetDoor(0, true));
            query.FindField(sources, field, sourceCosts: costs, repair: true);
            Equal(field.CostAt(West), -12.0);
            query.FindField(new[] { West }, field, Flow.Flee, fleeWeight: 2);
            Equal(field.CostAt(new Cell(8, 4)), -24.0);
            Throws<NavException>(() => query.FindField(sources, field, sourceCosts: new double[1]));
        }
    }
}
