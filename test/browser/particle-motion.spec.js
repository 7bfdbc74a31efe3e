import { expect, test } from '../support/fixtures.js';

const FRAME_RATES = [10, 30, 60, 240];
const G = 9.81;

function expectNear(actual, expected, tolerance) {
    expected.forEach((value, i) =>
        expect(Math.abs(actual[i] - value), `${actual} against ${expected}`).toBeLessThan(tolerance)
    );
}

test('free flight follows the closed form at any frame rate, with and without drag @conformance', async ({ run }) => {
    const runs = await run(async (stage, rates) => {
        stage.solid(stage.shapes.floor(5, -100));
        stage.collider();
        const runs = [];
        for (const [drag, collide] of [
            [0, true],
            [0.7, true],
            [0.7, false],
            [15, true]
        ]) {
            const emitter = stage.emitter({ speed: 5, spreadAngle: 0, drag, collide }, { position: [1, 2, 3] });
            for (const rate of rates) {
                const [particle] = await stage.fire(emitter, 1, 1, rate);
                runs.push({ drag, ...particle });
            }
            emitter.entity.destroy();
        }
        return runs;
    }, FRAME_RATES);
    for (const { drag, position, velocity } of runs) {
        const coast = drag ? (1 - Math.exp(-drag)) / drag : 1;
        const fall = drag ? (1 - coast) / drag : 0.5;
        expectNear(position, [1, 2 - G * fall, 3 - 5 * coast], 1e-4);
        expectNear(velocity, [0, -G * coast, -5 * Math.exp(-drag)], 1e-4);
    }
});

test('bounces follow restitution and Coulomb friction at any frame rate @conformance', async ({ run }) => {
    const particles = await run(async (stage, rates) => {
        stage.solid(stage.shapes.floor(20));
        stage.collider();
        const emitter = stage.emitter(
            { speed: 4, spreadAngle: 0, bounce: 0.8, friction: 0.1 },
            { position: [0, 1, 0] }
        );
        const particles = [];
        for (const rate of rates) {
            particles.push(...(await stage.fire(emitter, 1, 1.5, rate)));
        }
        return particles;
    }, FRAME_RATES);

    let [left, flight, up, forward, travelled] = [1.5, Math.sqrt(2 / G), 0, 4, 0];
    while (flight < left) {
        const impact = G * flight - up;
        travelled += forward * flight;
        left -= flight;
        up = 0.8 * impact;
        forward -= 0.1 * (impact + up);
        flight = (2 * up) / G;
    }
    expect(particles).toHaveLength(FRAME_RATES.length);
    for (const { position, velocity } of particles) {
        expectNear(position, [0, up * left - (G * left * left) / 2, -travelled - forward * left], 1e-3);
        expectNear(velocity, [0, up - G * left, -forward], 1e-3);
    }
});

test('a particle slides exactly when the slope exceeds the friction, at any frame rate @conformance', async ({
    run
}) => {
    const SLOPE = Math.PI / 6;
    const runs = await run(
        async (stage, [rates, slope]) => {
            stage.solid(stage.shapes.floor(10), { angles: [(-180 * slope) / Math.PI, 0, 0] });
            stage.collider();
            const emitter = stage.emitter({ speed: 0, bounce: 0 }, { position: [0, 1e-4, 0] });
            const runs = [];
            for (const share of [0, 0.5, 0.99, 1.01]) {
                emitter.friction = share * Math.tan(slope);
                for (const rate of rates) {
                    const [particle] = await stage.fire(emitter, 1, 1, rate);
                    runs.push({ share, ...particle, ...(await emitter.readCounts()) });
                }
            }
            return runs;
        },
        [FRAME_RATES, SLOPE]
    );
    for (const { share, position, velocity, resting } of runs) {
        const acceleration = Math.max(G * Math.sin(SLOPE) * (1 - share), 0);
        const downhill = (length) => [0, -length * Math.sin(SLOPE), -length * Math.cos(SLOPE)];
        expectNear(position, downhill(acceleration / 2), 1e-3);
        expectNear(velocity, downhill(acceleration), 1e-3);
        expect(resting).toBe(share > 1 ? 1 : 0);
    }
});

