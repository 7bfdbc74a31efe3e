import { expect, test } from '../support/fixtures.js';

const DOWN = { position: [0, 1, 0], forward: [0, -1, 0] };

test('each tagged surface has its own response, inherited from ancestors and followed as tags change', async ({
    run
}) => {
    const { before, after } = await run(async (stage) => {
        const { pc, shapes } = stage;
        const group = stage.entity();
        group.tags.add('rubber');
        const pads = ['plain', 'rubber', 'glue', 'drain'].map((name, i) =>
            stage.solid(shapes.floor(0.5), { name, position: [2 * i, 0, 0], parent: i === 0 ? stage.world : group })
        );
        pads[2].tags.add('glue');
        pads[3].tags.add('glue', 'drain');
        stage.collider();
        const surfaces = [
            { tag: 'rubber', bounce: 0.9 },
            { tag: 'drain', onHit: 'kill' },
            { tag: 'glue', onHit: 'stick' }
        ];
        const emitter = stage.emitter(
            { surfaces, speed: 10, spreadAngle: 0, bounce: 0.2, gravity: pc.Vec3.ZERO },
            { forward: [0, -1, 0] }
        );
        const drop = async () => {
            emitter.reset();
            pads.forEach((_, i) => {
                emitter.entity.setPosition(2 * i, 1, 0.1);
                emitter.burst(1);
            });
            await emitter.readCounts();
            stage.step(10);
            return (await stage.particles(emitter)).map(({ position, velocity }) =>
                [position[0], velocity[1]].map((x) => Math.round(100 * x) / 100 + 0)
            );
        };
        const before = await drop();
        pads[0].tags.add('glue');
        pads[3].tags.clear();
        surfaces[0].bounce = 0.5;
        return { before, after: await drop() };
    });
    expect(before).toEqual([
        [0, 2],
        [2, 9],
        [4, 0]
    ]);
    expect(after).toEqual([
        [0, 0],
        [2, 5],
        [4, 0],
        [6, 5]
    ]);
});

test('friction changes where the surface does, and sleepers wake when theirs turns to ice', async ({ run }) => {
    const { stopped, slid } = await run(async (stage) => {
        const { shapes } = stage;
        stage.solid(shapes.floor(1), { position: [0, 0, -1] }).tags.add('ice');
        stage.solid(shapes.floor(2), { position: [0, 0, -4] });
        const slope = stage.solid(shapes.floor(2), { position: [9, 0, 0], angles: [0, 0, 15] });
        stage.collider();
        const surfaces = [{ tag: 'ice', friction: 0 }];
        const puck = stage.emitter({ surfaces, speed: 3, spreadAngle: 0, bounce: 0 }, { position: [0.1, 1e-4, -0.1] });
        const sleeper = await stage.cloud([[9, 0.001, 0]], { surfaces });
        const [{ position }] = await stage.fire(puck, 1, 1.5, 120);
        const [start] = await stage.particles(sleeper);
        slope.tags.add('ice');
        stage.step(30);
        return {
            stopped: -position[2],
            slid: stage.reference.distance((await stage.particles(sleeper))[0].position, start.position)
        };
    });
    // Friction changes with the step after the one that crosses the seam.
    expect(Math.abs(stopped - (2 + 9 / 9.81))).toBeLessThan(3 / 120);
    expect(slid).toBeCloseTo(0.5 * 9.81 * Math.sin(Math.PI / 12) * 0.25, 3);
});

