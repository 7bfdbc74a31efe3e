import { expect, test } from '../support/fixtures.js';

const worst = (values) => Math.max(...values.map(Math.abs));

test('a piston hands its velocity to particles at any frame rate, and passes through none @conformance', async ({
    run
}) => {
    const runs = await run(async (stage) => {
        const { pc, shapes } = stage;
        const piston = stage.solid(shapes.wall(5, 0));
        const collider = stage.collider();
        const points = shapes.scatter(40, [-1, -1, 0.1], [1, 1, 0.9]);
        const runs = [];
        for (const [rate, speed, bounce] of [
            [10, 2, 0.5],
            [60, 2, 0],
            [240, 4, 1],
            [30, 300, 0.5]
        ]) {
            piston.setPosition(0, 0, 0);
            collider.teleport(piston);
            const emitter = await stage.cloud(points, { gravity: pc.Vec3.ZERO, bounce });
            stage.animate(0.5, rate, (time) => piston.setPosition(0, 0, speed * time));
            const leaving = (1 + bounce) * speed;
            const particles = await stage.particles(emitter);
            runs.push({
                ahead: particles.filter(({ position }) => position[2] > 0.5 * speed).length,
                errors: particles.flatMap(({ position, velocity }, i) => [
                    velocity[2] / leaving - 1,
                    (position[2] - points[i][2] - leaving * (0.5 - points[i][2] / speed)) / leaving
                ])
            });
            emitter.entity.destroy();
        }
        return runs;
    });
    for (const { ahead, errors } of runs) {
        expect(ahead).toBe(40);
        expect(worst(errors)).toBeLessThan(1e-3);
    }
});

test('a swinging door strikes each particle with the speed of that point of it', async ({ run }) => {
    const errors = await run(async (stage) => {
        const { pc, shapes } = stage;
        const hinge = stage.entity();
        stage.solid('box', { parent: hinge, position: [1, 0, 0], scale: [2, 2, 1e-3] });
        stage.collider();
        const points = shapes.scatter(60, [0.5, -0.9, -0.5], [1.8, 0.9, -0.1]);
        const emitter = await stage.cloud(points, { gravity: pc.Vec3.ZERO, bounce: 1, friction: 0 });
        stage.animate(0.5, 60, (time) => hinge.setEulerAngles(0, 2 * time * pc.math.RAD_TO_DEG, 0));
        // Twice the door's speed, at right angles to where the door was when it struck.
        return (await stage.particles(emitter)).map(
            ({ velocity }, i) =>
                stage.reference.distance(velocity, [4 * points[i][2], 0, -4 * points[i][0]]) / Math.hypot(...velocity)
        );
    });
    expect(errors).toHaveLength(60);
    // A response takes the normal at the end of its step, by when the door has turned on by up to this angle.
    expect(worst(errors)).toBeLessThan(2 / 60);
});

test('a door wakes the foam on a floor and sweeps it along, at any frame rate', async ({ run }) => {
    const runs = await run(async (stage) => {
        const { shapes, reference } = stage;
        stage.solid(shapes.floor(9));
        const door = stage.solid(shapes.quad([0, -0.1, 0], [8, -0.1, 0], [8, 2, 0], [0, 2, 0]));
        const collider = stage.collider();
        const runs = [];
        for (const rate of [15, 60, 144]) {
            door.setEulerAngles(0, 0, 0);
            collider.teleport();
            const emitter = stage.emitter(
                { speed: 1, spreadAngle: 60 },
                { position: [1, 0.2, -0.6], forward: [0, -1, 0] }
            );
            await stage.fire(emitter, 500, 1, 30);
            const { resting } = await emitter.readCounts();
            stage.animate(1, rate, (time) => door.setEulerAngles(0, 80 * time, 0));
            const ahead = await stage.tally(emitter, (...p) => reference.local(p, door)[2] < 0 && p[1] > 0);
            stage.step(30, 1 / 30);
            runs.push({ resting, ahead: ahead.passed, restingAgain: (await emitter.readCounts()).resting });
            emitter.entity.destroy();
        }
        return runs;
    });
    expect(runs).toEqual(Array(3).fill({ resting: 500, ahead: 500, restingAgain: 500 }));
});

test('a fan at 600 rpm drives particles round its drum, and none passes a blade @conformance', async ({ run }) => {
    const runs = await run(async (stage) => {
        const { shapes, reference } = stage;
        stage.solid('cylinder');
        const fan = stage.solid(shapes.wall(0.6, 0));
        const collider = stage.collider();
        const runs = [];
        for (const rate of [30, 60, 144]) {
            fan.setEulerAngles(0, 0, 0);
            collider.teleport();
            const emitter = stage.emitter({ speed: 1, spreadAngle: 360, friction: 0.1 }, { position: [0, 0, 0.25] });
            await stage.fire(emitter, 200, 0.2, 30);
            stage.animate(0.5, rate, (time) => fan.setEulerAngles(0, 3600 * time, 0));
            const particles = await stage.particles(emitter);
            const spins = particles.map(
                ({ position: [x, , z], velocity }) => (z * velocity[0] - x * velocity[2]) / (x * x + z * z)
            );
            runs.push({
                kept: particles.filter(
                    ({ position }) =>
                        reference.local(position, fan)[2] > 0 &&
                        Math.hypot(position[0], position[2]) < 0.5 &&
                        Math.abs(position[1]) < 0.5
                ).length,
                turnsPerSecond: spins.sort((a, b) => a - b)[100] / (2 * Math.PI)
            });
            emitter.entity.destroy();
        }
        return runs;
    });
    for (const { kept, turnsPerSecond } of runs) {
        expect(kept).toBe(200);
        expect(turnsPerSecond).toBeCloseTo(10, 0);
    }
});

