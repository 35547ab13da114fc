// The WebAssembly instance, of which each thread has its own, and its memory.
import type { ErrorCode } from './raw.g.js';
import { packed } from './wasm.js';

/** navlib refused a call, and changed nothing. Having no path is a status, and no error. */
export class NavError extends Error {
    override readonly name = 'NavError';

    constructor(readonly code: ErrorCode, message: string) {
        super(message);
    }
}

export type Native = (...values: (number | bigint)[]) => number;

let exported: WebAssembly.Exports = {};
let started: Promise<void> | undefined;

/** These are replaced when the memory grows, so keep neither across an allocation or a call. */
export let view: DataView;
export let bytes: Uint8Array<ArrayBuffer>;

/** What a search asks of each cell, by the cell's address. It must not throw. */
export const host: { isGoal: ((cell: number) => boolean) | undefined } = { isGoal: undefined };

export function native(name: string): Native {
    return exported[name] as Native;
}

function renewViews(): void {
    const { buffer } = exported.memory as WebAssembly.Memory;
    view = new DataView(buffer);
    bytes = new Uint8Array(buffer);
}

function outOfMemory(): never {
    throw new NavError('out-of-memory', 'there is not enough memory; navlib cannot be relied on after this');
}

async function instantiate(): Promise<void> {
    const zipped = new Blob([Uint8Array.from(atob(packed), letter => letter.charCodeAt(0))]);
    const code = await new Response(zipped.stream().pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
    const unsupported = () => 52; // ENOSYS. The C library links these, and navlib has no use for them.
    const { instance } = await WebAssembly.instantiate(code, {
        env: { emscripten_notify_memory_growth: renewViews },
        host: { isGoal: (_: number, cell: number) => host.isGoal?.(cell), outOfMemory },
        wasi_snapshot_preview1: new Proxy({}, { get: () => unsupported }),
    });
    exported = instance.exports;
    renewViews();
    native('_initialize')();
}

export function start(): Promise<void> {
    return started ??= instantiate();
}

// Scratch memory for a call's arguments. It is a stack, since a predicate may make calls of its own.
const SCRATCH_BYTES = 1 << 16;
let scratch = 0;
let used = 0;
const large: number[] = [];

function malloc(size: number): number {
    return (size < 2 ** 31 && native('malloc')(size)) || outOfMemory();
}

/** It lasts until the end of the enclosing `withScratch`. */
export function allocate(size: number): number {
    const room = Math.ceil(size / 8) * 8;
    if (used + room > SCRATCH_BYTES) {
        const block = malloc(size);
        large.push(block);
        return block;
    }
    scratch ||= malloc(SCRATCH_BYTES);
    used += room;
    return scratch + used - room;
}

export function withScratch<T>(action: () => T): T {
    const usedBefore = used, largeBefore = large.length;
    try {
        return action();
    } finally {
        used = usedBefore;
        while (large.length > largeBefore) native('free')(large.pop() ?? 0);
    }
}