test('roughness scatters rebounds up to Lambert’s law, and keeps their speed', async ({ run }) => {
    const runs = await run(async (stage, DOWN) => {
        stage.solid(stage.shapes.floor(2));
        stage.collider();
        const emitter = stage.emitter({ spreadAngle: 0, bounce: 0.5, gravity: stage.pc.Vec3.ZERO }, DOWN);
        const runs = [];
        for (const roughness of [0, 0.3, 1]) {
            emitter.roughness = roughness;
            const velocities = (await stage.fire(emitter, 8000, 0.3, 30)).map(({ velocity }) => velocity);
            const mean = (axis) => velocities.reduce((sum, velocity) => sum + velocity[axis] / 3, 0) / 8000;
            runs.push({
                sound: velocities.filter((velocity) => velocity[1] > 0 && Math.abs(Math.hypot(...velocity) - 3) < 1e-3)
                    .length,
                cosine: mean(1),
                sideways: Math.hypot(mean(0), mean(2))
            });
        }
        return runs;
    }, DOWN);
    expect(runs.map(({ sound }) => sound)).toEqual([8000, 8000, 8000]);
    expect(runs[0].cosine).toBeCloseTo(1, 5);
    expect(runs[1].cosine).toBeLessThan(0.98);
    expect(runs[1].cosine).toBeGreaterThan(0.9);
    expect(Math.abs(runs[2].cosine - 2 / 3)).toBeLessThan(0.01);
    expect(runs[2].sideways).toBeLessThan(0.02);
});

test('each impact costs its share of a life', async ({ run }) => {
    const { impacts, alive } = await run(async (stage) => {
        [-0.5, 0.5].forEach((z) => stage.solid(stage.shapes.wall(1, z)));
        stage.collider();
        const emitter = stage.emitter({
            speed: 20,
            spreadAngle: 0,
            bounce: 1,
            lifeLoss: 0.3,
            gravity: stage.pc.Vec3.ZERO
        });
        const alive = (await stage.fire(emitter, 10, 0.5, 30)).length;
        return { alive, impacts: await emitter.readHitTotal(stage.world) };
    });
    expect({ impacts, alive }).toEqual({ impacts: 40, alive: 0 });
});

test('an emitter sees only the colliders that it lists, and its sleepers fall when theirs is unlisted', async ({
    run
}) => {
    const heights = await run(async (stage) => {
        const shelves = [2, 1, 0].map((y) => stage.solid(stage.shapes.floor(1, y)));
        shelves.forEach((shelf) => stage.collider(shelf));
        const emitter = await stage.cloud([[0.1, 2.5, 0]], { bounce: 0 });
        const heights = [];
        for (const colliders of [[], shelves.slice(1), [null, shelves[2]]]) {
            emitter.colliders = colliders;
            stage.step(20, 1 / 30);
            heights.push((await stage.particles(emitter))[0].position[1]);
        }
        return heights.map((y) => Math.round(1000 * y) / 1000);
    });
    expect(heights).toEqual([2, 1, 0]);
});

test('with a radius, a particle rests on a floor, a slope or a groove, and is drawn there', async ({ run }) => {
    const { distances, stuck, drawn } = await run(async (stage) => {
        const { shapes, reference } = stage;
        const planes = [
            [0, 0],
            [5, 20],
            [10, 35],
            [10, -35]
        ].map(([x, tilt]) => stage.solid(shapes.floor(1), { position: [x, 0, 0], angles: [0, 0, tilt] }));
        stage.collider();
        const properties = { particleRadius: 0.2, particleSize: 0.4, bounce: 0, opacity: 1 };
        const emitter = await stage.cloud(
            [
                [0, 0.5, 0],
                [5, 0.5, 0],
                [10.1, 0.5, 0]
            ],
            properties
        );
        const glued = await stage.cloud([[0.5, 0.5, 0]], { ...properties, particleSize: 0, onHit: 'stick' });
        stage.step(90, 1 / 30);
        const particles = await stage.particles(emitter);
        planes.forEach((plane) => (plane.render.layers = []));
        stage.camera({ position: [0, 0, 5] }, { projection: stage.pc.PROJECTION_ORTHOGRAPHIC, orthoHeight: 0.5 });
        return {
            distances: planes.map((plane, i) => reference.local(particles[Math.min(i, 2)].position, plane)[1]),
            stuck: (await stage.particles(glued))[0].position[1],
            drawn: stage.litArea()
        };
    });
    expect(distances[0]).toBeCloseTo(0.2, 4);
    expect(stuck).toBeCloseTo(0.2, 4);
    // The direction is kept in eighths.
    distances.forEach((distance) => expect(Math.abs(distance - 0.2)).toBeLessThan(0.2 / 8));
    expect(drawn.pixels).toBeGreaterThan(300);
    expect(drawn.bottom).toBeLessThanOrEqual(32);
});

