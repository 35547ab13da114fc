import { Changes, PreparedChange } from './changes.js';
import { type Cell, type CellLike, LayerIndex, type Point, type PointLike } from './codecs.js';
import { checked } from './goals.js';
import { type Handle, Owner } from './handle.js';
import { NavError, start } from './module.js';
import * as raw from './raw.g.js';

/** Each map is baked on the thread that asks for it. */
export type BakeOptions = Omit<raw.BakeOptions, 'threads'>;
const bakeOptions = raw.bakeOptions.filter(name => name !== 'threads');

export interface BuildOptions extends raw.WorldOptions, BakeOptions {
    /** Each cell's cost, row by row and floor after floor. A cost of 0 or less, or an infinite one, is a wall. */
    costs?: Iterable<number>;
    /** Changes the world before it is baked. */
    paint?: (changes: Changes) => unknown;
}

function floorsOf({ width, height, floors = 1 }: raw.GridInit): raw.Rect[] {
    return Array.from({ length: floors }, (_, floor) => ({ x: 0, y: 0, width, height, floor }));
}

function paintCosts(changes: Changes, grid: raw.GridInit, given: Iterable<number>): void {
    const costs = Float64Array.from(given), area = grid.width * grid.height, cells = area * (grid.floors ?? 1);
    if (costs.length !== cells)
        throw new NavError('invalid-argument', `there are ${costs.length} costs for ${cells} cells`);
    const isWall = (cost: number) => cost <= 0 || cost === Infinity;
    for (const rect of floorsOf(grid)) {
        const floor = costs.subarray(rect.floor * area, (rect.floor + 1) * area);
        changes.paint('walls', rect, floor.map(cost => Number(isWall(cost))));
        changes.paintBaseCosts(rect, floor.map(cost => isWall(cost) ? 0 : cost));
    }
}

/** A baked world. The first one on a thread also starts WebAssembly, which is why getting one is async. */
export class NavMap extends Owner {
    readonly grid: Readonly<raw.Grid> = this.info.grid;

    private constructor(handle: Handle) {
        super(handle);
    }

    /** @internal */
    static handleOf(map: NavMap): Handle {
        if (map instanceof NavMap) return map.handle;
        throw new TypeError('this needs a NavMap; NavMap.load gives a promise of one, so await it');
    }

    /** From the bytes of a `.nav` file. */
    static async load(file: ArrayBuffer | ArrayBufferView, options: BakeOptions = {}): Promise<NavMap> {
        if (typeof file.byteLength !== 'number') throw new TypeError('NavMap.load takes the bytes of a .nav file');
        await start();
        const bytes = ArrayBuffer.isView(file) ? new Uint8Array(file.buffer, file.byteOffset, file.byteLength)
                                               : new Uint8Array(file);
        return new NavMap(raw.mapLoadMemory(bytes, checked(options, bakeOptions)));
    }

    /** From each cell's cost, as `rows[y][x]`. A cost of 0 or less, or an infinite one, is a wall. */
    static async fromCosts(
        rows: Iterable<Iterable<number>>, options: Omit<BuildOptions, 'costs'> = {},
    ): Promise<NavMap> {
        const table = Array.from(rows, row => [...row]), width = table[0]?.length ?? 0;
        if (table.some(row => row.length !== width))
            throw new NavError('invalid-argument', 'the rows differ in length');
        return NavMap.bake({ width, height: table.length }, { ...options, costs: table.flat() });
    }

    /** Any kind of grid. Without `costs` or `paint`, it is open. */
    static async bake(grid: raw.GridInit, options: BuildOptions = {}): Promise<NavMap> {
        await start();
        const { costs, paint } = checked(options, [...raw.worldOptions, ...bakeOptions, 'costs', 'paint']);
        const [terrains, layers, profiles] = [options.terrains && [...options.terrains], [...options.layers ?? []],
                                              options.profiles && [...options.profiles]];
        const names = { terrains: terrains?.map(each => each.name) ?? ['Ground'], layers: layers.map(each => each.name),
                        profiles: profiles?.map(each => each.name) ?? ['Default'] };
        const world = { ...options, grid: checked(grid, raw.gridMembers), terrains, layers, profiles };
        return Changes.lend(null, names, changes => {
            if (costs) paintCosts(changes, grid, costs);
            return paint?.(changes);
        }, contents => new NavMap(raw.mapBake(world, contents, options)));
    }

