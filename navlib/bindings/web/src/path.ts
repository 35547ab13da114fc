import { FIRST_CAPACITY, type ShortBuffer } from './binder.js';
import { cell, type Cell, int32, pack } from './codecs.js';
import type { Handle } from './handle.js';
import { allocate, withScratch } from './module.js';
import * as raw from './raw.g.js';

/** Plain data, which can be posted to another thread. */
export interface Path extends Omit<raw.Path, 'points' | 'capacity' | 'count'> {
    /** The start, each turning point and the end. Empty unless the status is "found" or "partial". */
    points: Cell[];
    /** For each point, the index of the link that leads to it, if one does. */
    links: (number | null)[];
}

const WAYPOINT = raw.waypointCodec.size;

/** `search` fills the C struct at an address. */
export function answer(query: Handle, search: (path: number) => ShortBuffer | undefined): Path {
    return withScratch(() => {
        const at = allocate(raw.pathCodec.size);
        const withRoom = (capacity: number) => { // The struct starts with its buffer and the buffer's capacity.
            int32.write(at, allocate(capacity * WAYPOINT));
            int32.write(at + int32.size, capacity);
            return at;
        };
        const outcome = search(withRoom(FIRST_CAPACITY));
        if (outcome) raw.copyLastPath(query, withRoom(outcome.needed));
        const found = raw.pathCodec.read(at);
        const points = new Array<Cell>(found.count), links = new Array<number | null>(found.count);
        for (let index = 0, point = found.points; index < found.count; ++index, point += WAYPOINT) {
            const link = int32.read(point + cell.size);
            points[index] = cell.read(point);
            links[index] = link === raw.NONE ? null : link;
        }
        const { status, cost, goal, start, expansions, startHeading, goalHeading } = found;
        const { optimal, smoothed, usedIndex, current } = found;
        return { status, cost, points, links, goal, start, expansions, startHeading, goalHeading,
                 optimal, smoothed, usedIndex, current };
    });
}

/** Lends `use` the path as a C struct. */
export function withPath<T>(path: Path, use: (path: number) => T): T {
    return withScratch(() => {
        const waypoints = path.points.map((point, index) => ({ cell: point, link: path.links[index] ?? raw.NONE }));
        const [points, count] = pack(raw.waypointCodec, waypoints);
        return use(Number(raw.pathCodec.pass({ ...path, points, count, capacity: count })));
    });
}
