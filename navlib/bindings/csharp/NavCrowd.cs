using System;
using System.Collections.Generic;
using static Navlib.Native;

namespace Navlib
{
    public sealed class CrowdOptions
    {
        /// <summary>Scales the work that a tick may spend on routes, from 0.01 to 1000.</summary>
        public double Effort = navlib_default_crowd_options().Effort;
        /// <summary>A diagonal move takes as much longer as it is long.</summary>
        public bool EvenPace = navlib_default_crowd_options().EvenPace;
        /// <summary>An agent is stuck when it has come no nearer in the time of this many moves.</summary>
        public int Patience = navlib_default_crowd_options().Patience;
    }

    public sealed class AgentOptions
    {
        /// <summary>Gives the agent its size, its moves and its costs.</summary>
        public int Profile;
        /// <summary>Moves a tick, from 0.001 to 1.</summary>
        public double Speed = 1;
        /// <summary>The higher goes first.</summary>
        public int Priority;
        /// <summary>Once it has arrived, or while it has no goal, it steps aside for nobody.</summary>
        public bool Pinned;
    }

    /// <summary>Agents that walk on one map, and never overlap, swap places or cross. One thread uses it at a time.</summary>
    public sealed unsafe class NavCrowd : IDisposable
    {
        readonly CrowdHandle handle;
        readonly ListBuffer<Cell> cellBuffer = new ListBuffer<Cell>();
        byte[] tagBuffer;

        public NavCrowd(NavMap map, CrowdOptions options = null)
        {
            options = options ?? new CrowdOptions();
            var given = new CrowdSettings
            {
                StructSize = (uint)sizeof(CrowdSettings), Effort = options.Effort, EvenPace = options.EvenPace,
                Patience = options.Patience,
            };
            NavError status = navlib_crowd_create(NotNull(map, nameof(map)).Handle, &given, out IntPtr created);
            handle = NavHandle.Own(new CrowdHandle(), status, created);
        }

        NavCrowd(CrowdHandle original)
        {
            NavError status = navlib_crowd_copy(original, out IntPtr created);
            handle = NavHandle.Own(new CrowdHandle(), status, created);
        }

        /// <summary>It has the same agents and ids, and goes on exactly as this one would.</summary>
        public NavCrowd Copy() => new NavCrowd(handle);

        public void Dispose() => handle.Dispose();

        /// <summary>Whether an agent of the profile fits at the cell, clear of all others.</summary>
        public bool HasRoom(Cell cell, int profile = 0)
        {
            byte fits;
            Check(navlib_crowd_has_room(handle, cell, profile, &fits));
            return fits != 0;
        }

        /// <summary>Returns the agent's id, which is never 0. Throws unless it has room.</summary>
        public ulong Add(Cell cell, AgentOptions options = null)
        {
            AgentSettings given = SettingsOf(options);
            ulong agent;
            Check(navlib_crowd_add(handle, cell, &given, &agent));
            return agent;
        }

        public void Remove(ulong agent) => Check(navlib_crowd_remove(handle, agent));

        /// <summary>The profile cannot change.</summary>
        public void SetOptions(ulong agent, AgentOptions options)
        {
            AgentSettings given = SettingsOf(options);
            Check(navlib_crowd_set_options(handle, agent, &given));
        }

        /// <summary>Quick, since routes are found in Step. A goal that cannot be reached makes the agent stuck.</summary>
        public void SetGoal(ulong agent, Cell goal, Arrival arrival = Arrival.Near) =>
            Check(navlib_crowd_set_goal(handle, agent, goal, arrival));

        /// <summary>The cheapest of them to reach.</summary>
        public void SetGoals(ulong agent, IReadOnlyList<Cell> goals, Arrival arrival = Arrival.Near)
        {
            fixed (Cell* cells = cellBuffer.Fill(NotNull(goals, nameof(goals))))
                Check(navlib_crowd_set_goals(handle, agent, cells, cellBuffer.Count, arrival));
        }

        /// <summary>The cheapest to reach of the markers with this tag.</summary>
        public void SetGoalTag(ulong agent, string tag, Arrival arrival = Arrival.Near) =>
            Check(navlib_crowd_set_goal_tag(handle, agent, Utf8.Write(NotNull(tag, nameof(tag)), ref tagBuffer), arrival));

        /// <summary>The cheapest cell to reach of the zone with this name, and of the zones with this tag.</summary>
        public void SetGoalZone(ulong agent, string zone, Arrival arrival = Arrival.Near) =>
            Check(navlib_crowd_set_goal_zone(handle, agent, Utf8.Write(NotNull(zone, nameof(zone)), ref tagBuffer), arrival));

        /// <summary>The waypoints of the map's patrol with this name.</summary>
        public void SetPatrol(ulong agent, string patrol, Arrival arrival = Arrival.Near) =>
            Check(navlib_crowd_set_patrol(handle, agent, Utf8.Write(NotNull(patrol, nameof(patrol)), ref tagBuffer), arrival));

        /// <summary>Cells to visit in order. A looped list never ends.</summary>
        public void SetWaypoints(ulong agent, IReadOnlyList<Cell> waypoints, bool looped = false,
                                 Arrival arrival = Arrival.Near)
        {
            fixed (Cell* cells = cellBuffer.Fill(NotNull(waypoints, nameof(waypoints))))
                Check(navlib_crowd_set_waypoints(handle, agent, cells, cellBuffer.Count, Flag(looped), arrival));
        }

        /// <summary>The agent settles where it is.</summary>
        public void ClearGoal(ulong agent) => Check(navlib_crowd_clear_goal(handle, agent));

        /// <summary>Runs one tick, on the map as it is now.</summary>
        public void Step() => Check(navlib_crowd_step(handle));

        /// <summary>The share says when in the last tick the position is wanted, from 0 at its start to 1 at its end.</summary>
        public AgentState GetState(ulong agent, double share = 1)
        {
            AgentState state;
            Check(navlib_crowd_state(handle, agent, share, &state));
            return state;
        }

        /// <summary>Of all agents. Until one is removed, they are in the order of adding.</summary>
        public void GetStates(NavResults<AgentState> states, double share = 1)
        {
            int count;
            NavError status;
            do
            {
                fixed (AgentState* target = NotNull(states, nameof(states)).Items)
                    status = navlib_crowd_states(handle, share, target, states.Items.Length, &count);
            } while (states.GrewAfter(status));
            states.Count = count;
        }

        /// <summary>The agent whose body covers the cell, or null.</summary>
        public ulong? AgentAt(Cell cell)
        {
            ulong agent;
            Check(navlib_crowd_agent_at(handle, cell, &agent));
            return agent != 0 ? agent : (ulong?)null;
        }

        public CrowdInfo Info
        {
            get
            {
                CrowdInfo info;
                Check(navlib_crowd_info(handle, &info));
                return info;
            }
        }

        static AgentSettings SettingsOf(AgentOptions o) => o == null ? navlib_default_agent_options() : new AgentSettings
        {
            StructSize = (uint)sizeof(AgentSettings), Profile = o.Profile, Speed = o.Speed, Priority = o.Priority,
            Pinned = o.Pinned,
        };
    }
}
