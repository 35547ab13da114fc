import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';

import * as navlib from 'navlib';
import { Crowd, NavMap, Query } from 'navlib';

import { answers } from './cases.js';

const load = async (file: string) => NavMap.load(await readFile(file));

await test('gives the same bits', async () => {
    assert.deepEqual(await answers(navlib, readFile), (await readFile('cases.txt', 'utf8')).split('\n'));
});

await test('objects come back as they were given', async () => {
    const door: navlib.Door = { name: 'Tür', cells: [[1, 0]], open: false, edges: [{ cell: [0, 1], side: 'east' }],
                                barredProfiles: 0, properties: { key: 'red' } };
    const link: navlib.Link = { name: 'Jump', from: [0, 0], to: [2, 0], cost: 9, profiles: 2 ** 32 - 1,
                                properties: {} };
    const zone: navlib.Zone = { name: 'Camp', tag: 'safe', cells: [[2, 0], [2, 1, 1]], properties: { a: 'b' } };
    const patrol: navlib.Patrol = { name: 'Round', waypoints: [[0, 0], [0, 1]], looped: true };
    const made = await NavMap.bake({ width: 3, height: 2, floors: 2 }, {
        layers: [{ name: 'Heat' }],
        profiles: [{ name: 'Rook', moves: 'four' }],
        paint: changes => changes.add('doors', door).add('links', link).replace('zones', [zone])
            .replace('patrols', [patrol]).paintLayer('Heat', { x: 1, y: 1, width: 2, height: 1, floor: 1 }, [255, 7]),
    });
    const map = await NavMap.load(made.toBytes().buffer), query = new Query(map);
    assert.deepEqual([map.doors, map.links, map.zones, map.patrols], [[door], [link], [zone], [patrol]]);
    assert.deepEqual([map.profiles[0]?.moves, [...map.readLayer('Heat', 1)]], ['four', [0, 0, 0, 0, 255, 7]]);
    const path = structuredClone(query.findPath({ x: 0, y: 0 }, new Set([[2, 0]])));
    assert.deepEqual([path.links, query.explain(path).links], [[null, 0], 9]);
    map.change(changes => changes.add('doors', { name: 'A', cells: [[2, 1]] })
        .remove('doors', 'Tür').setDoor('A', false));
    assert.deepEqual(map.doors.map(each => [each.name, each.open]), [['A', false]]);
});

await test('answers outgrow their first buffer, and the memory', async () => {
    const rows = Array.from({ length: 401 }, (_, y) => [[1, 1, 1], [0, 0, 1], [1, 1, 1], [1, 0, 0]][y % 4] ?? []);
    const query = new Query(await NavMap.fromCosts(rows)), path = query.findPath([0, 0], [0, 400]);
    assert.deepEqual([path.points.length, query.expand(path).length, query.explain(path).total], [401, 801, 800]);
    const wide = new Query(await NavMap.bake({ width: 700, height: 700 }, { memoryBudget: 0 }));
    assert.equal(wide.findRange([0, 0], Infinity).length, 700 * 700);
    assert.equal(wide.findField([0, 0]).costs[699], 699);
    assert.deepEqual(query.findCosts([[0, 0], [1, 0]], [2, 0]).map(row => [...row]), [[2], [1]]);
});

await test('a predicate may ask, throw and dispose', async () => {
    const map = await load('squares.nav'), query = new Query(map);
    const nested = query.findPath([0, 0], cell => query.findPath(cell, ([x]) => x === 9).cost < 3);
    assert.ok(query.findPath(nested.points.at(-1) ?? [], ([x]) => x === 9).cost < 3);
    assert.throws(() => query.findPath([0, 0], () => { throw new RangeError(); }), RangeError);
    query.beginPath([0, 0], ([x]) => x === 5);
    assert.deepEqual([query.resumePath(1).status, query.resumePath(999).points.at(-1)?.[0]], ['in-progress', 5]);
    assert.equal(query.findPath([0, 0], ([x]) => { query.dispose(); return x === 5; }).status, 'found');
    assert.throws(() => query.findCost([0, 0], [1, 1]), /disposed/);
});

await test('a copy of a crowd goes on as the original does', async () => {
    const crowd = new Crowd(await load('squares.nav'));
    crowd.setGoal(crowd.add([0, 0], { profile: 'Cart' }), { waypoints: [[4, 0], [0, 4]], looped: true });
    const twin = new Crowd(crowd);
    for (const each of [crowd, twin, crowd, twin]) each.step();
    assert.deepEqual([twin.states(0.5), twin.state(twin.states()[0]?.id ?? 0).cell], [crowd.states(0.5), [2, 0]]);
});

await test('a prepared change waits until it is published', async () => {
    const map = await load('squares.nav'), query = new Query(map);
    const change = map.prepare(changes => changes.setDoor('Gate', true));
    while (!change.advance(10));
    assert.equal(query.isReachable([0, 0], [15, 8]), false);
    change.publish();
    assert.equal(query.isReachable([0, 0], [15, 8]), true);
});

await test('bad input throws, and changes nothing', async () => {
    const map = await load('squares.nav'), query = new Query(map);
    await assert.rejects(NavMap.load(map.toBytes().subarray(0, 99)), { name: 'NavError', code: 'damaged' });
    await assert.rejects(NavMap.load('squares.nav' as never), TypeError);
    await assert.rejects(NavMap.fromCosts([[1, 1], [1]]), { code: 'invalid-argument' });
    await assert.rejects(NavMap.fromCosts([[1, NaN]]), { code: 'invalid-argument' });
    await assert.rejects(NavMap.bake({ width: 99999, height: 99999 }), { code: 'limit-exceeded' });
    await assert.rejects(NavMap.bake({ width: 2, height: 2, cellsize: [2, 2] } as never), TypeError);
    assert.throws(() => new Query(load('squares.nav') as never), /await/);
    assert.throws(() => query.findPath([0, 0], [1, 1], { doors: { Hatch: true } }), { code: 'unknown-name' });
    assert.throws(() => query.findPath([0, 0], [[1, 1], [2, 2]], { goalCosts: [1] }), { code: 'invalid-argument' });
    for (const cell of [[0.5, 0], [2 ** 32, 0], [1], 'well', null])
        assert.throws(() => query.findPath([0, 0], cell as never), TypeError);
    for (const options of [{ smoth: true }, { startHeading: 'up' }, { radius: '2' }])
        assert.throws(() => query.findPath([0, 0], [1, 1], options as never), TypeError);
    assert.throws(() => { map.change(changes => changes.setWall([0, 0]).setCellCost([1, 1], -1)); }, navlib.NavError);
    assert.throws(() => { map.change(changes => changes.paint('terrain', { x: 0, y: 0, width: 1, height: 1 }, 256)); });
    assert.deepEqual([map.revision, query.findPath([], [0, 0]).points], [0, []]);
});
