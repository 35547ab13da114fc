// How each kind of value passes between JavaScript and WebAssembly. raw.g.ts says which to use where.
import { Handle } from './handle.js';
import { allocate, bytes, NavError, native, view } from './module.js';

/** A column and a row. The floor is left out where it is 0. */
export type Cell = [x: number, y: number] | [x: number, y: number, floor: number];
export type CellLike = readonly number[] | { readonly x: number; readonly y: number; readonly floor?: number };
/** A position in the game's own units. */
export interface Point {
    x: number;
    y: number;
}
export type PointLike = readonly number[] | Readonly<Point>;

export interface Codec<Given, Answer = Given> {
    readonly size: number;
    write(at: number, value: Given): void;
    read(at: number): Answer;
    /** As an argument. A struct goes by its address. */
    pass(value: Given): number | bigint;
    /** A copy of many, where a typed array suits them. */
    copy?(at: number, count: number): ArrayLike<Answer>;
}

function show(value: unknown): string {
    return typeof value === 'number' || typeof value === 'bigint' ? String(value) : JSON.stringify(value);
}

/** WebAssembly would round it or wrap it round. */
function whole(value: unknown, least: number, most: number): number {
    if (typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most) return value;
    throw new TypeError(`${show(value)} is not a whole number from ${least} to ${most}`);
}

function real(value: unknown): number {
    if (typeof value === 'number') return value;
    throw new TypeError(`${show(value)} is not a number`);
}

/** `pass` runs before `store`, which may therefore use `view`. */
function scalar<Given, Answer, Raw extends number | bigint>(
    size: number, pass: (value: Given) => Raw, store: (at: number, raw: Raw) => void, read: (at: number) => Answer,
): Codec<Given, Answer> {
    return { size, pass, read, write: (at, value) => { store(at, pass(value)); } };
}

const store8 = (at: number, raw: number) => { view.setUint8(at, raw); };
const store32 = (at: number, raw: number) => { view.setInt32(at, raw, true); };
const store64 = (at: number, raw: bigint) => { view.setBigUint64(at, raw, true); };
const load32 = (at: number) => view.getInt32(at, true);
const signed = (value: unknown) => whole(value, -(2 ** 31), 2 ** 31 - 1);
const slice = (at: number, size: number) => bytes.buffer.slice(at, at + size);

export const bool = scalar(1, (value: boolean) => value ? 1 : 0, store8, at => view.getUint8(at) !== 0);
export const int32: Codec<number> = scalar(4, signed, store32, load32);
export const uint32 = scalar(4, (value: number) => whole(value, 0, 2 ** 32 - 1), store32, at => load32(at) >>> 0);
export const hash = scalar(8, (value: bigint) => value, store64, at => view.getBigUint64(at, true));
export const uint64 = scalar(8, (value: number) => BigInt(whole(value, 0, Number.MAX_SAFE_INTEGER)), store64,
    at => view.getUint32(at, true) + view.getUint32(at + 4, true) * 2 ** 32);
export const uint8: Codec<number> = {
    ...scalar(1, (value: number) => whole(value, 0, 255), store8, at => view.getUint8(at)),
    copy: (at, count) => new Uint8Array(slice(at, count)),
};
export const float: Codec<number> = {
    ...scalar(4, real, (at, raw) => { view.setFloat32(at, raw, true); }, at => view.getFloat32(at, true)),
    copy: (at, count) => new Float32Array(slice(at, 4 * count)),
};
export const double: Codec<number> = {
    ...scalar(8, real, (at, raw) => { view.setFloat64(at, raw, true); }, at => view.getFloat64(at, true)),
    copy: (at, count) => new Float64Array(slice(at, 8 * count)),
};

const encoder = new TextEncoder(), decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export function textAt(address: number): string {
    return decoder.decode(bytes.subarray(address, bytes.indexOf(0, address)));
}

export const text = scalar(4, (value: string | null) => {
    if (value === null) return 0;
    if (typeof value !== 'string' || value.includes('\0')) throw new TypeError(`${show(value)} is no name`);
    return pack(uint8, encoder.encode(`${value}\0`))[0];
}, store32, at => textAt(load32(at)));

