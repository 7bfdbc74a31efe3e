import { expect, test } from '../support/fixtures.js';

test('directions fill the cone round entity.forward evenly, and the seed chooses them @conformance', async ({
    run
}) => {
    const runs = await run(async (stage) => {
        const { pc } = stage;
        const emitter = stage.emitter({ speed: 2 }, { angles: [30, 70, 10], scale: [-2, 3, -0.5] });
        const runs = [];
        for (const [spreadAngle, seed] of [
            [0.5, 1],
            [40, 1],
            [360, 1],
            [360, 1],
            [360, 2]
        ]) {
            Object.assign(emitter, { spreadAngle, seed });
            const velocities = (await stage.fire(emitter, 4000, 0, 60)).map(({ velocity }) => new pc.Vec3(velocity));
            // Half of the chord to the axis, squared, grows with the area of the cap.
            const shares = velocities.map(
                (it) =>
                    (it.clone().normalize().distance(emitter.entity.forward) /
                        2 /
                        Math.sin((spreadAngle * Math.PI) / 720)) **
                    2
            );
            const mean = velocities.reduce((sum, it) => sum.add(it), new pc.Vec3()).divScalar(8000);
            runs.push({
                speedError: Math.max(...velocities.map((it) => Math.abs(it.length() - 2))),
                quartiles: [1000, 2000, 3000, 3999].map((rank) => shares.sort((a, b) => a - b)[rank]),
                sideways: new pc.Vec3().cross(mean, emitter.entity.forward).length(),
                first: velocities[0].toArray()
            });
        }
        return runs;
    });
    for (const { speedError, quartiles, sideways } of runs) {
        expect(speedError).toBeLessThan(1e-5);
        quartiles.forEach((share, i) => expect(Math.abs(share - (i + 1) / 4)).toBeLessThan(0.03));
        expect(quartiles[3]).toBeLessThan(1.001);
        expect(sideways).toBeLessThan(0.03);
    }
    expect(runs[3].first).toEqual(runs[2].first);
    expect(runs[4].first).not.toEqual(runs[2].first);
});

test('speedVariation spreads speeds evenly about the speed', async ({ run }) => {
    const speeds = await run(async (stage) => {
        const particles = await stage.fire(stage.emitter({ speed: 10, speedVariation: 0.3 }), 4000, 0, 60);
        return particles.map(({ velocity }) => Math.hypot(...velocity)).sort((a, b) => a - b);
    });
    [0, 1000, 2000, 3999].forEach((rank) => expect(Math.abs(speeds[rank] - 7 - (6 * rank) / 4000)).toBeLessThan(0.15));
});

test('a stream is the same at any frame rate, also after its ring has wrapped', async ({ run }) => {
    const runs = await run(async (stage) => {
        stage.solid(stage.shapes.floor(20));
        stage.collider();
        const emitter = stage.emitter(
            { numParticles: 15001, particlesPerSecond: 10000, lifetime: 0.70005, bounce: 0.6 },
            { position: [0, 1, 0] }
        );
        const runs = [];
        for (const rate of [10, 30, 120]) {
            runs.push((await stage.fire(emitter, 0, 1.8, rate)).map(({ position }) => position));
        }
        const furthest = (run) =>
            Math.max(...run.map((point, i) => Math.hypot(...point.map((value, axis) => value - runs[0][i][axis]))));
        return runs.map((run) => ({ count: run.length, furthest: furthest(run) }));
    });
    for (const { count, furthest } of runs) {
        expect(count).toBe(7001);
        expect(furthest).toBeLessThan(1e-3);
    }
});

test('a large ring that has wrapped steps each particle exactly once @conformance', async ({ run }) => {
    const { count, wrong } = await run(async (stage) => {
        stage.solid(stage.shapes.wall(50, -0.3));
        await stage.settle(stage.collider());
        const properties = {
            numParticles: 300000,
            particlesPerSecond: 600000,
            lifetime: 0.25,
            speed: 2,
            spreadAngle: 0,
            bounce: 1,
            gravity: new stage.pc.Vec3()
        };
        const emitter = stage.emitter(properties);
        stage.step(18, 1 / 30);
        const { count, positions } = await emitter.readParticles();
        const expected = (rank) => Math.abs((2 * (count - 1 - rank)) / 600000 - 0.3) - 0.3;
        return {
            count,
            wrong: positions.filter((z, i) => i % 3 === 2 && !(Math.abs(z - expected((i - 2) / 3)) < 5e-4)).length
        };
    });
    expect(Math.abs(count - 150000)).toBeLessThanOrEqual(1);
    expect(wrong).toBe(0);
});

