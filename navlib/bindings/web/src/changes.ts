import { type CellLike, LayerIndex } from './codecs.js';
import { type Handle, Owner } from './handle.js';
import type { NavMap } from './map.js';
import { NavError } from './module.js';
import * as raw from './raw.g.js';

/** A name, or an index in one of the map's lists. */
export type Named = string | number;
/** One for each cell of an area, row by row, or a single one for them all. */
export type Values = Iterable<number> | number;

/** What each list that can change holds. */
export interface Items {
    doors: raw.DoorInit;
    links: raw.LinkInit;
    markers: raw.MarkerInit;
    zones: raw.ZoneInit;
    patrols: raw.PatrolInit;
}
type Growing = 'doors' | 'links' | 'markers';
type Names = Partial<Record<raw.ListName, string[]>>;

const ADD: { [Kind in Growing]: (changes: Handle, item: Items[Kind]) => void } =
    { doors: raw.changeAddDoor, links: raw.changeAddLink, markers: raw.changeAddMarker };
const REMOVE = { doors: raw.changeRemoveDoor, links: raw.changeRemoveLink, markers: raw.changeRemoveMarker };
const REPLACE: { [Kind in keyof Items]: (changes: Handle, items: Items[Kind][]) => void } = {
    doors: raw.changeDoors, links: raw.changeLinks, markers: raw.changeMarkers, zones: raw.changeZones,
    patrols: raw.changePatrols,
};

const each = (values: Values) => typeof values === 'number' ? [values] : values;

/** Changes that are made as one, or on an error not at all. `NavMap.change` lends them to you to fill. */
export class Changes {
    private readonly handle = raw.changesCreate();

    /** `names` has those of the lists that are no longer as the map has them. */
    private constructor(private readonly map: NavMap | null, private readonly names: Names) {}

    /** @internal */
    static lend<T>(map: NavMap | null, names: Names, fill: (changes: Changes) => unknown, use: (list: Handle) => T): T {
        const changes = new Changes(map, names);
        try {
            if (fill(changes) instanceof Promise) throw new TypeError('changes cannot be filled by an async function');
            return use(changes.handle);
        } finally {
            changes.handle.dispose();
        }
    }

    private ownNames(kind: raw.ListName): string[] {
        return this.names[kind] ??= (this.map?.[kind] ?? []).map(item => item.name);
    }

    private index(kind: raw.ListName, item: Named | undefined): number {
        if (typeof item !== 'string') return item ?? raw.NONE;
        if (this.map && !this.names[kind]) return this.map.indexOf(kind, item);
        const index = this.ownNames(kind).indexOf(item);
        if (index < 0) throw new NavError('unknown-name', `none of the ${kind} is named '${item}'`);
        return index;
    }

    private run<Given extends unknown[]>(change: (changes: Handle, ...given: Given) => void, ...given: Given): this {
        change(this.handle, ...given);
        return this;
    }

    setWall(cell: CellLike, solid = true): this {
        return this.run(raw.changeWall, cell, solid);
    }

    setThinWall(cell: CellLike, side: raw.Direction, solid = true): this {
        return this.run(raw.changeThinWall, { cell, side }, solid);
    }

    setDoor(door: Named, open: boolean): this {
        return this.run(raw.changeDoor, this.index('doors', door), open);
    }

    /** Fixes a cell's cost for every profile. With null, its terrain and layers count again. */
    setCellCost(cell: CellLike, cost: number | null): this {
        return cost === null ? this.run(raw.changeRestoreCellCost, cell) : this.run(raw.changeCellCost, cell, cost);
    }

    /** Sets one profile's own weight or, with none, the default. */
    setLayerWeight(layer: Named, weight: number, profile?: Named): this {
        return this.run(raw.changeLayerWeight, this.index('layers', layer), this.index('profiles', profile), weight);
    }

    /** Likewise. `Infinity` is impassable. */
    setTerrainCost(terrain: Named, cost: number, profile?: Named): this {
        return this.run(raw.changeTerrainCost, this.index('terrains', terrain), this.index('profiles', profile), cost);
    }

    /** Writes bytes to a block of cells. */
    paint(plane: raw.Plane, area: raw.RectInit, values: Values): this {
        return this.run(raw.changePlane, plane, area, each(values));
    }

    /** The same for a cost layer, from 0 to 255. */
    paintLayer(layer: Named, area: raw.RectInit, values: Values): this {
        return this.run(raw.changePlane, new LayerIndex(this.index('layers', layer)), area, each(values));
    }

    /** The same for cells' own costs, which replace their terrain's. Layers still add, and 0 takes one away. */
    paintBaseCosts(area: raw.RectInit, costs: Values): this {
        return this.run(raw.changeBaseCosts, area, each(costs));
    }

    /** Of a marker, a link, a door or a zone. null removes it. */
    setProperty(kind: Growing | 'zones', item: Named, key: string, value: string | null): this {
        return this.run(raw.changeProperty, kind, this.index(kind, item), key, value);
    }

    private setProperties(kind: raw.ListName, index: number, item: { name: string; properties?: object }): void {
        for (const [key, value] of Object.entries(item.properties ?? {}))
            raw.changeProperty(this.handle, kind, index, key, value as string);
    }

    /** To the end of its list. */
    add<Kind extends Growing>(kind: Kind, item: Items[Kind]): this {
        ADD[kind](this.handle, item);
        this.ownNames(kind).push(item.name);
        this.setProperties(kind, raw.NONE, item);
        return this;
    }

    /** That lowers the index of each later item by one. */
    remove(kind: Growing, item: Named): this {
        const index = this.index(kind, item);
        this.run(REMOVE[kind], index).ownNames(kind).splice(index, 1);
        return this;
    }

    /** Replaces a whole list. */
    replace<Kind extends keyof Items>(kind: Kind, items: Iterable<Items[Kind]>): this {
        const list = [...items];
        REPLACE[kind](this.handle, list);
        this.names[kind] = list.map(item => item.name);
        list.forEach((item, index) => { this.setProperties(kind, index, item); });
        return this;
    }
}

/** A sweeping change, which is made ready a little at a time while its map goes on answering. */
export class PreparedChange extends Owner {
    /** @internal */
    constructor(private readonly map: Handle, handle: Handle) {
        super(handle);
    }

    /** Does about so many microseconds of work. True once it is ready. */
    advance(work: number = raw.DEFAULT_WORK): boolean {
        return raw.preparedChangeAdvance(this.handle, work);
    }

    /** Does the work that is left, applies the change, and disposes of it. */
    publish(): void {
        try {
            raw.mapPublish(this.map, this.handle);
        } finally {
            this.dispose();
        }
    }
}
