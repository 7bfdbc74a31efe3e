import { expect, test } from '../support/fixtures.js';

const near = (values, digits = 4) => values.map((value) => expect.closeTo(value, digits));

test('drag brings a particle up to the wind as the closed form says, at any frame rate', async ({ run }) => {
    const ends = await run(async (stage) => {
        const emitter = stage.emitter({ speed: 3, spreadAngle: 0, drag: 2, wind: new stage.pc.Vec3(4, 0, 0) });
        return [(await stage.fire(emitter, 1, 1, 5))[0], (await stage.fire(emitter, 1, 1, 90))[0]];
    });
    const [start, final] = [
        [0, 0, -3],
        [4, -9.81 / 2, 0]
    ];
    for (const { position, velocity } of ends) {
        expect(velocity).toEqual(near(final.map((v, i) => v + (start[i] - v) * Math.exp(-2))));
        expect(position).toEqual(near(final.map((v, i) => v + ((start[i] - v) * (1 - Math.exp(-2))) / 2)));
    }
});

test('turbulence has its stated strength and size, no drift and no sinks, and changes with time @conformance', async ({
    run
}) => {
    const { forces, probes } = await run(async (stage) => {
        const { pc } = stage;
        const emitter = stage.emitter({
            speed: 0,
            gravity: new pc.Vec3(),
            turbulence: 3,
            turbulenceSize: 2,
            turbulenceSpeed: 0,
            emitterShape: 'box',
            emitterExtents: new pc.Vec3(60, 60, 60)
        });
        const measure = async () =>
            (await stage.particles(emitter)).map(({ velocity }) => velocity.map((v) => 1000 * v));
        emitter.burst(8000);
        emitter.step(0.001);
        const forces = await measure();

        emitter.emitterShape = 'point';
        const probes = [];
        for (const wait of [0, 1]) {
            emitter.reset();
            emitter.turbulenceSpeed = wait;
            emitter.step(wait);
            for (const offset of [
                [0, 0, 0],
                [1, 0, 0],
                [0, 1, 0],
                [0, 0, 1]
            ]) {
                emitter.entity.setPosition(...offset.map((it) => 0.3 + 0.001 * it));
                emitter.burst(1);
            }
            emitter.step(0.001);
            probes.push(await measure());
        }
        return { forces, probes };
    });
    const mean = (of) => forces.reduce((sum, force) => sum + of(force), 0) / forces.length;
    expect(Math.sqrt(mean((force) => Math.hypot(...force) ** 2))).toBeCloseTo(3, 0.7);
    [0, 1, 2].forEach((axis) => expect(Math.abs(mean((force) => force[axis]))).toBeLessThan(0.1));
    for (const [here, ...beside] of probes) {
        const slopes = beside.map((force) => force.map((value, axis) => (value - here[axis]) / 0.001));
        const steepness = Math.hypot(...slopes.flat());
        expect(steepness).toBeGreaterThan(3);
        expect(steepness).toBeLessThan(40);
        expect(Math.abs(slopes[0][0] + slopes[1][1] + slopes[2][2])).toBeLessThan(0.01 * steepness);
    }
    expect(Math.hypot(...probes[0][0].map((value, axis) => value - probes[1][0][axis]))).toBeGreaterThan(0.5);
});

test('attractors and vortices add up, fade to their radius, and follow their entities', async ({ run }) => {
    const forces = await run(async (stage) => {
        const emitter = stage.emitter({ speed: 0, gravity: new stage.pc.Vec3() }, { position: [102, 0, 0] });
        const [a, b] = [stage.entity({ position: [100, 0, 0] }), stage.entity({ position: [102, 5, 0] })];
        const measure = async (...forceFields) => {
            emitter.forceFields = forceFields;
            return (await stage.fire(emitter, 1, 0.001, 1000))[0].velocity.map((v) => 1000 * v);
        };
        const forces = [
            await measure({ entity: a, pull: 3 }),
            await measure({ entity: a, swirl: 2 }),
            await measure(
                { entity: a, pull: -4, radius: 4 },
                { entity: b, pull: 1, swirl: 7 },
                { entity: null, pull: 9 }
            ),
            await measure({ entity: a, pull: 3, radius: 1.9 })
        ];
        a.setEulerAngles(90, 0, 0);
        b.enabled = false;
        return [...forces, await measure({ entity: a, swirl: 2 }, { entity: b, pull: 1 })];
    });
    expect(forces).toEqual(
        [
            [-3, 0, 0],
            [0, 0, -2],
            [3, 1, 0],
            [0, 0, 0],
            [0, 2, 0]
        ].map((force) => near(force))
    );
});

test('a wind or an attractor that beats friction wakes resting particles', async ({ run }) => {
    const counts = await run(async (stage) => {
        stage.solid(stage.shapes.floor(50));
        await stage.settle(stage.collider());
        const emitter = stage.emitter({ speed: 0, drag: 1, friction: 0.5 }, { position: [0, 0.001, 0] });
        const counts = [];
        for (const changes of [
            { wind: new stage.pc.Vec3(4, 0, 0) },
            { wind: new stage.pc.Vec3(6, 0, 0) },
            { forceFields: [{ entity: stage.entity({ position: [9, 0, 0] }), pull: 6 }] }
        ]) {
            Object.assign(emitter, { wind: new stage.pc.Vec3() });
            await stage.fire(emitter, 10, 0.2, 60);
            const before = (await emitter.readCounts()).resting;
            Object.assign(emitter, changes);
            stage.step(5);
            counts.push([before, (await emitter.readCounts()).resting]);
        }
        return counts;
    });
    expect(counts).toEqual([
        [10, 10],
        [10, 0],
        [10, 0]
    ]);
});

test('bad force fields, and too many, get one warning each', async ({ run, messages }) => {
    const speeds = await run(async (stage) => {
        const entity = stage.entity({ position: [1, 0, 0] });
        const speed = async (forceFields) => {
            const emitter = stage.emitter({ speed: 0, gravity: new stage.pc.Vec3(), forceFields });
            return 1000 * (await stage.fire(emitter, 1, 0.001, 1000))[0].velocity[0];
        };
        const [bad, many] = [await speed([{ entity, pull: NaN }]), await speed(Array(17).fill({ entity, pull: 1 }))];
        const gone = stage.entity({ name: 'Fan', position: [1, 0, 0] });
        gone.destroy();
        return [bad, many, await speed([{ entity: gone, pull: 1 }])];
    });
    expect(speeds).toEqual(near([0, 16, 0], 3));
    expect(messages.take()).toEqual([
        expect.stringMatching(/^warning: .*forceFields is not an array of/),
        expect.stringMatching(/^warning: .*forceFields has more than 16/),
        expect.stringMatching(/^warning: .*forceFields has "Fan", which is destroyed/)
    ]);
});