test('a slide stops after the distance that friction allows, across many triangles and two meshes', async ({ run }) => {
    const particles = await run(async (stage, rates) => {
        stage.solid(stage.shapes.sheet(9, 9, (u, v) => [u - 0.5, 0, 0.2 - v * 1.2]));
        stage.solid('box', { position: [0, -0.5, -3], scale: [4, 1, 4] });
        stage.collider();
        const emitter = stage.emitter({ speed: 4, spreadAngle: 0, friction: 0.4 });
        const particles = [];
        for (const rate of rates) {
            particles.push(...(await stage.fire(emitter, 1, 1.2, rate)));
        }
        return particles;
    }, FRAME_RATES);
    expect(particles).toHaveLength(FRAME_RATES.length);
    for (const { position, velocity } of particles) {
        expectNear(position, [0, 0, -16 / (2 * 0.4 * G)], 1e-3);
        expect(velocity).toEqual([0, 0, 0]);
    }
});

test('a particle slides off the edge of a table, and follows a sloping crease', async ({ run }) => {
    const { fallen, landed, inCrease } = await run(async (stage) => {
        const { quad, floor } = stage.shapes;
        stage.solid('box', { position: [0, -0.5, 0] });
        stage.solid(floor(4, -1));
        const groove = [-1, 1].flatMap((side) => quad([0, 0, 1], [0, 0, -9], [side, 1, -9], [side, 1, 1]));
        stage.solid(groove, { position: [20, 0, 0], angles: [-30, 0, 0] });
        stage.collider();
        const slider = stage.emitter({ speed: 2, spreadAngle: 0, friction: 0.1, bounce: 0 });
        const [fallen] = await stage.fire(slider, 1, 3, 60);
        const dropper = stage.emitter({ speed: 0, friction: 0.2, bounce: 0 }, { position: [20, 2e-4, 0] });
        const [landed] = await stage.fire(dropper, 1, 0.2, 60);
        stage.step(60);
        const [inCrease] = await stage.particles(dropper);
        return { fallen, landed, inCrease };
    });
    expect(fallen.position[1]).toBeCloseTo(-1, 3);
    expect(fallen.position[2]).toBeLessThan(-1);

    // Two faces at 45 degrees press harder than one level face, by the square root of two.
    const acceleration = G * (0.5 - 0.2 * Math.SQRT2 * Math.sqrt(0.75));
    const distance = Math.hypot(...landed.position.slice(1)) + Math.hypot(...landed.velocity) + acceleration / 2;
    expectNear(inCrease.position, [20, -distance / 2, -distance * Math.sqrt(0.75)], 2e-3);
});

test('several contacts in one step reflect a particle as often as geometry says', async ({ run }) => {
    const [particle] = await run(async (stage) => {
        stage.room(0.5);
        stage.collider();
        const properties = {
            speed: 30 * Math.hypot(1.2, 2.3, 2.9),
            spreadAngle: 0,
            bounce: 1,
            friction: 0,
            gravity: new stage.pc.Vec3()
        };
        return stage.fire(stage.emitter(properties, { forward: [1.2, 2.3, 2.9] }), 1, 1 / 30, 30);
    });
    expectNear(particle.position, [-0.2, 0.3, 0.1], 2e-4);
    expectNear(particle.velocity, [-36, 69, -87], 1e-3);
});

test('resting particles sleep, and stay on the same bits for 1,000 frames @conformance', async ({ run }) => {
    const { counts, before, after } = await run(async (stage) => {
        const { sheet, blob } = stage.shapes;
        stage.room(2);
        stage.solid(blob(10), { position: [-1, -1.6, -1], scale: [0.6, 0.6, 0.6] });
        // A funnel, whose point is a pit of five faces.
        stage.solid(
            sheet(5, 1, (u, v) => [v * Math.cos(2 * Math.PI * u), 1.5 * v - 1.9, v * Math.sin(2 * Math.PI * u)]),
            { position: [0.9, 0, 0.9] }
        );
        stage.collider();
        const emitter = stage.emitter({ speed: 3, spreadAngle: 360 }, { position: [0, 1, 0] });
        const before = await stage.fire(emitter, 1000, 6, 30);
        const counts = await emitter.readCounts();
        stage.step(1000);
        return { counts, before, after: await stage.particles(emitter) };
    });
    expect(counts).toEqual({ alive: 1000, flying: 0, resting: 1000, stuck: 0 });
    expect(after).toEqual(before);
});

