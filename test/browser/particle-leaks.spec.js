import { expect, test } from '../support/fixtures.js';

test('none passes a zero-thickness quad, at 1 to 300 m/s and 10 to 240 frames a second @conformance', async ({
    run
}) => {
    const runs = await run(async (stage) => {
        stage.solid(stage.shapes.wall(400, -0.15));
        stage.collider();
        const emitter = stage.emitter({ spreadAngle: 60, gravity: new stage.pc.Vec3(0, 0, -1) });
        const runs = [];
        for (const speed of [1, 17, 300]) {
            for (const rate of [10, 60, 240]) {
                emitter.speed = speed;
                const particles = await stage.fire(emitter, 1000, 0.3, rate);
                runs.push(
                    particles.filter(({ position, velocity }) => position[2] > -0.15 && velocity[2] > -0.5).length
                );
            }
        }
        return runs;
    });
    expect(runs).toEqual(Array(9).fill(1000));
});

test('none leaks from a sharp V-groove, and all come to rest in it @conformance', async ({ run }) => {
    const runs = await run(async (stage) => {
        const { quad } = stage.shapes;
        const runs = [];
        for (const [halfWidth, angles] of [
            [0.5, [0, 0, 0]],
            [0.05, [0, 37, 0]],
            [0.005, [0, 11, 0]]
        ]) {
            const [apex, left, right] = [
                [0, -1],
                [-halfWidth, 0],
                [halfWidth, 0]
            ].map((xy) => [
                [...xy, -1],
                [...xy, 1]
            ]);
            const sides = [
                [apex, left],
                [left, right],
                [right, apex]
            ].flatMap(([a, b]) => quad(a[0], a[1], b[1], b[0]));
            const form = [...sides, ...[0, 1].flatMap((end) => [...apex[end], ...left[end], ...right[end]])];
            const prism = stage.solid(form, { angles });
            stage.collider(prism);
            const emitter = stage.emitter(
                { speed: 30, spreadAngle: 100, bounce: 0.5, friction: 0.05 },
                { position: [0, -0.2, 0], forward: [0, -1, 0] }
            );
            await stage.fire(emitter, 500, 5, 30);
            const { passed } = await stage.tally(
                emitter,
                stage.reference.insideTest(stage.reference.placed(form, prism))
            );
            runs.push({ passed, resting: (await emitter.readCounts()).resting });
            prism.destroy();
            emitter.entity.destroy();
        }
        return runs;
    });
    expect(runs).toEqual(Array(3).fill({ passed: 500, resting: 500 }));
});

const CONTAINERS = {
    'a closed mesh': {},
    'a mirrored, squashed mesh': { scale: [-2, 0.1, 0.7], angles: [20, 50, 10] },
    'a mesh a millimetre across': { scale: [5e-4, 5e-4, 5e-4] },
    'a mesh 10 km across': { scale: [5e3, 5e3, 5e3] }
};

for (const [name, pose] of Object.entries(CONTAINERS)) {
    test(`none escapes from ${name}, bouncing or sliding @conformance`, async ({ run }) => {
        const kept = await run(async (stage, pose) => {
            const { shapes, reference, pc } = stage;
            // With collapsed triangles at its poles, and a duplicate of every face.
            const form = shapes.blob(16);
            const entity = stage.solid([...form, ...form], pose);
            stage.collider();
            const isInside = reference.insideTest(reference.placed(form, entity));
            const size = Math.abs(pose.scale?.[0] ?? 1);
            const kept = [];
            for (const [bounce, friction, speed] of [
                [1, 0, 40],
                [0, 0, 6],
                [0.4, 0.3, 10]
            ]) {
                const emitter = stage.emitter({
                    bounce,
                    friction,
                    speed: speed * size,
                    spreadAngle: 360,
                    gravity: new pc.Vec3(0, -9.81 * size, 0)
                });
                await stage.fire(emitter, 1000, 1.5, 30);
                kept.push((await stage.tally(emitter, isInside)).passed);
                emitter.entity.destroy();
            }
            return kept;
        }, pose);
        expect(kept).toEqual([1000, 1000, 1000]);
    });
}

test('none escapes from a room of six planes 10 km from the origin, where it rests as exactly as at the origin @conformance', async ({
    run
}) => {
    const { kept, velocities } = await run(async (stage) => {
        const runs = [];
        for (const position of [
            [0, 0, 0],
            [10000.0004, 0.5, -10000.0003]
        ]) {
            const room = stage.room(1, { position });
            stage.collider(room);
            const emitter = stage.emitter({ speed: 20, spreadAngle: 360, bounce: 0.9, friction: 0 }, { position });
            const early = await stage.fire(emitter, 1000, 0.2, 60);
            stage.step(60, 1 / 30);
            const inRoom = (...point) => point.every((value, axis) => Math.abs(value - position[axis]) < 1.001);
            runs.push({ early, ...(await stage.tally(emitter, inRoom)) });
            room.destroy();
            emitter.entity.destroy();
        }
        const same = ({ velocity }, i) =>
            velocity.every((value, axis) => Math.abs(value - runs[1].early[i].velocity[axis]) < 1e-3);
        return { kept: runs.map((it) => it.passed), velocities: runs[0].early.filter(same).length };
    });
    expect(kept).toEqual([1000, 1000]);
    expect(velocities).toBe(1000);
});