test('a particle between closing surfaces is crushed, and never passes through @conformance', async ({ run }) => {
    const { press, door } = await run(async (stage) => {
        const { shapes, reference } = stage;
        stage.solid(shapes.floor(9));
        const lid = stage.solid(shapes.floor(1), { position: [0, 1, 0] });
        stage.collider();
        const under = shapes.scatter(40, [-0.9, 0.01, -0.9], [0.9, 0.02, 0.9]);
        const emitter = await stage.cloud([...under, ...under.map(([x, y, z]) => [x + 2.5, y, z])]);
        stage.animate(1, 30, (time) => lid.setPosition(0, 1 - 1.13 * time, 0));
        const press = await stage.tally(emitter, (x, y) => x > 1 && y > 0);
        emitter.entity.destroy();
        lid.destroy();

        // A door that closes on the wall of a room from which there is no way out.
        stage.room(1, { position: [0, 2, 0] });
        const leaf = stage.solid(shapes.wall(3, 0), { position: [-1, 2, -1], angles: [0, -40, 0] });
        const trapped = await stage.cloud(shapes.scatter(100, [0, 1.1, -0.9], [0.9, 2.9, -0.5]));
        let strays = 0;
        for (let angle = -40; angle <= 4; angle += 1.7) {
            leaf.setEulerAngles(0, angle, 0);
            stage.step();
            const { count, passed } = await stage.tally(
                trapped,
                (...p) => p[2] > -1 && p[0] < 1 && reference.local(p, leaf)[2] < 0
            );
            strays += count - passed;
            if (angle < -10 && count < 100) {
                throw new Error(`Crushed with the door at ${angle} degrees`);
            }
        }
        return { press, door: { strays, alive: (await trapped.readCounts()).alive } };
    });
    expect(press).toEqual({ count: 40, passed: 40 });
    expect(door).toEqual({ strays: 0, alive: 0 });
});

test('a body pushes particles while time stands still, and gives them no speed', async ({ run }) => {
    const particles = await run(async (stage) => {
        const piston = stage.solid(stage.shapes.wall(5, 0));
        stage.collider();
        const emitter = await stage.cloud([[0, 0, 0.5]], { gravity: stage.pc.Vec3.ZERO });
        stage.step(1, 0);
        piston.setPosition(0, 0, 1);
        stage.step(1, 0);
        stage.step(5);
        return stage.particles(emitter);
    });
    expect(particles[0].position[2]).toBeGreaterThan(1);
    expect(particles[0].position[2]).toBeLessThan(1.001);
    expect(particles[0].velocity).toEqual([0, 0, 0]);
});

for (const instanced of [false, true]) {
    test(`each of 1,000 moving ${instanced ? 'instances' : 'entities'} keeps its own particle`, async ({ run }) => {
        const { kept, named } = await run(async (stage, instanced) => {
            const { pc } = stage;
            const centre = (i, time) =>
                [i % 10, Math.floor(i / 10) % 10, Math.floor(i / 100)].map(
                    (cell, axis) => 2 * cell + 0.5 * Math.sin((3 + (i % 7) + axis) * time)
                );
            const indices = [...Array(1000).keys()];
            const boxes = indices.slice(0, instanced ? 1 : 1000).map(() => stage.solid('box'));
            const buffer = new pc.VertexBuffer(
                stage.device,
                pc.VertexFormat.getDefaultInstancingFormat(stage.device),
                1000
            );
            if (instanced) {
                boxes[0].render.meshInstances[0].setInstancing(buffer);
            }
            const scale = new pc.Vec3(0.4, 0.4, 0.4);
            const pose = (time) => {
                const matrices = indices.flatMap((i) => {
                    const [position, rotation] = [
                        new pc.Vec3(centre(i, time)),
                        new pc.Quat().setFromEulerAngles(i * time, 90 * time, 0)
                    ];
                    if (!instanced) {
                        boxes[i].setPositionAndRotation(position, rotation);
                        boxes[i].setLocalScale(scale);
                    }
                    return [...new pc.Mat4().setTRS(position, rotation, scale).data];
                });
                buffer.setData(new Float32Array(matrices));
            };
            pose(0);
            const collider = stage.collider();
            const emitter = await stage.cloud(indices.map((i) => centre(i, 0)));
            stage.animate(0.6, 30, pose);
            const particles = await stage.particles(emitter);
            const upwards = indices.flatMap((i) => [
                ...centre(i, 0.6),
                ...centre(i, 0.6).map((x, axis) => x + (axis === 1 ? 0.4 : 0))
            ]);
            const { entityAt } = await collider.traceSegments(new Float32Array(upwards));
            return {
                kept: particles.filter(
                    ({ position }, i) => stage.reference.distance(position, centre(i, 0.6)) < 0.2 * Math.sqrt(3) + 1e-5
                ).length,
                named: indices.filter((i) => entityAt(i) === boxes[instanced ? 0 : i]).length
            };
        }, instanced);
        expect({ kept, named }).toEqual({ kept: 1000, named: 1000 });
    });
}