/** Names a cost layer's plane. The other planes have words, and negative numbers. */
export class LayerIndex {
    constructor(readonly index: number) {
        whole(index, 0, 255);
    }
}

/** An enum, as words. null is C's NAVLIB_NONE. */
export function choice<Word extends string>(values: Record<Word, number>): Codec<Word | LayerIndex | null, Word> & {
    word(raw: number): Word;
} {
    const numbers = new Map<unknown, number>([...Object.entries<number>(values), [null, -1]]);
    const words = new Map([...numbers].map(([word, raw]) => [raw, word]));
    const word = (raw: number) => words.get(raw) as Word;
    const pass = (value: Word | LayerIndex | null) => {
        const raw = value instanceof LayerIndex ? value.index : numbers.get(value);
        if (raw === undefined) throw new TypeError(`${show(value)} is none of ${Object.keys(values).join(', ')}`);
        return raw;
    };
    return { ...scalar(4, pass, store32, at => word(load32(at))), word };
}

export function inOneByte<Word extends string>(words: ReturnType<typeof choice<Word>>): Codec<Word> {
    return scalar(1, (value: Word) => Number(words.pass(value)), store8, at => words.word(view.getUint8(at)));
}

export function owned(destroy: string): Codec<Handle> {
    return scalar(4, (value: Handle) => value.get(), store32, at => new Handle(load32(at), destroy));
}

export function struct<Given, Answer>(
    size: number, write: (at: number, value: Given) => void, read: (at: number) => Answer,
): Codec<Given, Answer> {
    const pass = (value: Given) => {
        const at = allocate(size);
        write(at, value);
        return at;
    };
    return { size, write, read, pass };
}

/** A struct that starts from navlib's defaults. */
export function settings<Given>(size: number, source: string, write: (at: number, value: Given) => void) {
    return struct<Given, undefined>(size, (at, value) => {
        native(source)(at);
        write(at, value);
    }, () => undefined);
}

const isArray = Array.isArray as (value: unknown) => value is readonly unknown[];

export const cell = struct<CellLike, Cell>(12, (at, value) => {
    const isList = isArray(value);
    store32(at, signed(isList ? value[0] : value.x));
    store32(at + 4, signed(isList ? value[1] : value.y));
    store32(at + 8, signed((isList ? value[2] : value.floor) ?? 0));
}, at => {
    const floor = load32(at + 8);
    return floor ? [load32(at), load32(at + 4), floor] : [load32(at), load32(at + 4)];
});

export const point = struct<PointLike, Point>(16, (at, value) => {
    view.setFloat64(at, real(isArray(value) ? value[0] : value.x), true);
    view.setFloat64(at + 8, real(isArray(value) ? value[1] : value.y), true);
}, at => ({ x: double.read(at), y: double.read(at + 8) }));

/** Copies items to scratch memory. */
export function pack<Given>(codec: Codec<Given, unknown>, values: Iterable<Given>): [at: number, count: number] {
    if (values instanceof Uint8Array && (codec as unknown) === uint8) {
        const at = allocate(values.length);
        bytes.set(values, at);
        return [at, values.length];
    }
    const items = [...values];
    const at = allocate(items.length * codec.size);
    items.forEach((item, index) => { codec.write(at + index * codec.size, item); });
    return [at, items.length];
}

export function readList<Answer>(codec: Codec<never, Answer>, at: number, count: number): Answer[] {
    const items = new Array<Answer>(count);
    for (let index = 0; index < count; ++index) items[index] = codec.read(at + index * codec.size);
    return items;
}

export function writeList<Given>(codec: Codec<Given, unknown>, at: number, countAt: number, values: Iterable<Given>) {
    const [address, count] = pack(codec, values);
    store32(at, address);
    store32(countAt, count);
}

/** For a list with an item for each of another's. */
export function writeBeside<Given>(codec: Codec<Given, unknown>, at: number, countAt: number, values: Iterable<Given>) {
    const wanted = load32(countAt);
    writeList(codec, at, countAt, values);
    if (load32(countAt) !== wanted)
        throw new NavError('invalid-argument', `there are ${load32(countAt)} costs for ${wanted} cells`);
}
