using System;
using System.Linq;
using Navlib;

sealed partial class Tests
{
    public void AgentsPassEachOtherInAGap()
    {
        using (var crowd = new NavCrowd(map, new CrowdOptions { Effort = 2 }))
        {
            ulong quick = crowd.Add(West), slow = crowd.Add(East, new AgentOptions { Speed = 0.5, Priority = 1 });
            Equal($"{crowd.HasRoom(West)} {crowd.AgentAt(East) == slow} {crowd.AgentAt(new Cell(1, 1))}", "False True ");
            crowd.SetGoal(quick, East, Arrival.Exact);
            crowd.SetWaypoints(slow, new[] { new Cell(0, 4), West });
            var states = new NavResults<AgentState>();
            for (int tick = 0; tick < 200; ++tick)
                crowd.Step();
            crowd.GetStates(states);
            Equal(string.Join(" ", states.Select(state => $"{state.Cell} {state.Status}")), "8,0 Arrived 0,0 Arrived");
            Equal(crowd.GetState(slow).Position, map.Grid.CentreOf(West));
            crowd.Remove(slow);
            Throws<NavException>(() => crowd.ClearGoal(slow));
        }
    }

    public void ACopyOfACrowdGoesItsOwnWayWithoutGarbage()
    {
        using (var crowd = new NavCrowd(map))
        {
            ulong agent = crowd.Add(West);
            using (NavCrowd copy = crowd.Copy())
            {
                var states = new NavResults<AgentState>();
                Action tick = () => { crowd.Step(); copy.Step(); copy.GetStates(states, 0.5); };
                crowd.SetGoals(agent, new[] { East, new Cell(0, 2) });
                copy.SetGoalTag(agent, "café");
                copy.SetOptions(agent, new AgentOptions { Speed = 0.5 });
                tick();
                long before = GC.GetAllocatedBytesForCurrentThread();
                for (int i = 0; i < 29; ++i)
                    tick();
                Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0L);
                Equal($"{crowd.GetState(agent).Cell} {states[0].Cell} {copy.Info.Ticks}", "0,2 3,4 30");
            }
        }
    }
}
