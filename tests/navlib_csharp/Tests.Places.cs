using System;
using System.Linq;
using Navlib;

sealed partial class Tests
{
    static readonly DoorState[] GateKey = { new DoorState(0) };

    public void AKeyOpensADoorForOneQuery()
    {
        var request = new PathRequest { Start = West, Goal = East, Doors = GateKey, MaxCost = 8 };
        Equal(query.FindPath(request, path), PathStatus.Found);
        var breakdown = new CostBreakdown();
        Equal($"{query.TryExplain(path, breakdown)} {query.TryExplain(path, breakdown, GateKey)} {breakdown.Total}", "False True 8");
        request.Doors = null;
        Equal(query.FindPath(request, path), PathStatus.TooFar);
    }

    public void ARequestWeighsGoalsAndChoosesAStart()
    {
        var request = new PathRequest
        {
            Starts = new[] { East, West }, Goals = new[] { new Cell(7, 0), new Cell(0, 3) }, GoalCosts = new[] { 0, -5.0 },
        };
        query.FindPath(request, path);
        Equal($"{path.Start} {path.Goal} {path.Cost}", "1 1 3");
        request.GoalCosts = new[] { 1.0 };
        Throws<NavException>(() => query.FindPath(request, path));
    }

    public void ZonesPatrolsAndPropertiesSurviveARoundTrip()
    {
        var camp = new NavZone { Name = "Camp", Tag = "sûr", Cells = new[] { new Cell(2, 2) }, Properties = { ["owner"] = "orcs" } };
        map.Apply(changes.ReplaceZones(new[] { camp })
            .ReplacePatrols(new[] { new NavPatrol { Name = "Round", Waypoints = new[] { new Cell(1, 4) } } })
            .AddDoor(new NavDoor { Name = "Flap", Profiles = 2, Properties = { ["key"] = "red" } }));
        map.Apply(changes.Clear().ReplaceDoors(new[] { map.GetDoor(1) }).SetProperty(NavList.Zones, 0, "loot", "3"));
        NavZone zone = map.GetZone(map.IndexOf(NavList.Zones, "Camp"));
        Equal($"{zone.Tag} {zone.Cells[0]} {string.Join(" ", zone.Properties.Values)}", "sûr 2,2 3 orcs");
        Equal($"{map.GetDoor(0).Profiles} {map.GetDoor(0).Properties["key"]} {map.GetPatrol(0).Waypoints[0]}", "2 red 1,4");
        query.FindPath(new PathRequest { Start = West, GoalZone = "sûr" }, path);
        Equal(path.Cost, 4.0);
        using (var crowd = new NavCrowd(map))
        {
            ulong camper = crowd.Add(West), guard = crowd.Add(new Cell(0, 4));
            crowd.SetGoalZone(camper, "Camp");
            crowd.SetPatrol(guard, "Round");
            for (int tick = 0; tick < 9; ++tick)
                crowd.Step();
            Equal($"{crowd.GetState(camper).Cell} {crowd.GetState(guard).Cell}", "2,2 1,4");
        }
    }

    public void AFollowerRepairsItsPathWithoutGarbage()
    {
        using (var follower = new NavFollower())
        {
            var request = new PathRequest { Start = West, IsGoal = cell => cell == East, Doors = GateKey };
            Equal(follower.Follow(query, request), PathStatus.Found);
            follower.MoveTo(follower.State.Next.Cell);
            Equal($"{follower.IsClear(query)} {follower.IsClear(query, new[] { new Cell(6, 0) })}", "True False");
            follower.SetDoors(null);
            Equal($"{follower.Repair(query)} {follower.State.Cost}", "Found 15");
            var ahead = new NavResults<NavWaypoint>();
            follower.GetAhead(ahead);
            Equal(ahead.Last().Cell, East);
            long before = GC.GetAllocatedBytesForCurrentThread();
            while (follower.Repair(query) == PathStatus.Found && follower.State.HasNext)
                follower.MoveTo(follower.State.Next.Cell);
            Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0L);
            Equal(follower.State.HasArrived, true);
        }
    }
}
