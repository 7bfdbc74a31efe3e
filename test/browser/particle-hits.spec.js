import { expect, test } from '../support/fixtures.js';

const DOWN = { position: [0, 1, 0], forward: [0, -1, 0] };

test('totals are exact on each of 200 meshes, and can be read for a subtree @conformance', async ({ run }) => {
    const { totals, expected, half, halfWithOneGone, firsts, cleared } = await run(async (stage, DOWN) => {
        const { pc, shapes } = stage;
        const halves = [stage.entity(), stage.entity()];
        const mesh = stage.mesh(shapes.floor(0.5));
        const tiles = [...Array(200).keys()].map((i) =>
            stage.solid(mesh, {
                parent: halves[Number(i % 20 >= 10)],
                position: [0.1 * (i % 20) - 0.95, 0, 0.2 * Math.floor(i / 20) - 0.9],
                // With gaps, since a particle on a seam could belong to either tile.
                scale: [0.099, 1, 0.199]
            })
        );
        stage.collider();
        const properties = {
            numParticles: 40000,
            particlesPerSecond: 1e5,
            onHit: 'stick',
            spreadAngle: 80,
            gravity: pc.Vec3.ZERO
        };
        const emitter = stage.emitter(properties, DOWN);
        await emitter.readCounts();
        stage.step(18);
        const expected = tiles.map(() => 0);
        for (const { position, velocity } of await stage.particles(emitter)) {
            if (velocity[1] === 0) {
                expected[Math.floor(10 * (position[0] + 1)) + 20 * Math.floor(5 * (position[2] + 1))]++;
            }
        }
        const list = (map) => tiles.map((tile) => map.get(tile) ?? 0);
        const result = {
            expected,
            totals: list(await emitter.readHitTotals()),
            firsts: list(await emitter.readHitTotals({ first: true })),
            half: await emitter.readHitTotal(halves[1]).then((total) => tiles[110].destroy() ?? total),
            halfWithOneGone: await emitter.readHitTotal(halves[1])
        };
        emitter.resetHitTotals();
        return { ...result, cleared: (await emitter.readHitTotals()).size };
    }, DOWN);
    expect(expected.filter(Boolean).length).toBeGreaterThan(100);
    expect(totals).toEqual(expected);
    expect(firsts).toEqual(expected);
    expect(half).toBe(expected.reduce((sum, count, i) => sum + (i % 20 >= 10 ? count : 0), 0));
    expect(expected[110]).toBeGreaterThan(0);
    expect(halfWithOneGone).toBe(half);
    expect(cleared).toBe(0);
});

test('totals are exact for 100,000 particles among 17,000 meshes @full', async ({ run }) => {
    const totals = await run(async (stage, DOWN) => {
        const mesh = stage.mesh(stage.shapes.floor(1));
        for (let i = 0; i < 17000; i++) {
            stage.solid(mesh, { name: `Tile ${i}`, position: [3 * (i % 100), 0, 3 * Math.floor(i / 100)] });
        }
        stage.collider();
        const emitter = stage.emitter({ numParticles: 100000, speed: 60, spreadAngle: 20, onHit: 'kill' }, DOWN);
        await stage.fire(emitter, 100000, 1 / 30, 30);
        return [...(await emitter.readHitTotals())].map(([entity, count]) => [entity.name, count]);
    }, DOWN);
    expect(totals).toEqual([['Tile 0', 100000]]);
});

test('every impact counts once, however many fall in one step @conformance', async ({ run }) => {
    const runs = await run(async (stage) => {
        const walls = [-0.5, 0.5].map((z) => stage.solid(stage.shapes.wall(1, z)));
        stage.collider();
        const emitter = stage.emitter({ speed: 100, spreadAngle: 0, bounce: 1, gravity: stage.pc.Vec3.ZERO });
        const runs = [];
        for (const rate of [10, 30, 240]) {
            await stage.fire(emitter, 7, 0.5, rate);
            const [all, first] = [await emitter.readHitTotals(), await emitter.readHitTotals({ first: true })];
            runs.push(walls.flatMap((wall) => [all.get(wall), first.get(wall) ?? 0]));
        }
        return runs;
    });
    expect(runs).toEqual(Array(3).fill([7 * 25, 7, 7 * 25, 0]));
});

