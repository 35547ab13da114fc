// Makes a JavaScript function of a C function, from the roles of its parameters. See generator/roles.py.
import { bool, type Codec, int32, pack, readList, textAt } from './codecs.js';
import { allocate, NavError, native, withScratch } from './module.js';
import type { ErrorCode } from './raw.g.js';

type Role = 'given' | 'pointed' | 'listed' | 'answer' | 'found' | 'buffer' | 'capacity' | 'count';
type Parameter = readonly [Role, Codec<unknown>];
type Values = (number | bigint)[];

export const FIRST_CAPACITY = 256;

/** What a function returns whose buffer is its caller's, inside a path, and too short. */
export class ShortBuffer {
    readonly needed = native('navlib_needed_capacity')();
}

function passAll(inputs: Parameter[], given: unknown[]): Values {
    const values: Values = [];
    inputs.forEach(([role, codec], index) => {
        if (role === 'listed') values.push(...pack(codec, given[index] as Iterable<unknown>));
        else values.push(codec.pass(given[index]));
    });
    return values;
}

function readAll(outputs: Parameter[], places: number[], count: number): unknown {
    const answers: unknown[] = [];
    for (const [index, [role, codec]] of outputs.entries()) {
        const at = places[index] ?? 0;
        if (role === 'found' && !bool.read(at)) return null;
        if (role === 'answer') answers.push(codec.read(at));
        if (role === 'buffer') answers.push(codec.copy?.(at, count) ?? readList(codec, at, count));
    }
    return answers.length > 1 ? answers : answers[0];
}

/** A function with no `result` gives a status, which becomes an exception. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- raw.g.ts states each signature.
export function bind<Given extends unknown[], Answer>(
    errors: { word(raw: number): ErrorCode }, name: string, parameters: Parameter[], result?: Codec<unknown>,
): (...given: Given) => Answer {
    const inputs = parameters.filter(([role]) => role === 'given' || role === 'pointed' || role === 'listed');
    const outputs = parameters.slice(inputs.length);
    // With no count, navlib tells the size before it does any work. Otherwise the last size is the best guess.
    const hasCount = outputs.some(([role]) => role === 'count');
    let guess = hasCount ? FIRST_CAPACITY : 0;

    function run(values: Values, capacity: number): unknown {
        const places = outputs.map(([role, { size }]) =>
            role === 'capacity' ? capacity : allocate(role === 'buffer' ? size * capacity : size));
        const status = native(name)(...values, ...places);
        if (status) {
            const code = errors.word(status);
            if (code !== 'short-buffer') throw new NavError(code, textAt(native('navlib_last_error')()));
            const short = new ShortBuffer();
            return outputs.length ? run(values, short.needed) : short;
        }
        const count = hasCount ? int32.read(places.at(-1) ?? 0) : capacity;
        if (hasCount) guess = Math.max(FIRST_CAPACITY, 2 * count);
        return readAll(outputs, places, count);
    }

    function compute(values: Values, codec: Codec<unknown>): unknown {
        const at = allocate(codec.size);
        // A struct is written to a place that comes first, and anything smaller is returned.
        if (codec.size > 8) native(name)(at, ...values);
        else int32.write(at, native(name)(...values));
        return codec.read(at);
    }

    return (...given) => withScratch(() => {
        const values = passAll(inputs, given);
        return (result ? compute(values, result) : run(values, guess)) as Answer;
    });
}
