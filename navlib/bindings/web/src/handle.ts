import { host, NavError, native } from './module.js';

const collected = new FinalizationRegistry<[string, number]>(([destroy, address]) => native(destroy)(address));

/** Owns one of navlib's objects. */
export class Handle {
    constructor(private address: number, private readonly destroy: string) {
        collected.register(this, [destroy, address], this);
    }

    get(): number {
        if (!this.address) throw new NavError('invalid-argument', 'the object has been disposed of');
        return this.address;
    }

    dispose(): void {
        // Inside a predicate it may be in use, so it is left to the garbage collector.
        if (!host.isGoal && collected.unregister(this)) native(this.destroy)(this.address);
        this.address = 0;
    }
}

/** An object with memory inside WebAssembly. */
export abstract class Owner {
    /** @internal */
    readonly handle: Handle;

    /** @internal */
    constructor(handle: Handle) {
        this.handle = handle;
    }

    /** Frees its memory now. The garbage collector would in the end, but it cannot see how much there is. */
    dispose(): void {
        this.handle.dispose();
    }
}
