import { expect, test } from '../support/fixtures.js';

const worst = (values) => Math.max(...values.map(Math.abs));

const BOXES = {
    'of one mesh': { mesh: true },
    'of six meshes': {},
    'that is mirrored, grows and shrinks': { mesh: true, breathes: true },
    '10 km from the origin': { far: 1e4 }
};

for (const [name, kind] of Object.entries(BOXES)) {
    test(`a closed box ${name}, carried and tumbled, keeps every particle`, async ({ run }) => {
        const runs = await run(async (stage, { mesh, breathes, far = 0 }) => {
            const box = mesh ? stage.solid('box') : stage.room(0.5);
            const pose = (time) => {
                box.setLocalPosition(far + 3 * Math.sin(4 * time), 2 * time * time, far + 20 * time);
                box.setLocalEulerAngles(400 * time, 170 * Math.sin(3 * time), 90 * time);
                if (breathes) {
                    box.setLocalScale(-1 - 0.5 * Math.sin(9 * time), 1, 1 + 0.7 * Math.sin(5 * time));
                }
            };
            const collider = stage.collider();
            const runs = [];
            for (const [rate, bounce, friction] of [
                [60, 0.3, 0.5],
                [12, 0, 0],
                [30, 0.9, 0.1]
            ]) {
                pose(0);
                collider.teleport();
                const emitter = stage.emitter(
                    { speed: 4, spreadAngle: 360, bounce, friction },
                    { position: [far, 0, far] }
                );
                await stage.fire(emitter, 400, 0.5, 30);
                stage.animate(1, rate, pose);
                // Far from the origin, the positions that are read back are only good to a millimetre.
                const half = 0.5 + 1e-7 * far + 2e-6;
                runs.push(
                    await stage.tally(emitter, (...p) => stage.reference.local(p, box).every((x) => Math.abs(x) < half))
                );
                emitter.entity.destroy();
            }
            return runs;
        }, kind);
        expect(runs).toEqual(Array(3).fill({ count: 400, passed: 400 }));
    });
}

test('an emitter inside a speeding box keeps its stream and its bursts inside', async ({ run }) => {
    const { count, passed } = await run(async (stage) => {
        const box = stage.solid('box');
        stage.collider();
        const emitter = stage.emitter({ particlesPerSecond: 600, spreadAngle: 360 }, { parent: box });
        await emitter.readCounts();
        stage.step(1, 0);
        stage.animate(0.5, 30, (time) => {
            emitter.burst(5);
            box.setPosition(60 * time, 0, 0);
            emitter.burst(5);
        });
        return stage.tally(emitter, (...p) => stage.reference.local(p, box).every((x) => Math.abs(x) < 0.50001));
    });
    expect({ count, passed }).toEqual({ count: 450, passed: 450 });
});

test('friction carries sleepers on a platform and a turntable, and they fall when it drops away', async ({ run }) => {
    const { slips, fallSpeeds, resting } = await run(async (stage) => {
        const { shapes, reference } = stage;
        const platform = stage.solid(shapes.floor(2));
        stage.collider();
        const emitter = await stage.cloud(shapes.scatter(30, [-1, 0.01, -1], [1, 0.02, 1]), { friction: 0.8 });
        stage.step(20);
        const onPlatform = async () =>
            (await stage.particles(emitter)).map((it) => reference.local(it.position, platform));
        const before = await onPlatform();
        stage.animate(2, 60, (time) => {
            const eased = 1 - Math.cos((Math.PI * time) / 2);
            platform.setPosition(eased, 0.3 * eased, 0);
            platform.setEulerAngles(0, 30 * eased, 0);
        });
        stage.step(3);
        const after = await onPlatform();
        const { resting } = await emitter.readCounts();
        stage.animate(0.25, 60, (time) => platform.setPosition(2, 0.6 - 20 * time, 0));
        return {
            slips: after.map((point, i) => reference.distance(point, before[i])),
            resting,
            fallSpeeds: (await stage.particles(emitter)).map(({ velocity }) => velocity[1] + 9.81 * 0.25)
        };
    });
    expect(slips).toHaveLength(30);
    expect(worst(slips)).toBeLessThan(2e-3);
    expect(resting).toBe(30);
    expect(worst(fallSpeeds)).toBeLessThan(1e-3);
});

test('sleepers beside a running fan stay on the same bits', async ({ run }) => {
    const [before, after, { resting }] = await run(async (stage) => {
        stage.solid(stage.shapes.floor(2), { angles: [5, 20, 3] });
        const fan = stage.solid('box', { position: [0, 0.3, 0], scale: [1, 0.2, 0.1] });
        stage.collider();
        const emitter = await stage.cloud(stage.shapes.scatter(50, [-0.4, 0.1, -0.4], [0.4, 0.15, 0.4]));
        const spin = (time) => fan.setEulerAngles(0, 3600 * time, 0);
        stage.animate(1, 60, spin);
        const before = await stage.particles(emitter);
        stage.animate(2, 60, spin);
        return [before, await stage.particles(emitter), await emitter.readCounts()];
    });
    expect(after).toEqual(before);
    expect(resting).toBe(50);
});

test('stuck particles ride on a body that flies, spins and swells, and stop with it', async ({ run }) => {
    const { drifts, speedErrors, stopped, stuck } = await run(async (stage) => {
        const { pc, shapes, reference } = stage;
        const ball = stage.solid(shapes.blob(12));
        stage.collider();
        const emitter = stage.emitter(
            { onHit: 'stick', spreadAngle: 25, gravity: pc.Vec3.ZERO },
            { position: [0, 0, 2.5] }
        );
        const before = (await stage.fire(emitter, 300, 0.5, 30)).map(({ position }) => position);
        emitter.gravity = new pc.Vec3(0, -9.81, 0);
        const pose = (time) => {
            ball.setPosition(5 * time, Math.sin(6 * time), 0);
            ball.setEulerAngles(500 * time, 100 * time, 0);
            ball.setLocalScale(1 + time, 1 + time, 1 + 0.5 * time);
        };
        stage.animate(1, 120, pose);
        const riding = await stage.particles(emitter);
        const drifts = riding.map(({ position }, i) => reference.distance(reference.local(position, ball), before[i]));
        stage.step(2);
        const stopped = (await stage.particles(emitter)).filter(({ velocity }) =>
            velocity.every((v) => v === 0)
        ).length;
        const { stuck } = await emitter.readCounts();
        pose(1 - 1 / 120);
        const speedErrors = riding.map(({ position, velocity }, i) => {
            const earlier = reference.placed(before[i], ball);
            return (
                reference.distance(
                    velocity,
                    position.map((x, axis) => 120 * (x - earlier[axis]))
                ) / 20
            );
        });
        return { drifts, speedErrors, stopped, stuck };
    });
    expect({ stopped, stuck }).toEqual({ stopped: 300, stuck: 300 });
    expect(worst(drifts)).toBeLessThan(2e-3);
    expect(worst(speedErrors)).toBeLessThan(0.03);
});
