// The questions, and the fields and followers that some give.
import type { Cell, CellLike, Point, PointLike } from './codecs.js';
import { type Cells, doorStates, type Goal, listed, PathRequest, withDoors } from './goals.js';
import { Owner } from './handle.js';
import { NavMap } from './map.js';
import { answer, type Path, withPath } from './path.js';
import * as raw from './raw.g.js';

/** Asks one map for one profile, by default the first. Keep it: it owns the working memory. */
export class Query extends Owner {
    private sliced: PathRequest | undefined;

    constructor(readonly map: NavMap, profile?: string) {
        super(raw.queryCreate(NavMap.handleOf(map), profile ?? null));
    }

    /** The cheapest path from any start to any goal. If there is none, its `status` says why. */
    findPath(start: Cells, goal: Goal, options: raw.PathOptions = {}): Path {
        const request = new PathRequest(this.map.handle, start, goal, options);
        return request.during(() => answer(this.handle, path => raw.findPath(this.handle, request.members, path)));
    }

    /** Starts a search for `resumePath`. Any other search on this query ends it. */
    beginPath(start: Cells, goal: Goal, options: raw.PathOptions = {}): void {
        const request = new PathRequest(this.map.handle, start, goal, options);
        request.during(() => { raw.beginPath(this.handle, request.members); });
        this.sliced = request;
    }

    /** The status is "in-progress" until the search ends. */
    resumePath(maxExpansions: number): Path {
        const resume = () => answer(this.handle, path => raw.resumePath(this.handle, maxExpansions, path));
        return this.sliced ? this.sliced.during(resume) : resume();
    }

    /** Finds a path for a unit to keep as it walks. */
    follow(start: Cells, goal: Goal, options: raw.PathOptions = {}): Follower {
        return new Follower(this, new PathRequest(this.map.handle, start, goal, options));
    }

    /** Every cell of a path. A smoothed segment adds only its end. */
    expand(path: Path): Cell[] {
        return withPath(path, at => raw.expandPath(this.handle, at)).map(point => point.cell);
    }

    /** A path's cost on today's map, by source. An error if it can no longer be walked. */
    explain(path: Path, doors?: raw.PathOptions['doors']): raw.Breakdown {
        const [costs] = withPath(path, at => doors
            ? raw.explainPathWithDoors(this.handle, at, doorStates(this.map.handle, doors))
            : raw.explainPath(this.handle, at));
        const { terrainCount, layerCount } = this.map.info;
        costs.terrains.length = terrainCount;
        costs.layers.length = costs.exposure.length = layerCount;
        return costs;
    }

    /** `Infinity` if there is no path. */
    findCost(start: CellLike, goal: CellLike): number {
        return raw.findCost(this.handle, start, goal);
    }

    /** A table, with a row for each start and a column for each goal. */
    findCosts(starts: Cells, goals: Cells): Float64Array[] {
        const rows = [...listed(starts)], costs = raw.findCosts(this.handle, rows, listed(goals));
        const width = costs.length / rows.length;
        return rows.map((_, row) => costs.subarray(row * width, (row + 1) * width));
    }

    isReachable(start: CellLike, goal: CellLike): boolean {
        return raw.isReachable(this.handle, start, goal);
    }

    /** The nearest cell where the agent fits. It may be out of reach. */
    nearestOpen(cell: CellLike, maxDistance = Infinity): Cell | null {
        return raw.nearestOpen(this.handle, cell, maxDistance);
    }

    randomReachable(start: CellLike, seed: number, maxCost = Infinity): Cell | null {
        return raw.randomReachable(this.handle, start, seed, maxCost);
    }

    /** Every cell that the budget reaches, cheapest first. */
    findRange(start: CellLike, budget: number, options: raw.RangeOptions = {}): raw.ReachedCell[] {
        return raw.findRange(this.handle, { ...withDoors(this.map.handle, options, raw.rangeOptions), start, budget });
    }

    /** The way to a cell of the last range, with no search. */
    pathInRange(cell: CellLike): Path {
        return answer(this.handle, path => raw.pathInRange(this.handle, cell, path));
    }

    /** A cost and a step for every cell. Given an earlier field, it fills or repairs that one. */
    findField(sources: Cells, options: raw.FieldOptions = {}, field = new Field()): Field {
        const request = { ...withDoors(this.map.handle, options, raw.fieldOptions), sources: listed(sources) };
        raw.findField(this.handle, request, field.handle);
        field.planes = undefined;
        return field;
    }

