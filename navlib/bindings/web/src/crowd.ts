import type { CellLike } from './codecs.js';
import { type Cells, checked, isOneCell, names, type Place } from './goals.js';
import { Owner } from './handle.js';
import { NavMap } from './map.js';
import * as raw from './raw.g.js';

/** Also cells to visit in order, or those of one of the map's patrols. A looped list never ends. */
export type CrowdGoal = Cells | Place | { readonly waypoints: Iterable<CellLike>; readonly looped?: boolean }
    | { readonly patrol: string };

/** Agents that walk on one map, and never overlap, swap places or cross. Each is known by the id from `add`. */
export class Crowd extends Owner {
    readonly map: NavMap;

    /** Given a crowd, it makes a copy with the same agents and ids, which goes on exactly as that would. */
    constructor(source: NavMap | Crowd, options: raw.CrowdOptions = {}) {
        super(source instanceof Crowd ? raw.crowdCopy(source.handle)
                                      : raw.crowdCreate(NavMap.handleOf(source), checked(options, raw.crowdOptions)));
        this.map = source instanceof Crowd ? source.map : source;
    }

    private agentOptions(options: raw.AgentOptions): raw.AgentOptionsInit {
        return { ...checked(options, raw.agentOptions), profile: this.map.profileIndex(options.profile) };
    }

    hasRoom(cell: CellLike, profile?: string): boolean {
        return raw.crowdHasRoom(this.handle, cell, this.map.profileIndex(profile));
    }

    /** An error unless the agent has room. */
    add(cell: CellLike, options: raw.AgentOptions = {}): number {
        return raw.crowdAdd(this.handle, cell, this.agentOptions(options));
    }

    remove(agent: number): void {
        raw.crowdRemove(this.handle, agent);
    }

    /** Replaces them all, so name the agent's profile again. That cannot change. */
    setOptions(agent: number, options: raw.AgentOptions): void {
        raw.crowdSetOptions(this.handle, agent, this.agentOptions(options));
    }

    /** With null, the agent settles where it is. A goal that cannot be reached makes it stuck. */
    setGoal(agent: number, goal: CrowdGoal | null, arrival: raw.Arrival = 'near'): void {
        if (goal === null) raw.crowdClearGoal(this.handle, agent);
        else if (names(goal, 'tag')) raw.crowdSetGoalTag(this.handle, agent, goal.tag, arrival);
        else if (names(goal, 'zone')) raw.crowdSetGoalZone(this.handle, agent, goal.zone, arrival);
        else if (names(goal, 'patrol')) raw.crowdSetPatrol(this.handle, agent, goal.patrol, arrival);
        else if (names(goal, 'waypoints'))
            raw.crowdSetWaypoints(this.handle, agent, goal.waypoints, goal.looped ?? false, arrival);
        else if (isOneCell(goal)) raw.crowdSetGoal(this.handle, agent, goal, arrival);
        else raw.crowdSetGoals(this.handle, agent, goal, arrival);
    }

    /** Runs one tick, on the map as it is now. */
    step(): void {
        raw.crowdStep(this.handle);
    }

    /** `share` says when in the last tick the position is wanted, from 0 at its start to 1 at its end. */
    state(agent: number, share = 1): raw.AgentState {
        return raw.crowdState(this.handle, agent, share);
    }

    /** Until an agent is removed, they are in the order of adding. */
    states(share = 1): raw.AgentState[] {
        return raw.crowdStates(this.handle, share);
    }

    /** The agent whose body covers the cell. */
    agentAt(cell: CellLike): number | null {
        return raw.crowdAgentAt(this.handle, cell) || null;
    }

    get size(): number {
        return raw.crowdInfo(this.handle).agentCount;
    }

    get ticks(): number {
        return raw.crowdInfo(this.handle).ticks;
    }
}