test('sliding, resting and small rebounds are no impacts, and totals agree from 30 to 120 frames a second', async ({
    run
}) => {
    const { drops, sprays } = await run(async (stage) => {
        const floor = stage.solid(stage.shapes.floor(50));
        const collider = stage.collider();
        const dropped = stage.emitter(
            { speed: 3, spreadAngle: 0, bounce: 0.5, friction: 0.1 },
            { position: [0, 1, 0] }
        );
        const [drops, sprays] = [[], []];
        for (const rate of [30, 60, 120]) {
            await stage.fire(dropped, 1, 4, rate);
            drops.push((await dropped.readHitTotals()).get(floor));
        }
        dropped.entity.destroy();
        const room = stage.room(1.5, { position: [0, 2, 0] });
        stage.solid('sphere', { parent: room, position: [0, -1, -0.5] });
        await collider.whenReady();
        const spray = stage.emitter({ spreadAngle: 360, bounce: 0.5 }, { position: [0, 2, 0] });
        for (const rate of [30, 120]) {
            await stage.fire(spray, 3000, 2, rate);
            sprays.push(await spray.readHitTotal(room));
        }
        return { drops, sprays };
    });
    // It lands at 4.43, 2.21, 1.11 and 0.55 m/s. The next rebound would be under the rest speed of 0.33.
    expect(drops).toEqual([4, 4, 4]);
    expect(sprays[0]).toBeGreaterThan(9000);
    expect(Math.abs(sprays[0] / sprays[1] - 1)).toBeLessThan(0.01);
});

test('totals outlast meshes that come and go, a new capacity and a disabled script, and fire as they grow', async ({
    run
}) => {
    const { totals, announced, afterReset } = await run(async (stage, DOWN) => {
        const spare = stage.solid('box', { name: 'Spare', position: [9, 0, 0] });
        const floor = stage.solid(stage.shapes.floor(2), { name: 'Floor' });
        stage.collider();
        const emitter = stage.emitter({ onHit: 'kill' }, DOWN);
        const announced = [];
        emitter.on('hittotals', (map) => announced.push(map.get(floor)));
        const changes = [
            () => spare.destroy(),
            () => (emitter.numParticles = 500),
            () => ([emitter.enabled, emitter.enabled] = [false, true]),
            () => stage.solid(stage.shapes.floor(2, 0.5), { name: 'Shelf' }),
            () => null
        ];
        for (const change of changes) {
            await emitter.readCounts();
            emitter.burst(100);
            stage.step(15);
            change();
        }
        const totals = Object.fromEntries([...(await emitter.readHitTotals())].map(([{ name }, hits]) => [name, hits]));
        stage.step();
        await emitter.readHitTotals();
        emitter.reset();
        return { totals, announced, afterReset: (await emitter.readHitTotals()).size };
    }, DOWN);
    expect(totals).toEqual({ Floor: 400, Shelf: 100 });
    expect(announced).toEqual(announced.toSorted((a, b) => a - b));
    expect(announced.at(-1)).toBe(400);
    expect(afterReset).toBe(0);
});

test('hit events give point, normal, speed and entity, and count those that they leave out @conformance', async ({
    run
}) => {
    const runs = await run(async (stage) => {
        const { pc, shapes } = stage;
        const slope = stage.solid(shapes.floor(9), { name: 'Slope', position: [100, 0, 0], angles: [20, 0, 10] });
        stage.collider();
        const emitter = stage.emitter(
            { numParticles: 40000, gravity: pc.Vec3.ZERO, spreadAngle: 50 },
            { position: [100, 1, 0], forward: [0, -1, 0] }
        );
        let [hits, dropped] = [[], 0];
        emitter.on('hits', (some, others) => {
            hits.push(...some);
            dropped += others;
        });
        const runs = [];
        for (const [count, samples, rate] of [
            [50, 64, 10],
            [50, 64, 120],
            [40000, 16, 60]
        ]) {
            [hits, dropped, emitter.hitSamples] = [[], 0, samples];
            await stage.fire(emitter, count, 0.4, rate);
            await emitter.readHitTotals();
            await new Promise((resolve) => setTimeout(resolve));
            const errors = hits.flatMap(({ point, normal, speed }) => {
                const way = point.clone().sub(emitter.entity.getPosition()).normalize();
                return [
                    100 * stage.reference.local(point.toArray(), slope)[1],
                    normal.distance(slope.up),
                    speed / (-6 * way.dot(slope.up)) - 1
                ];
            });
            runs.push({
                described: hits.length,
                missing: count - hits.length - dropped,
                names: [...new Set(hits.map((hit) => hit.entity.name))],
                worst: Math.max(...errors.map(Math.abs))
            });
        }
        return runs;
    });
    expect(runs.slice(0, 2).map(({ described }) => described)).toEqual([50, 50]);
    expect(runs[2].described).toBeGreaterThan(32);
    for (const { missing, names, worst } of runs) {
        expect({ missing, names }).toEqual({ missing: 0, names: ['Slope'] });
        expect(worst).toBeLessThan(0.015);
    }
});

