import { expect, test } from '../support/fixtures.js';

/** The greatest gap between some values and an even spread from 0 to 1. For 4,000 random ones, 0.035 is 1 in 10,000. */
function unevenness(values) {
    return Math.max(...values.toSorted((a, b) => a - b).map((value, i) => Math.abs(value - (i + 0.5) / values.length)));
}

const EVEN = 0.035;
const turnOf = (x, y) => Math.atan2(y, x) / (2 * Math.PI) + 0.5;
const furthest = (values) => Math.max(...values.map(Math.abs));

test('each shape is filled evenly, and sends particles the right way @conformance', async ({ run }) => {
    const shapes = await run(async (stage) => {
        const { pc } = stage;
        const emitter = stage.emitter(
            {
                speed: 1,
                emitterRadius: 2,
                emitterRadiusInner: 1,
                emitterExtents: new pc.Vec3(1, 2, 4),
                fanThickness: 4
            },
            { position: [5, 6, 7], angles: [20, 50, 70] }
        );
        const toLocal = emitter.entity.getWorldTransform().clone().invert();
        const shapes = {};
        for (const emitterShape of ['cone', 'fan', 'disc', 'ring', 'box', 'sphere']) {
            Object.assign(emitter, { emitterShape, spreadAngle: { cone: 60, fan: 100 }[emitterShape] ?? 0 });
            shapes[emitterShape] = (await stage.fire(emitter, 4000, 0, 60)).map(({ position, velocity }) => {
                const { x, y, z } = toLocal.transformPoint(new pc.Vec3(position));
                const [u, v, w] = toLocal.transformVector(new pc.Vec3(velocity)).toArray();
                return { x, y, z, u, v, w, radius: Math.hypot(x, y, z) };
            });
        }
        return shapes;
    });
    const even = {
        cone: [(p) => p.radius ** 2 / 4, (p) => turnOf(p.x, p.y), (p) => (1 + p.w) / (1 - Math.cos(Math.PI / 6))],
        fan: [
            (p) => Math.atan2(p.u, -p.w) / ((100 * Math.PI) / 180) + 0.5,
            (p) => Math.asin(p.v) / (Math.PI / 45) + 0.5
        ],
        disc: [(p) => (p.radius ** 2 - 1) / 3, (p) => turnOf(p.x, p.y)],
        ring: [(p) => turnOf(p.x, p.y)],
        box: [(p) => p.x + 0.5, (p) => p.y / 2 + 0.5, (p) => p.z / 4 + 0.5],
        sphere: [(p) => (p.radius ** 3 - 1) / 7, (p) => turnOf(p.x, p.y), (p) => (p.z / p.radius + 1) / 2]
    };
    const zero = {
        cone: [(p) => p.z, (p) => Math.hypot(p.u, p.v) * p.radius - (p.x * p.u + p.y * p.v)],
        fan: [(p) => p.radius],
        disc: [(p) => p.z, (p) => p.w + 1],
        ring: [(p) => p.z, (p) => p.radius - 2],
        box: [(p) => p.w + 1],
        sphere: [(p) => p.x * p.u + p.y * p.v + p.z * p.w - p.radius]
    };
    for (const [name, particles] of Object.entries(shapes)) {
        even[name].forEach((share) => expect(unevenness(particles.map(share)), `${name} ${share}`).toBeLessThan(EVEN));
        zero[name].forEach((error) => expect(furthest(particles.map(error)), `${name} ${error}`).toBeLessThan(1e-4));
    }
});

test("a mesh's surface gives off particles by area and along its normals, as it moves and grows", async ({ run }) => {
    const { still, grown, moving } = await run(async (stage) => {
        const model = stage.entity();
        // A unit square of two unequal sets of triangles, facing up, and a mirrored one of three times its area.
        const square = [0, 0, 0, 0, 0, 1, 0.1, 0, 0, 0.1, 0, 0, 0, 0, 1, 1, 0, 1, 0.1, 0, 0, 1, 0, 1, 1, 0, 0];
        const small = stage.solid(square, { parent: model });
        stage.solid(square, { parent: model, position: [0, 1, 0], scale: [-3, 1, 1] });
        const gravity = new stage.pc.Vec3();
        const emitter = stage.emitter(
            { emitterShape: 'mesh', emitterMesh: model, speed: 2, spreadAngle: 0, gravity, numParticles: 16000 },
            { position: [9, 9, 9] }
        );
        const still = await stage.fire(emitter, 16000, 0, 60);
        small.setLocalScale(3, 1, 3);
        const grown = await stage.fire(emitter, 16000, 0, 60);

        small.enabled = false;
        Object.assign(emitter, { particlesPerSecond: 120000, speed: 0, inheritVelocity: 1e-3 });
        await stage.fire(emitter, 0, 0, 60);
        model.setPosition(0, 1, 0);
        stage.step(1, 1 / 30);
        return { still, grown, moving: await stage.particles(emitter) };
    });
    const lower = (particles) => particles.filter(({ position }) => position[1] < 0.5);
    expect(Math.abs(lower(still).length / 16000 - 1 / 4)).toBeLessThan(0.015);
    expect(Math.abs(lower(grown).length / 16000 - 3 / 4)).toBeLessThan(0.015);
    [0, 2].forEach((axis) => expect(unevenness(lower(still).map((it) => it.position[axis]))).toBeLessThan(EVEN));
    expect(furthest(still.map(({ velocity }) => velocity[1] - 2))).toBeLessThan(1e-5);
    expect(moving).toHaveLength(4000);
    expect(unevenness(moving.map(({ position }) => position[1] - 1))).toBeLessThan(0.002);
    expect(furthest(moving.map(({ velocity }) => velocity[1] - 0.03))).toBeLessThan(1e-5);
});

