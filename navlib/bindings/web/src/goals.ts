// Goals, and the requests that C takes.
import { cell, type Cell, type CellLike } from './codecs.js';
import type { Handle } from './handle.js';
import { host, native } from './module.js';
import * as raw from './raw.g.js';

/** One cell, or any number. */
export type Cells = CellLike | Iterable<CellLike>;
/** The markers with a tag, or the cells of the zones with a name or tag. */
export type Place = { readonly tag: string } | { readonly zone: string };
export type Goal = Cells | Place | ((cell: Cell) => boolean);

export function isOneCell(cells: Cells): cells is CellLike {
    if (typeof cells !== 'object') throw new TypeError(`${String(cells)} is no cell, and no list of cells`);
    return Array.isArray(cells) ? typeof cells[0] === 'number' : !(Symbol.iterator in cells);
}

export function listed(cells: Cells): Iterable<CellLike> {
    return isOneCell(cells) ? [cells] : cells;
}

/** Tells `{ tag }` and its like from a cell, even one that has such a property besides. */
export function names<Key extends string>(goal: unknown, key: Key): goal is Readonly<Record<Key, unknown>> {
    return typeof goal === 'object' && goal !== null && key in goal && !('x' in goal);
}

export function doorStates(map: Handle, doors: Readonly<Record<string, boolean>>): raw.DoorState[] {
    return Object.entries(doors).map(([name, open]) => ({ door: raw.mapIndexOf(map, 'doors', name), open }));
}

/** A misspelt option would otherwise be ignored. */
export function checked<Options extends object>(options: Options, known: readonly string[]): Options {
    for (const name in options) {
        if (!known.includes(name)) throw new TypeError(`there is no option ${name}; there are ${known.join(', ')}`);
    }
    return options;
}

/** A copy of the options with their doors looked up, for the caller to complete. */
export function withDoors<Options extends Pick<raw.PathOptions, 'doors'>>(
    map: Handle, options: Options, known: readonly string[],
): Omit<Options, 'doors'> & { doors: raw.DoorState[] | undefined } {
    return { ...checked(options, known), doors: options.doors && doorStates(map, options.doors) };
}

export class PathRequest {
    readonly members: raw.PathOptionsInit;
    private readonly isGoal: ((cell: Cell) => boolean) | undefined;

    constructor(map: Handle, start: Cells, goal: Goal, options: raw.PathOptions) {
        const members: raw.PathOptionsInit = this.members = withDoors(map, options, raw.pathOptions);
        if (isOneCell(start)) members.start = start;
        else Object.assign(members, { start: [-1, -1], starts: start }); // With an empty list, navlib takes `start`.
        if (typeof goal === 'function') {
            this.isGoal = goal;
            Object.assign(members, { goalKind: 'predicate', isGoal: native('host_predicate')() });
        } else if (names(goal, 'tag')) Object.assign(members, { goalKind: 'tag', goalTag: goal.tag });
        else if (names(goal, 'zone')) Object.assign(members, { goalKind: 'zone', goalZone: goal.zone });
        else if (isOneCell(goal)) members.goal = goal;
        else Object.assign(members, { goalKind: 'list', goals: goal });
    }

    /** Makes a call in which navlib may ask the predicate. */
    during<T>(call: () => T): T {
        const { isGoal } = this, outer = host.isGoal;
        if (!isGoal) return call();
        const errors: unknown[] = [];
        host.isGoal = address => {
            try {
                return errors.length > 0 || Boolean(isGoal(cell.read(address)) as unknown);
            } catch (error) { // It must not pass through C++. Saying yes ends the search.
                errors.push(error);
                return true;
            }
        };
        try {
            const answer = call();
            if (errors.length) throw errors[0];
            return answer;
        } finally {
            host.isGoal = outer;
        }
    }
}