test('a moving emitter leaves an even trail, and teleport() leaves none', async ({ run }) => {
    const { trail, afterJump } = await run(async (stage) => {
        const emitter = stage.emitter({ particlesPerSecond: 600, speed: 0, gravity: new stage.pc.Vec3() });
        stage.step(1);
        for (let frame = 1; frame <= 3; frame++) {
            emitter.entity.setPosition(frame, 0, 0);
            stage.step(1);
        }
        emitter.entity.setPosition(10000, 0, 0);
        emitter.teleport();
        stage.step(1);
        const xs = (await stage.particles(emitter)).map(({ position }) => position[0]);
        return { trail: xs.slice(10, 40), afterJump: xs.slice(40) };
    });
    expect(trail).toHaveLength(30);
    trail.forEach((x, i) => expect(x).toBeCloseTo((i + 1) / 10, 5));
    expect(afterJump).toEqual(Array(10).fill(10000));
});

test('each burst starts where the emitter was at its call', async ({ run }) => {
    const xs = await run(async (stage) => {
        const emitter = stage.emitter({ speed: 0 });
        for (const x of [1, 2, 3]) {
            emitter.entity.setPosition(x, 0, 0);
            emitter.burst(x);
        }
        stage.step(1);
        return (await stage.particles(emitter)).map(({ position }) => position[0]);
    });
    expect(xs).toEqual([1, 2, 2, 3, 3, 3]);
});

test('no attribute but the capacity resets anything', async ({ run }) => {
    const { before, after, resized } = await run(async (stage) => {
        const { pc } = stage;
        stage.camera();
        const emitter = stage.emitter({ speed: 0, gravity: new pc.Vec3() }, { position: [1, 2, 3] });
        const before = await stage.fire(emitter, 10, 0.1, 60);
        const changes = {
            particlesPerSecond: 60,
            lifetime: 50,
            speed: 3,
            speedVariation: 0.5,
            spreadAngle: 90,
            drag: 1,
            collide: false,
            onHit: 'stick',
            bounce: 1,
            friction: 0,
            particleSize: 1,
            color: pc.Color.RED,
            opacity: 0.1,
            seed: 9
        };
        Object.assign(emitter, changes);
        stage.step(5);
        const after = await stage.particles(emitter);
        emitter.numParticles = 77;
        stage.step(2);
        return { before, after, resized: (await emitter.readParticles()).count };
    });
    expect(after).toHaveLength(15);
    expect(after.slice(0, 10)).toEqual(before);
    expect(resized).toBe(2);
});

test('a full emitter replaces its oldest particles', async ({ run }) => {
    const speeds = await run(async (stage) => {
        const emitter = stage.emitter({ numParticles: 5, spreadAngle: 0 });
        for (const speed of [1, 2, 3]) {
            emitter.speed = speed;
            emitter.burst(2);
            stage.step(1);
        }
        return (await stage.particles(emitter)).map(({ velocity }) => -velocity[2]);
    });
    expect(speeds).toEqual([1, 2, 2, 3, 3]);
});

test('it holds four million particles on WebGPU and one million on WebGL2', async ({ run }, { project }) => {
    const numParticles = project.name === 'webgpu' ? 2 ** 22 : 2 ** 20;
    const { stopped, counts } = await run(async (stage, numParticles) => {
        stage.solid(stage.shapes.wall(1, -0.1));
        stage.collider();
        const emitter = stage.emitter({ numParticles, speed: 12, onHit: 'stick' });
        emitter.burst(numParticles);
        stage.step(1);
        return {
            stopped: await stage.tally(emitter, (_x, _y, z) => z > -0.1 && z < -0.0999),
            counts: await emitter.readCounts()
        };
    }, numParticles);
    expect(stopped).toEqual({ count: numParticles, passed: numParticles });
    expect(counts.stuck).toBe(numParticles);
});