test('a large mesh is waited for, a morph is followed, and no mesh gets one warning', async ({ run, messages }) => {
    const { large, morphed, none } = await run(async (stage) => {
        const { pc } = stage;
        const properties = { emitterShape: 'mesh', speed: 0 };
        const ball = stage.solid(
            pc.Mesh.fromGeometry(stage.device, new pc.SphereGeometry({ latitudeBands: 400, longitudeBands: 400 }))
        );
        const emitter = stage.emitter({ ...properties, emitterMesh: ball });
        emitter.burst(100);
        const large = (await stage.particles(emitter)).map(({ position }) => Math.hypot(...position));

        const mesh = stage.mesh(stage.shapes.floor(1));
        const deltaPositions = Float32Array.from(stage.shapes.floor(1), (_, i) => (i % 3 === 1 ? 4 : 0));
        mesh.morph = new pc.Morph([new pc.MorphTarget({ deltaPositions })], stage.device);
        emitter.emitterMesh = stage.solid(mesh);
        const morph = (emitter.emitterMesh.render.meshInstances[0].morphInstance = new pc.MorphInstance(mesh.morph));
        await emitter.readCounts();
        morph.setWeight(0, 0.5);
        const morphed = (await stage.fire(emitter, 5, 0, 60)).map(({ position }) => position[1]);
        return { large, morphed, none: await stage.fire(stage.emitter(properties), 5, 0.1, 60) };
    });
    expect(large).toEqual(Array(100).fill(expect.closeTo(0.5, 3)));
    expect(morphed).toEqual(Array(5).fill(expect.closeTo(2, 5)));
    expect(none).toEqual([]);
    expect(messages.take()).toEqual([expect.stringMatching(/^warning: .*"Emitter" has no surface.*set emitterMesh/)]);
});

test('lifetimeVariation spreads deaths evenly about the lifetime', async ({ run }) => {
    const alive = await run(async (stage) => {
        const emitter = stage.emitter({ lifetime: 1, lifetimeVariation: 0.5 });
        emitter.burst(8000);
        const alive = [];
        for (const seconds of [0.49, 0.26, 0.25, 0.25, 0.26]) {
            emitter.step(seconds);
            alive.push((await emitter.readCounts()).alive);
        }
        return alive;
    });
    expect([alive[0], alive[4]]).toEqual([8000, 0]);
    [1, 2, 3].forEach((i) => expect(Math.abs(alive[i] - 2000 * (4 - i))).toBeLessThan(160));
});

test('changing the rate changes the flow at once, and disturbs no particle', async ({ run }) => {
    const distances = await run(async (stage) => {
        const emitter = stage.emitter({ speed: 1, spreadAngle: 0, gravity: new stage.pc.Vec3() });
        for (const rate of [20, 0, 50]) {
            emitter.particlesPerSecond = rate;
            stage.step(6);
        }
        return (await stage.particles(emitter)).map(({ position }) => -position[2]);
    });
    expect(distances).toEqual([0.25, 0.2, 0.08, 0.06, 0.04, 0.02, 0].map((it) => expect.closeTo(it, 5)));
});

test('a one-shot and a loop of bursts keep time at any frame rate, and play() fires again', async ({ run }) => {
    const runs = await run(async (stage) => {
        const properties = { speed: 1, spreadAngle: 0, gravity: new stage.pc.Vec3(), duration: 0.21, burstCount: 2 };
        const shot = stage.emitter({ ...properties, loop: false, particlesPerSecond: 10, lifetime: 0.6 });
        const loop = stage.emitter(properties);
        const ages = async (emitter) => (await stage.particles(emitter)).map(({ position }) => -position[2]);
        const runs = [];
        for (const rate of [4, 60]) {
            [shot, loop].forEach((emitter) => emitter.reset());
            stage.step(rate / 2, 1 / rate);
            const run = { shot: await ages(shot), loop: await ages(loop), playing: [shot.isPlaying] };
            stage.step(rate / 2, 1 / rate);
            run.playing.push(shot.isPlaying);
            shot.play();
            stage.step(1, 0.01);
            runs.push({ ...run, again: await ages(shot) });
        }
        return runs;
    });
    const near = (...values) => values.map((value) => expect.closeTo(value, 5));
    for (const it of runs) {
        expect(it).toEqual({
            shot: near(0.5, 0.5, 0.4, 0.3),
            loop: near(0.5, 0.5, 0.29, 0.29, 0.08, 0.08),
            playing: [true, false],
            again: near(0.01, 0.01)
        });
    }
});

