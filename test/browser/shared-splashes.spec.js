import { expect, test } from '../support/fixtures.js';

test('two parents share a child evenly, and its particles live their whole lives', async ({ run }) => {
    const { sides, highest } = await run(async (stage) => {
        const { pc, shapes } = stage;
        stage.solid(shapes.floor(30));
        const straight = { spreadAngle: 0, gravity: pc.Vec3.ZERO };
        const child = stage.emitter({ ...straight, numParticles: 600, lifetime: 1, speed: 1 });
        for (const x of [-5, 5]) {
            const flood = { particlesPerSecond: 3000, lifetime: 1, speed: 30, onHit: 'kill', splashCount: 1 };
            stage.emitter(
                { ...straight, ...flood, splash: child.entity },
                { position: [x, 1, 0], forward: [0, -1, 0] }
            );
        }
        await stage.collider().whenReady();
        stage.step(45, 1 / 30);
        const positions = (await stage.particles(child)).map(({ position }) => position);
        return {
            sides: [-1, 1].map((side) => positions.filter(([x]) => side * x > 0).length),
            highest: Math.max(...positions.map(([, y]) => y))
        };
    });
    for (const count of sides) {
        expect(count).toBeGreaterThanOrEqual(280);
        expect(count).toBeLessThanOrEqual(300);
    }
    expect(highest).toBeGreaterThan(0.93);
});

test('a paused child takes splashes only when it is stepped too', async ({ run }) => {
    const counts = await run(async (stage) => {
        stage.solid(stage.shapes.floor(30));
        stage.collider();
        const child = stage.emitter({ numParticles: 8192, lifetime: 1, speed: 1 });
        const parent = stage.emitter(
            { speed: 10, onHit: 'kill', splash: child.entity, splashCount: 2 },
            { position: [0, 1, 0], forward: [0, -1, 0] }
        );
        const counts = [];
        for (const stepped of [[parent], [parent, child]]) {
            [parent, child].forEach((emitter) => emitter.pause());
            await child.readCounts();
            parent.burst(100);
            stepped.forEach((emitter) => emitter.step(0.3));
            stage.step();
            counts.push((await child.readCounts()).alive);
        }
        return counts;
    });
    expect(counts).toEqual([0, 200]);
});
