// A crowd on a Phaser tilemap. navlib finds its ways, and what its leader sees.
import { Crowd, NavMap, Query } from 'navlib';
import * as Phaser from 'phaser';

const TILE = 28;
const TICK_MS = 110;
const WALL = 3;
const TILES = [
    { symbol: '.', cost: 2, colour: 0x5d8a4e }, // Grass
    { symbol: '=', cost: 1, colour: 0xc2a878 }, // Road
    { symbol: '~', cost: 12, colour: 0x3f78a8 }, // Water
    { symbol: '#', cost: 0, colour: 0x343a44 }, // Wall
];
const LEVEL = [
    '..............~~~...............',
    '..............~~~.....########..',
    '......###.....~~~.....#......#..',
    '......###....~~~......#......#..',
    '.............~~~......#..==..#..',
    '.............~~~......###==###..',
    '..======.....~~~.........==.....',
    '.......=.....~~~.........==.....',
    '.......====================.....',
    '.......====================.....',
    '..............~~~...............',
    '...####.......~~~....##.........',
    '...#...........~~~...##....###..',
    '...#...........~~~.........###..',
    '...####.........~~~.............',
    '................~~~.............',
].map(row => Array.from(row, symbol => TILES.findIndex(tile => tile.symbol === symbol)));
const [width, height] = [LEVEL[0]?.length ?? 0, LEVEL.length];

// With the tiles' size, navlib's positions are Phaser's pixels.
const map = await NavMap.bake({ width, height, cellSize: [TILE, TILE] }, {
    costs: LEVEL.flat().map(index => TILES[index]?.cost ?? 0),
    expectUpdates: true,
});
const query = new Query(map);
const crowd = new Crowd(map, { evenPace: true });
const agents = Array.from({ length: 16 }, (_, i) => crowd.add([1 + i % 4, 2 + Math.floor(i / 4)]));

/** @type {import('navlib').Cell} */
let goal = [2, 3];
let sinceTick = 0;

/** @param {import('navlib').Cell} cell */
function send(cell) {
    goal = query.nearestOpen(cell) ?? goal;
    for (const agent of agents) crowd.setGoal(agent, goal);
}

/**
 * @param {Phaser.Tilemaps.Tilemap} tilemap
 * @param {import('navlib').Cell} cell
 */
function toggleWall(tilemap, [x, y]) {
    const tile = tilemap.getTileAt(x, y);
    if (!tile || crowd.agentAt(tile)) return;
    const before = LEVEL[y]?.[x] ?? 0, solid = tile.index !== WALL;
    const index = solid ? WALL : before === WALL ? 0 : before;
    tilemap.putTileAt(index, x, y);
    map.change(changes => changes
        .setWall(tile, solid)
        .paintBaseCosts({ x, y, width: 1, height: 1 }, TILES[index]?.cost ?? 0));
}

/** @param {Phaser.GameObjects.Graphics} pen */
function draw(pen) {
    const states = crowd.states(sinceTick / TICK_MS), [leader] = states;
    if (!leader) return;
    pen.clear().fillStyle(0xfff3b0, 0.2);
    for (const [x, y] of query.findView(leader.cell, 6.5)) pen.fillRect(x * TILE, y * TILE, TILE, TILE);

    const path = query.findPath(leader.cell, goal);
    pen.lineStyle(3, 0xffffff, 0.85).beginPath().moveTo(leader.position.x, leader.position.y);
    for (const { x, y } of path.points.map(cell => map.centreOf(cell))) pen.lineTo(x, y);
    const end = map.centreOf(goal);
    pen.strokePath().strokeCircle(end.x, end.y, TILE * 0.45).lineStyle(2, 0x1c2026);

    for (const { id, position: { x, y } } of states)
        pen.fillStyle(id === leader.id ? 0xffd23f : 0xe8604c).fillCircle(x, y, TILE / 3).strokeCircle(x, y, TILE / 3);

    const arrived = states.filter(agent => agent.status === 'arrived').length;
    const way = path.status === 'found' ? `costs ${path.cost.toFixed(1)}` : `is ${path.status}`;
    document.getElementById('status')?.replaceChildren(`${arrived} of ${crowd.size} arrived. The leader's way ${way}.`);
}

class Field extends Phaser.Scene {
    create() {
        const pen = this.add.graphics().setDepth(1);
        TILES.forEach(({ colour }, index) => pen.fillStyle(colour).fillRect(index * TILE, 0, TILE, TILE));
        pen.generateTexture('tiles', TILES.length * TILE, TILE);
        const tilemap = this.make.tilemap({ data: LEVEL, tileWidth: TILE, tileHeight: TILE });
        tilemap.createLayer(0, tilemap.addTilesetImage('tiles') ?? []);

        this.input.on('pointerdown', (/** @type {Phaser.Input.Pointer} */ pointer) => {
            const cell = map.cellAt([pointer.worldX, pointer.worldY]);
            if (pointer.event.shiftKey) toggleWall(tilemap, cell);
            else send(cell);
        });
        this.events.on('update', (/** @type {number} */ _, /** @type {number} */ elapsed) => {
            for (sinceTick += elapsed; sinceTick >= TICK_MS; sinceTick -= TICK_MS) crowd.step();
            draw(pen);
        });
    }
}

new Phaser.Game({ parent: 'game', width: width * TILE, height: height * TILE, scene: Field, audio: { noAudio: true } });