test('play, stop, pause and step do what they say', async ({ run, messages }) => {
    const log = await run(async (stage) => {
        const gravity = new stage.pc.Vec3();
        const emitter = stage.emitter({ autoPlay: false, particlesPerSecond: 100, speed: 1, spreadAngle: 0, gravity });
        const log = [];
        for (const [method, argument] of [
            ['reset'],
            ['play'],
            ['pause'],
            ['step', 1],
            ['step', NaN],
            ['stop'],
            ['unpause']
        ]) {
            emitter[method](argument);
            stage.step(6);
            const particles = await stage.particles(emitter);
            log.push([
                method,
                particles.length,
                Math.round(-100 * (particles[0]?.position[2] ?? -1)),
                emitter.isPlaying
            ]);
        }
        return log;
    });
    expect(log).toEqual([
        ['reset', 0, 100, false],
        ['play', 10, 9, true],
        ['pause', 10, 9, false],
        ['step', 110, 109, false],
        ['step', 110, 109, false],
        ['stop', 110, 109, false],
        ['unpause', 110, 119, true]
    ]);
    expect(messages.take()).toEqual([expect.stringMatching(/^warning: .*step\(NaN\) does nothing/)]);
});

test('preWarm starts as a lifetime of running would, collisions included', async ({ run }) => {
    const [warmed, ran] = await run(async (stage) => {
        stage.solid(stage.shapes.floor(20));
        stage.collider();
        const properties = { particlesPerSecond: 100, lifetime: 1.5, bounce: 0.5 };
        const warmed = await stage.particles(stage.emitter({ ...properties, preWarm: true }, { position: [0, 1, 0] }));
        return [warmed, await stage.fire(stage.emitter(properties, { position: [0, 1, 0] }), 0, 1.5, 30)];
    });
    expect(warmed).toHaveLength(150);
    expect(furthest(warmed.flatMap((it, i) => it.position.map((x, axis) => x - ran[i].position[axis])))).toBeLessThan(
        1e-4
    );
});

test('streams and bursts inherit a share of the velocity, but none from a teleport', async ({ run }) => {
    const speeds = await run(async (stage) => {
        const gravity = new stage.pc.Vec3();
        const emitter = stage.emitter({ particlesPerSecond: 60, speed: 0, inheritVelocity: 0.5, gravity });
        stage.step(1);
        emitter.entity.setPosition(0.1, 0, 0);
        emitter.burst(1);
        stage.step(1);
        emitter.entity.setPosition(50, 0, 0);
        emitter.teleport();
        emitter.burst(1);
        stage.step(1);
        return (await stage.particles(emitter)).map(({ velocity }) => velocity[0]);
    });
    expect(speeds).toEqual([0, 3, 3, 0, 0].map((speed) => expect.closeTo(speed, 4)));
});

test('a nozzle that swings within one frame leaves no clumps', async ({ run }) => {
    const turns = await run(async (stage) => {
        const emitter = stage.emitter({ particlesPerSecond: 6000, spreadAngle: 0, gravity: new stage.pc.Vec3() });
        await stage.fire(emitter, 0, 1 / 60, 60);
        emitter.entity.setEulerAngles(0, 30, 0);
        stage.step(1);
        const swept = (await stage.particles(emitter)).slice(100);
        return swept.map(({ velocity: [x, , z] }) => Math.atan2(-x, -z) / (Math.PI / 6));
    });
    expect(turns).toHaveLength(100);
    expect(unevenness(turns)).toBeLessThan(0.015);
});

test('the same seed and steps give the same bits, however the frames fall', async ({ run }) => {
    const [first, second, other] = await run(async (stage) => {
        stage.room(2);
        stage.collider();
        const emitter = stage.emitter({
            particlesPerSecond: 500,
            lifetime: 0.5,
            lifetimeVariation: 0.8,
            speedVariation: 0.5,
            emitterShape: 'sphere',
            inheritVelocity: 1,
            turbulence: 5
        });
        emitter.pause();
        await emitter.readCounts();
        const runs = [];
        for (const [seed, stepsAFrame] of [
            [7, 1],
            [7, 9],
            [8, 9]
        ]) {
            emitter.seed = seed;
            emitter.reset();
            for (let i = 0; i < 40; i++) {
                emitter.entity.setPosition(i / 50, 0, 0);
                emitter.step(1 / 60);
                stage.step(i % stepsAFrame === 0 ? 1 : 0, 0.013 * stepsAFrame);
            }
            runs.push(await stage.particles(emitter));
        }
        return runs;
    });
    expect(first.length).toBeGreaterThan(200);
    expect(second).toEqual(first);
    expect(other).not.toEqual(first);
});
