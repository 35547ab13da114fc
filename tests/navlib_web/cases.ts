// Runs the conformance cases, in Node or in a browser's worker; see tests/conformance/README.md.
import type * as Navlib from 'navlib';

const numbers = (text: string) => text.split(',').map(Number);
const cells = (text: string) => text.split(';').map(numbers);
const named = (...given: (Navlib.Cell | null)[]) => given.join(';') || '-';
const hex = (array: Float32Array | Float64Array) =>
    Array.from(new Uint8Array(array.buffer).reverse(), byte => byte.toString(16).padStart(2, '0')).join('');
const bits = (cost = NaN) => hex(Float64Array.of(cost));
const position = ({ x, y }: Navlib.Point) => [x, y].map(each => hex(Float32Array.of(each))).join();

type Verbs = Record<string, (...words: string[]) => unknown>;

function verbsFor({ Crowd, Query }: typeof Navlib, map: Navlib.NavMap): Verbs {
    const crowd = new Crowd(map);
    let query = new Query(map), follower: Navlib.Follower;
    const field = (flow: 'flee' | 'to-sources') => (sources: string, at: string) => {
        const found = query.findField(cells(sources), { flow });
        return `${bits(found.costAt(numbers(at)))} ${named(found.next(numbers(at)))}`;
    };
    return {
        'profile': name => { query = new Query(map, name); },
        'centre': at => position(map.centreOf(numbers(at))),
        'cell-at': at => named(map.cellAt(numbers(at))),
        'path': (start, goal, ...words) => {
            const value = (key: string) => words.find(word => word.startsWith(`${key}=`))?.split('=')[1];
            const [blocked, door] = [value('blocked'), value('open')], [kind, name] = goal.split(':');
            const aim = name ? kind === 'tag' ? { tag: name } : { zone: name }
                             : (goal.includes(';') ? cells : numbers)(goal);
            const { status, cost, points } = query.findPath(numbers(start), aim, {
                smooth: words.includes('smooth'), allowPartial: words.includes('partial'),
                inSight: words.includes('in-sight'), radius: Number(value('radius') ?? 0),
                maxCost: Number(value('max-cost') ?? Infinity), blocked: blocked ? cells(blocked) : [],
                doors: door ? { [door]: true } : {},
            });
            return points.length ? `${status} ${bits(cost)} ${named(...points)}` : status;
        },
        'cost': (start, goal) => bits(query.findCost(numbers(start), numbers(goal))),
        'nearest': at => named(query.nearestOpen(numbers(at))),
        'range': (start, budget) => {
            const reached = query.findRange(numbers(start), Number(budget));
            return `${named(...reached.map(each => each.cell))} ${bits(reached.at(-1)?.cost)}`;
        },
        'field': field('to-sources'),
        'flee': field('flee'),
        'see': (from, to) => Number(query.canSee(numbers(from), numbers(to))),
        'view': (at, radius) => named(...query.findView(numbers(at), Number(radius))),
        'ray': (from, to) => {
            const hit = query.castRay(numbers(from), numbers(to));
            return hit ? `${named(hit.cell)} ${position(hit.point)}` : '-';
        },
        'slide': (from, to, radius) => position(query.slide(numbers(from), numbers(to), Number(radius))),
        'random': (at, seed) => named(query.randomReachable(numbers(at), Number(seed))),
        'must-pass': (starts, goals) => named(...query.findMustPass(cells(starts), cells(goals))),
        'cuts-off': (starts, goals, walls) => Number(query.wouldCutOff(cells(starts), cells(goals), cells(walls))),
        'follow': (start, goal) => { follower = query.follow(numbers(start), numbers(goal)); },
        'walk': steps => {
            for (let step = 0; step < Number(steps); ++step) follower.moveTo(follower.next ?? follower.state.position);
            return `${named(follower.next)} ${Number(follower.isClear())}`;
        },
        'repair': () => `${follower.repair()} ${named(...follower.ahead)}`,
        'wall': (at, solid) => { map.change(changes => changes.setWall(numbers(at), solid === '1')); },
        'door': (name, open) => { map.change(changes => changes.setDoor(name, open === '1')); },
        'cell-cost': (at, cost) => { map.change(changes => changes.setCellCost(numbers(at), Number(cost))); },
        'layer-weight': (name, weight) => { map.change(changes => changes.setLayerWeight(name, Number(weight))); },
        'agent': (at, goal, speed) => {
            crowd.setGoal(crowd.add(numbers(at), { speed: Number(speed) }), numbers(goal));
        },
        'step': ticks => {
            for (let tick = 0; tick < Number(ticks); ++tick) crowd.step();
            const states = crowd.states().map(each => [named(each.cell), each.status, position(each.position)]);
            return [0, 1, 2].map(part => states.map(each => each[part]).join(';')).join(' ');
        },
    };
}

/** The lines of cases.txt, with the answers that this navlib gives. */
export async function answers(navlib: typeof Navlib, read: (file: string) => Promise<Uint8Array>): Promise<string[]> {
    const lines = new TextDecoder().decode(await read('cases.txt')).split('\n');
    let verbs: Verbs = {};
    for (const [index, line] of lines.entries()) {
        const call = line.replace(/ => .*/, ''), [verb = '', ...words] = call.split(' ');
        const [first = '', rest = ''] = words;
        if (verb === 'load') verbs = verbsFor(navlib, await navlib.NavMap.load(await read(first)));
        else if (verb === 'bake') {
            const costs = rest.split(';').map(Number), width = Number(first);
            verbs = verbsFor(navlib, await navlib.NavMap.bake({ width, height: costs.length / width }, { costs }));
        } else if (verb && verb !== '#') {
            const answer = (verbs[verb] ?? (() => 'no such verb'))(...words) as string | number | undefined;
            lines[index] = answer === undefined ? call : `${call} => ${answer}`;
        }
    }
    return lines;
}