for (const childFirst of [false, true]) {
    test(`splashes start at each impact, above a surface that moves, with the ${childFirst ? 'child' : 'parent'} made first`, async ({
        run
    }) => {
        const runs = await run(async (stage, childFirst) => {
            const { pc, shapes } = stage;
            const lift = stage.solid(shapes.floor(30));
            const collider = stage.collider();
            const create = {
                child: () =>
                    stage.emitter(
                        {
                            numParticles: 20000,
                            lifetime: 0.6,
                            speed: 0.5,
                            spreadAngle: 360,
                            emitterShape: 'sphere',
                            onHit: 'stick'
                        },
                        { position: [500, 0, 0] }
                    ),
                parent: () =>
                    stage.emitter(
                        { onHit: 'kill', splashCount: 4, gravity: pc.Vec3.ZERO },
                        { position: [0, 1, 0], forward: [0, -1, 0] }
                    )
            };
            const made = (childFirst ? ['child', 'parent'] : ['parent', 'child']).map((name) => [name, create[name]()]);
            const { child, parent } = Object.fromEntries(made);
            parent.splash = child.entity;
            const runs = [];
            for (const [rate, rise] of [
                [60, 0],
                [60, 2],
                [10, 2]
            ]) {
                lift.setPosition(0, 0, 0);
                collider.teleport();
                child.reset();
                await stage.fire(parent, 100, 0, rate);
                stage.animate(0.3, rate, (time) => lift.setPosition(0, rise * time, 0));
                runs.push(
                    await stage.tally(
                        child,
                        (x, y, z) => y > 0.3 * rise && y < 0.3 * rise + 0.02 && Math.hypot(x, z) < 0.3
                    )
                );
            }
            return runs;
        }, childFirst);
        expect(runs).toEqual(Array(3).fill({ count: 400, passed: 400 }));
    });
}

test('deaths splash too, and more splashes than the child can hold are an even sample @conformance', async ({
    run
}) => {
    const { rockets, flood } = await run(async (stage) => {
        const { pc } = stage;
        const child = stage.emitter({ numParticles: 6000, lifetime: 1, speed: 0, gravity: pc.Vec3.ZERO });
        const properties = {
            splash: child.entity,
            splashOn: 'death',
            splashCount: 2,
            lifetime: 1,
            spreadAngle: 360,
            speed: 2,
            gravity: pc.Vec3.ZERO
        };
        const parent = stage.emitter(properties);
        const onShell = (x, y, z) => Math.abs(Math.hypot(x, y, z) - 2) < 2.01 / 60;
        await stage.fire(parent, 30, 1.1, 60);
        const rockets = await stage.tally(child, onShell);
        child.reset();
        await stage.fire(parent, 8000, 1.1, 60);
        return { rockets, flood: await stage.tally(child, (x, y, z) => onShell(x, y, z) && x > 0) };
    });
    expect(rockets).toEqual({ count: 60, passed: 60 });
    expect(flood.count).toBe(100);
    expect(Math.abs(flood.passed - 50)).toBeLessThan(25);
});

test('bad surfaces, triggers and splashes get one warning each, and the particles run on', async ({
    run,
    messages
}) => {
    const alive = await run(async (stage) => {
        stage.room(1);
        stage.collider();
        const emitters = [
            { surfaces: [{ tag: 'ice', friction: NaN }] },
            { triggers: Array(17).fill({ entity: stage.world }) },
            { triggers: [stage.world] },
            { splash: stage.world }
        ].map((properties) => stage.emitter(properties));
        const alive = [];
        for (const emitter of emitters) {
            alive.push((await stage.fire(emitter, 10, 0.2, 30)).length);
        }
        return alive;
    });
    expect(alive).toEqual([10, 10, 10, 10]);
    expect(messages.take().sort()).toEqual(
        [
            /splash is "World"/,
            /surfaces is not an array of/,
            /triggers has more than 16/,
            /triggers is not an array of/
        ].map(expect.stringMatching)
    );
});