    /** Whether new walls would leave a start with no way to any goal. The map does not change. */
    wouldCutOff(starts: Cells, goals: Cells, walls: Cells): boolean {
        return raw.wouldCutOff(this.handle, listed(starts), listed(goals), listed(walls));
    }

    /** The cells where one wall would do that. */
    findMustPass(starts: Cells, goals: Cells): Cell[] {
        return raw.findMustPass(this.handle, listed(starts), listed(goals));
    }

    /** Only walls, thin walls and shut doors stop sight. */
    canSee(viewer: CellLike, cell: CellLike): boolean {
        return raw.canSee(this.handle, viewer, cell);
    }

    /** The cells in sight, and the walls that bound them. */
    findView(viewer: CellLike, radius: number): Cell[] {
        return raw.findView(this.handle, viewer, radius);
    }

    /** Whether the agent fits all along the line. */
    hasLineOfSight(from: CellLike, to: CellLike): boolean {
        return raw.hasLineOfSight(this.handle, from, to);
    }

    /** Where a line between world positions first meets what stops sight. */
    castRay(from: PointLike, to: PointLike, floor = 0): raw.RayHit | null {
        return raw.castRay(this.handle, from, to, floor);
    }

    /** Where a disc ends that moves towards a world position, and slides along walls. */
    slide(from: PointLike, to: PointLike, radius = 0, floor = 0): Point {
        return raw.slide(this.handle, from, to, radius, floor);
    }

    /** What the bake knows of each cell of an area, row by row. */
    inspect(area: raw.RectInit): raw.CellInfo[] {
        return raw.inspect(this.handle, area);
    }
}

/** From `Query.findField`. Any number of agents can steer by one. */
export class Field extends Owner {
    /** @internal */
    planes: [Float32Array, Uint8Array] | undefined;

    /** @internal */
    constructor() {
        super(raw.fieldCreate());
    }

    /** Row by row, and floor after floor. `Infinity` where unreachable. */
    get costs(): Float32Array {
        return (this.planes ??= raw.fieldCopy(this.handle))[0];
    }

    /** Likewise. 0 is east, and so on clockwise to 7. 8 is no step, and 9 a link. */
    get steps(): Uint8Array {
        return (this.planes ??= raw.fieldCopy(this.handle))[1];
    }

    costAt(cell: CellLike): number {
        return raw.fieldCost(this.handle, cell);
    }

    /** null at a source, and where there is no way. */
    next(cell: CellLike): Cell | null {
        return raw.fieldNext(this.handle, cell)?.cell ?? null;
    }
}

/** From `Query.follow`: a path that one unit keeps while it walks. */
export class Follower extends Owner {
    /** @internal */
    constructor(private readonly query: Query, private readonly request: PathRequest) {
        super(raw.followerCreate());
        request.during(() => raw.followerFollow(this.handle, query.handle, request.members));
    }

    get state(): raw.FollowerState {
        return raw.followerState(this.handle);
    }

    /** The cell after the unit's or, on a smoothed path, the next corner. null at the end, and off the path. */
    get next(): Cell | null {
        const { hasNext, next } = this.state;
        return hasNext ? next.cell : null;
    }

    /** The path's points that are still to come. */
    get ahead(): Cell[] {
        return raw.followerAhead(this.handle).map(point => point.cell);
    }

    /** Tells it where the unit is now. */
    moveTo(cell: CellLike): void {
        raw.followerMoveTo(this.handle, cell);
    }

    /** Replaces the option `doors`, as when the unit finds a key. */
    setDoors(doors: Readonly<Record<string, boolean>>): void {
        raw.followerSetDoors(this.handle, doorStates(this.query.map.handle, doors));
    }

    /** Whether the rest can still be walked. */
    isClear(blocked: Iterable<CellLike> = []): boolean {
        return raw.followerIsClear(this.handle, this.query.handle, blocked);
    }

    /** Keeps a clear path, and otherwise finds the cheapest from where the unit is. */
    repair(blocked: Iterable<CellLike> = []): raw.PathStatus {
        return this.request.during(() => raw.followerRepair(this.handle, this.query.handle, blocked));
    }
}
