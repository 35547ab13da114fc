// Times one path from JavaScript, points included, beside easystarjs and pathfinding.
// Neither finds the cheapest path: pathfinding knows no costs, and easystarjs's estimate may be too high.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

import easystarjs from 'easystarjs';
import { NavMap, Query } from 'navlib';

type Trip = [[number, number], [number, number]];
/** Gives how many points the path has. */
type Finder = (trip: Trip) => number;
interface Level { name: string; costs: number[][]; trips: Trip[]; nativeMicros: number; nativeBakeMicros: number }

interface PathfindingGrid { clone(): PathfindingGrid }
const pathfinding = createRequire(import.meta.url)('pathfinding') as {
    Grid: new (walls: number[][]) => PathfindingGrid;
    AStarFinder: new (options: object) => { findPath(...values: (number | PathfindingGrid)[]): unknown[] };
    DiagonalMovement: { Always: number };
};

function withEasystar(costs: number[][]): Finder {
    const finder = new easystarjs.js(), kinds = [...new Set(costs.flat())].filter(cost => cost > 0);
    finder.setGrid(costs);
    finder.setAcceptableTiles(kinds);
    for (const cost of kinds) finder.setTileCost(cost, cost);
    finder.enableDiagonals();
    finder.enableSync();
    return ([start, goal]) => {
        let count = 0;
        finder.findPath(...start, ...goal, path => { count = Math.max(1, path.length); });
        finder.calculate();
        return count;
    };
}

/** A search spoils its grid, so its documentation has each use a clone. */
function withPathfinding(costs: number[][]): [Finder, Finder] {
    const grid = new pathfinding.Grid(costs.map(row => row.map(cost => Number(cost === 0))));
    const finder = new pathfinding.AStarFinder({ diagonalMovement: pathfinding.DiagonalMovement.Always });
    return [([start, goal]) => finder.findPath(...start, ...goal, grid.clone()).length, () => Number(!!grid.clone())];
}

/** Microseconds of processor time. */
function now(): number {
    const { user, system } = process.cpuUsage();
    return user + system;
}

/** The best of several rounds, since the first ones run before the compiler has. */
function time(find: Finder, trips: Trip[], rounds: number): number {
    return Math.min(...Array.from({ length: rounds }, () => {
        const began = now();
        if (!trips.every(trip => find(trip) > 0)) throw new Error('a trip has no path');
        return (now() - began) / trips.length;
    }));
}

const round = (value: number) => Number(value.toPrecision(3));
const table: Record<string, object> = {};
await NavMap.fromCosts([[1]]);
for (const { name, costs, trips, ...native } of JSON.parse(readFileSync('levels.json', 'utf8')) as Level[]) {
    const began = now();
    const map = await NavMap.fromCosts(costs, { profiles: [{ name: 'Any', corners: 'always' }] });
    const bake = now() - began, few = costs.length > 100 ? trips.slice(0, 12) : trips;
    // A query remembers parts of its paths, so none is asked for the same trip twice.
    const navlib = Math.min(...Array.from({ length: 30 }, () => {
        const query = new Query(map);
        const micros = time(([start, goal]) => query.findPath(start, goal).points.length, trips, 1);
        query.dispose();
        return micros;
    }));
    const [easystar = 0, cloning = 0, clone = 0] =
        [withEasystar(costs), ...withPathfinding(costs)].map(find => time(find, few, 2));
    table[name] = {
        'navlib, us': round(navlib), 'easystarjs': round(easystar), 'pathfinding': round(cloning),
        'of which cloning': round(clone), 'ratio': round(Math.min(easystar, cloning) / navlib),
        'x native path': round(navlib / native.nativeMicros), 'x native bake': round(bake / native.nativeBakeMicros),
    };
    map.dispose();
}
console.table(table);