    /** A `.nav` file, with every change so far. */
    toBytes(): Uint8Array<ArrayBuffer> {
        return raw.mapEncode(this.handle);
    }

    /** Makes the changes that `fill` asks for. The next query sees them. */
    change(fill: (changes: Changes) => unknown): void {
        Changes.lend(this, {}, fill, list => { raw.mapApply(this.handle, list); });
    }

    /** For a sweeping change, whose work is to be spread over frames. */
    prepare(fill: (changes: Changes) => unknown): PreparedChange {
        return Changes.lend(this, {}, fill, list => new PreparedChange(this.handle, raw.mapPrepare(this.handle, list)));
    }

    /** Spends about so many microseconds on an index that changes have left behind. True once it is current. */
    catchUp(work: number = raw.DEFAULT_WORK): boolean {
        return raw.mapCatchUp(this.handle, work);
    }

    rebuildIndex(options: BakeOptions = {}): void {
        raw.mapRebuildIndex(this.handle, checked(options, bakeOptions));
    }

    memory(profile?: string): raw.MemoryUse {
        return raw.mapMemory(this.handle, this.profileIndex(profile));
    }

    /** @internal */
    profileIndex(profile: string | undefined): number {
        return profile === undefined ? 0 : this.indexOf('profiles', profile);
    }

    get info(): raw.MapInfo {
        return raw.mapInfo(this.handle);
    }

    /** Counts the changes, so it tells whether a kept answer may be stale. */
    get revision(): number {
        return this.info.revision;
    }

    /** On floor 0. It lies outside the grid if the position does. */
    cellAt(position: PointLike): Cell {
        return raw.cellAt(this.grid, position);
    }

    centreOf(cell: CellLike): Point {
        return raw.centreOf(this.grid, cell);
    }

    /** Its 4 or 6 corners, clockwise on screen. */
    outlineOf(cell: CellLike): Point[] {
        return raw.outlineOf(this.grid, cell);
    }

    /** The cell one move away, on hexagons too. It may lie outside the grid. */
    neighbour(cell: CellLike, direction: raw.Direction): Cell {
        return raw.neighbour(this.grid, cell, direction);
    }

    hasThinWall(cell: CellLike, side: raw.Direction): boolean {
        return raw.mapHasThinWall(this.handle, { cell, side });
    }

    /** A copy of one floor's walls, terrains' indexes and so on, row by row. */
    read(plane: raw.Plane, floor = 0): Uint8Array {
        return raw.mapReadPlane(this.handle, plane, { ...this.grid, x: 0, y: 0, floor });
    }

    readLayer(layer: string, floor = 0): Uint8Array {
        const plane = new LayerIndex(this.indexOf('layers', layer));
        return raw.mapReadPlane(this.handle, plane, { ...this.grid, x: 0, y: 0, floor });
    }

    indexOf(kind: raw.ListName, name: string): number {
        return raw.mapIndexOf(this.handle, kind, name);
    }

    private list<Item>(count: number, read: (map: Handle, index: number, profile: number) => Item): Item[] {
        return Array.from({ length: count }, (_, index) => read(this.handle, index, raw.NONE));
    }

    private objects<Item>(kind: raw.ListName, count: number, read: (map: Handle, index: number) => Item): Item[] {
        return this.list(count, (map, index) => ({
            ...read(map, index),
            properties: Object.fromEntries(raw.mapProperties(map, kind, index).map(({ key, value }) => [key, value])),
        }));
    }

    // Each of these copies its list.
    get terrains(): raw.Terrain[] { return this.list(this.info.terrainCount, raw.mapTerrain); }
    get layers(): raw.Layer[] { return this.list(this.info.layerCount, raw.mapLayer); }
    get profiles(): raw.Profile[] { return this.list(this.info.profileCount, raw.mapProfile); }
    get patrols(): raw.Patrol[] { return this.list(this.info.patrolCount, raw.mapPatrol); }
    get markers(): raw.Marker[] { return this.objects('markers', this.info.markerCount, raw.mapMarker); }
    get links(): raw.Link[] { return this.objects('links', this.info.linkCount, raw.mapLink); }
    get doors(): raw.Door[] { return this.objects('doors', this.info.doorCount, raw.mapDoor); }
    get zones(): raw.Zone[] { return this.objects('zones', this.info.zoneCount, raw.mapZone); }
}