test('sleepers wake when gravity turns or their floor goes', async ({ run }) => {
    const heights = await run(async (stage) => {
        stage.room(2);
        const shelf = stage.solid(stage.shapes.floor(1));
        stage.collider();
        const emitter = stage.emitter({ speed: 0 }, { position: [0, 0.1, 0] });
        const [onShelf] = await stage.fire(emitter, 1, 1, 30);
        shelf.destroy();
        stage.step(60, 1 / 30);
        const [onFloor] = await stage.particles(emitter);
        emitter.gravity.y = 9.81;
        stage.step(75, 1 / 30);
        const [onCeiling] = await stage.particles(emitter);
        return [onShelf, onFloor, onCeiling].map(({ position }) => position[1]);
    });
    expectNear(heights, [0, -2, 2], 1e-4);
});

test('stuck particles stay at the point of contact, and killed ones are gone @conformance', async ({ run }) => {
    const { stuck, flying, counts, survivors } = await run(async (stage) => {
        stage.solid(stage.shapes.wall(5, -1));
        stage.collider();
        const emitter = stage.emitter({ speed: 20, spreadAngle: 60, onHit: 'stick', gravity: new stage.pc.Vec3() });
        const flying = await stage.fire(emitter, 200, 0, 60);
        stage.step(5);
        emitter.gravity.y = -9.81;
        stage.step(20);
        const [stuck, counts] = await Promise.all([stage.particles(emitter), emitter.readCounts()]);
        emitter.onHit = 'kill';
        return { stuck, flying, counts, survivors: await stage.fire(emitter, 200, 0.1, 60) };
    });
    expect(counts).toEqual({ alive: 200, flying: 0, resting: 0, stuck: 200 });
    stuck.forEach(({ position, velocity }, i) => {
        expectNear(
            position,
            flying[i].velocity.map((value) => value / -flying[i].velocity[2]),
            1e-4
        );
        expect(position[2]).toBeGreaterThan(-1);
        expect(velocity).toEqual([0, 0, 0]);
    });
    expect(survivors).toEqual([]);
});

test('stuck particles fall when their mesh goes, and stay when only a neighbour does', async ({ run }) => {
    const heights = await run(async (stage) => {
        stage.solid(stage.shapes.floor(9, -1));
        const ceiling = stage.solid(stage.shapes.floor(3, 1));
        const neighbour = stage.solid(stage.shapes.wall(3, 3), { angles: [0, 45, 0] });
        stage.collider();
        const emitter = stage.emitter({ speed: 20, spreadAngle: 60, onHit: 'stick' }, { forward: [0, 1, 0] });
        await stage.fire(emitter, 300, 0.2, 30);
        const heights = [];
        for (const gone of [neighbour, ceiling]) {
            gone.destroy();
            stage.step(30, 1 / 30);
            heights.push([...new Set((await stage.particles(emitter)).map(({ position }) => position[1].toFixed(3)))]);
        }
        return heights;
    });
    expect(heights).toEqual([['1.000'], ['-1.000']]);
});

test('a slide through a finely divided hollow is the same at any frame rate', async ({ run }) => {
    const particles = await run(async (stage, rates) => {
        stage.solid(stage.shapes.sheet(512, 1, (u, v) => [-Math.cos(Math.PI * u), -Math.sin(Math.PI * u), v - 0.4]));
        stage.collider();
        const emitter = stage.emitter({ speed: 0, bounce: 0, friction: 0 }, { position: [-0.9949, -0.1, 0] });
        const particles = [];
        for (const rate of rates) {
            particles.push(...(await stage.fire(emitter, 1, 0.8, rate)));
        }
        return particles;
    }, FRAME_RATES);

    // A pendulum of the same radius, which loses nothing at facets.
    let [angle, turning] = [-Math.acos(0.1), 0];
    for (let i = 0; i < 80000; i++) {
        turning -= G * Math.sin(angle) * 1e-5;
        angle += turning * 1e-5;
    }
    expect(particles).toHaveLength(FRAME_RATES.length);
    for (const { position } of particles) {
        expectNear(position, [Math.sin(angle), -Math.cos(angle), 0], 0.02);
        expectNear(position, particles[0].position, 0.002);
    }
});