for (const collide of [true, false]) {
    test(`triggers count occupants and swept entries, with collisions ${collide ? 'on' : 'off'} @conformance`, async ({
        run
    }) => {
        const runs = await run(async (stage, collide) => {
            const { pc, shapes, reference } = stage;
            stage.solid(shapes.floor(1, -50));
            await stage.settle(stage.collider());
            const slab = stage.entity({ position: [0, 0, -2], angles: [10, 20, 30], scale: [1, 1.5, 0.002] });
            const ball = stage.entity({ position: [0.5, 0, -10], scale: [6, 4, 3] });
            const nozzle = stage.entity({ scale: [0.1, 0.1, 0.1] });
            const off = stage.entity({ scale: [99, 99, 99] });
            off.enabled = false;
            const triggers = [
                ...Array(12).fill({ entity: off }),
                { entity: slab },
                { entity: ball, shape: 'sphere' },
                { entity: nozzle, shape: 'box' }
            ];
            const emitter = stage.emitter({ collide, triggers, speed: 20, spreadAngle: 50, gravity: pc.Vec3.ZERO });
            const runs = [];
            for (const rate of [10, 120]) {
                const ends = (await stage.fire(emitter, 5000, 0.5, rate)).map(({ position }) => position);
                const inBall = (point) => Math.hypot(...reference.local(point, ball)) < 0.5;
                const through = (end, entity, isInside) => {
                    const [a, b] = [[0, 0, 0], end].map((point) => reference.local(point, entity));
                    return isInside(
                        a,
                        b.map((value, axis) => value - a[axis])
                    );
                };
                const crossesBox = (a, d) => {
                    const spans = a.map((start, axis) =>
                        [(-0.5 - start) / d[axis], (0.5 - start) / d[axis]].sort((p, q) => p - q)
                    );
                    return Math.max(0, ...spans.map(([from]) => from)) <= Math.min(1, ...spans.map(([, to]) => to));
                };
                const crossesBall = (a, d) => {
                    const t = Math.min(-a.reduce((sum, x, i) => sum + x * d[i], 0) / Math.hypot(...d) ** 2, 1);
                    return Math.hypot(...a.map((x, i) => x + t * d[i])) < 0.5;
                };
                const counts = await emitter.readTriggers();
                runs.push({
                    counts: [slab, ball, nozzle, off].map((entity) => counts.get(entity)),
                    expected: [
                        { inside: 0, entries: ends.filter((end) => through(end, slab, crossesBox)).length },
                        {
                            inside: ends.filter(inBall).length,
                            entries: ends.filter((end) => through(end, ball, crossesBall)).length
                        },
                        { inside: 0, entries: 5000 },
                        { inside: 0, entries: 0 }
                    ]
                });
            }
            return runs;
        }, collide);
        for (const { counts, expected } of runs) {
            expect(Math.min(expected[0].entries, expected[1].inside)).toBeGreaterThan(500);
            expect(counts).toEqual(expected);
        }
    });
}

test('a trigger counts a bounce within one step, and sleepers that it moves over', async ({ run }) => {
    const { film, hoop } = await run(async (stage, DOWN) => {
        stage.solid(stage.shapes.floor(2));
        stage.collider();
        const film = stage.entity({ scale: [4, 0.002, 4] });
        const hoop = stage.entity({ position: [5, 0, 0] });
        const emitter = stage.emitter(
            { triggers: [{ entity: film }, { entity: hoop }], speed: 20, spreadAngle: 2, bounce: 0.1 },
            DOWN
        );
        await stage.fire(emitter, 300, 0.1, 30);
        const bounced = (await emitter.readTriggers()).get(film);
        stage.step(30, 1 / 30);
        emitter.resetHitTotals();
        hoop.setPosition(0, 0, 0);
        stage.step(3);
        return { film: bounced, hoop: (await emitter.readTriggers()).get(hoop) };
    }, DOWN);
    expect(film).toEqual({ inside: 0, entries: 300 });
    expect(hoop).toEqual({ inside: 300, entries: 300 });
});

test('counting, sampling and splashing wait for nothing on the main thread', async ({ run }) => {
    const { waits, announced } = await run(async (stage, DOWN) => {
        const { gl } = stage.device;
        stage.solid(stage.shapes.floor(2));
        stage.collider();
        const splash = stage.emitter({ lifetime: 1 }).entity;
        const emitter = stage.emitter({ particlesPerSecond: 600, splash, triggers: [{ entity: splash }] }, DOWN);
        const announced = new Set();
        ['hits', 'hittotals'].forEach((name) => emitter.on(name, () => announced.add(name)));
        await emitter.readCounts();

        // Only WebGL2 has a read that waits: one into an array, not into a buffer.
        let waits = 0;
        if (gl) {
            gl.readPixels = (...args) => {
                waits += Number(typeof args[6] !== 'number');
                WebGL2RenderingContext.prototype.readPixels.apply(gl, args);
            };
        }
        for (let i = 0; i < 4; i++) {
            stage.step(5);
            await emitter.readTriggers();
        }
        await emitter.readHitTotals();
        delete gl?.readPixels;
        return { waits, announced: [...announced].sort() };
    }, DOWN);
    expect({ waits, announced }).toEqual({ waits: 0, announced: ['hits', 'hittotals'] });
});