test('a long hitch loses no particle and no time', async ({ run }) => {
    const { inRoom, outside } = await run(async (stage) => {
        stage.room(1);
        stage.collider();
        const trapped = stage.emitter({ speed: 50, spreadAngle: 360, bounce: 0.9 });
        const free = stage.emitter({ speed: 0 }, { position: [5, 0, 0] });
        free.burst(1);
        await stage.fire(trapped, 1000, 5, 0.2);
        const inRoom = await stage.tally(trapped, (...point) => point.every((value) => Math.abs(value) < 1));
        return { inRoom, outside: await stage.particles(free) };
    });
    expect(inRoom).toEqual({ count: 1000, passed: 1000 });
    expect(outside[0].position[1]).toBeCloseTo(-9.81 * 12.5, 3);
});

test('particles wait for a grid that is still being built', async ({ run }) => {
    const { waited, count, passed } = await run(async (stage) => {
        const form = stage.shapes.blob(160);
        stage.solid(form);
        const collider = stage.collider();
        const emitter = stage.emitter({ speed: 30, spreadAngle: 360 });
        emitter.burst(500);
        stage.step(2, 1 / 30);
        const waited = collider.stats.triangles === 0;
        await collider.whenReady();
        stage.step(10, 1 / 30);
        return { waited, ...(await stage.tally(emitter, stage.reference.insideTest(form))) };
    });
    expect({ waited, count, passed }).toEqual({ waited: true, count: 500, passed: 500 });
});

test('an emitter that stands exactly on a floor keeps its particles above it', async ({ run }) => {
    const above = await run(async (stage) => {
        stage.solid('plane', { scale: [40, 1, 40] });
        stage.collider();
        const above = [];
        for (const forward of [
            [0, 1, 0],
            [0, 0, -1]
        ]) {
            const emitter = stage.emitter({ speed: 3, spreadAngle: 360 }, { forward });
            await stage.fire(emitter, 1000, 0.5, 60);
            above.push((await stage.tally(emitter, (_, y) => y > 0)).passed);
        }
        return above;
    });
    expect(above).toEqual([1000, 1000]);
});

test('newborn particles leave a closed nozzle and the hand that holds it, and hit them afterwards', async ({ run }) => {
    const runs = await run(async (stage) => {
        const hand = stage.solid('box', { name: 'Hand', scale: [0.6, 0.6, 0.6] });
        stage.solid(stage.shapes.wall(5, -2));
        stage.collider();
        const properties = { speed: 10, spreadAngle: 2, bounce: 1, friction: 0, gravity: new stage.pc.Vec3() };
        const emitter = stage.emitter(properties);
        stage.solid('cylinder', {
            name: 'Nozzle',
            parent: stage.entity({ parent: emitter.entity }),
            scale: [0.4, 0.4, 0.4]
        });
        const depths = async (seconds) =>
            (await stage.fire(emitter, 200, seconds, 60)).map(({ position }) => position[2]);
        const trapped = await depths(0.15);
        emitter.ignore = [null, hand];
        return { trapped, leaving: await depths(0.15), returned: await depths(0.45) };
    });
    const within = (depths, low, high) => depths.filter((z) => z > low && z < high).length;
    expect(within(runs.trapped, -0.3, 0.3)).toBe(200);
    expect(within(runs.leaving, -1.51, -1.49)).toBe(200);
    // Out to the wall, back to the hand, and 0.8 away again.
    expect(within(runs.returned, -1.11, -1.09)).toBe(200);
});

test('a nozzle that is carried forwards does not hit its own particles', async ({ run }) => {
    const speeds = await run(async (stage) => {
        const emitter = stage.emitter({
            particlesPerSecond: 6000,
            speed: 20,
            spreadAngle: 0,
            gravity: new stage.pc.Vec3()
        });
        stage.solid('box', { parent: emitter.entity, scale: [0.05, 0.05, 0.05] });
        await stage.collider().whenReady();
        for (let frame = 0; frame < 10; frame++) {
            emitter.entity.setPosition(0, 0, (-5 * frame) / 60);
            stage.step(1);
        }
        return (await stage.particles(emitter)).map(({ velocity }) => -velocity[2]);
    });
    expect(speeds).toEqual(Array(1000).fill(20));
});

test('a long wait for a grid is a pause, after which a burst still has its life', async ({ run }) => {
    const { waited, particles } = await run(async (stage) => {
        stage.solid(stage.shapes.blob(160), { position: [50, 0, 0] });
        const collider = stage.collider();
        const emitter = stage.emitter({ lifetime: 0.3, speed: 1, spreadAngle: 0 });
        stage.step(1, 3);
        const waited = collider.stats.triangles === 0;
        emitter.burst(1);
        return { waited, particles: await stage.particles(emitter) };
    });
    expect(waited).toBe(true);
    expect(particles.map(({ position }) => position[2])).toEqual([expect.closeTo(-0.1, 5)]);
});
