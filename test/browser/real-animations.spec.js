import { expect, test } from '../support/fixtures.js';

const ANIMATED = [
    'Fox.glb',
    'RiggedSimple-Draco/RiggedSimple.gltf',
    'AnimatedMorphCube.glb',
    'AnimatedMorphCube-Quantized/AnimatedMorphCube.gltf'
];

test.describe('real animations @full', () => {
    for (const file of ANIMATED) {
        test(`traces follow ${file} as three.js poses it`, async ({ run }) => {
            const { reports, change } = await run(async (stage, url) => {
                const { models, shapes, reference } = stage;
                const { triangles } = await models.loadAnimated(stage, url);
                const collider = stage.collider();
                await collider.whenReady();
                const [next, reports, poses] = [shapes.random(1), [], []];
                for (let i = 0; i < 6; i++) {
                    stage.step(7, 0.041);
                    poses.push(triangles());
                    const segments = shapes.segmentsRound(poses[i], 400, next);
                    // The two engines blend rotations and compose bones with different roundings.
                    const tolerance = 2e-5 * shapes.bounds(poses[i]).size;
                    reports.push(await reference.checkTraces(collider, poses[i], segments, { tolerance }));
                }
                const furthest = Math.max(...poses[0].map((value, i) => Math.abs(value - poses[3][i])));
                return { reports, change: furthest / shapes.bounds(poses[0]).size };
            }, `/meshes/gltf/${file}`);
            expect(change).toBeGreaterThan(0.02);
            for (const { hits, wrong } of reports) {
                expect(wrong).toEqual([]);
                expect(hits).toBeGreaterThan(180);
            }
        });

        test(`${file} keeps the particles inside it as it moves`, async ({ run }) => {
            const tally = await run(async (stage, url) => {
                const { pc, models, shapes, reference } = stage;
                const { triangles } = await models.loadAnimated(stage, url);
                await stage.collider().whenReady();
                stage.step(2);
                const { min, max, size } = shapes.bounds(triangles());
                const emitter = stage.emitter(
                    { speed: size, spreadAngle: 360, bounce: 0.8, gravity: new pc.Vec3(0, -0.2 * size, 0) },
                    { position: min.map((low, axis) => (low + max[axis]) / 2) }
                );
                await stage.fire(emitter, 1000, 1, 30);
                return stage.tally(emitter, reference.insideTest(triangles()));
            }, `/meshes/gltf/${file}`);
            expect(tally).toEqual({ count: 1000, passed: 1000 });
        });
    }

    test('traces and particles follow the instances of SimpleInstancing.glb as they move', async ({ run }) => {
        const { report, stuck, drift } = await run(async (stage, url) => {
            const { pc, models, shapes, reference } = stage;
            const entity = await models.loadContainer(stage, url);
            const rest = await models.loadTriangles(url);
            const collider = stage.collider();
            const emitter = stage.emitter(
                { speed: 30, spreadAngle: 360, onHit: 'stick', gravity: pc.Vec3.ZERO },
                { position: [6.2, 6.3, 6.1] }
            );
            const before = await stage.fire(emitter, 1000, 1, 30);
            const { stuck } = await emitter.readCounts();

            // Every instance rises, by an edit of its matrix, while the entity that holds them turns.
            const { vertexBuffer } = entity.findComponent('render').meshInstances[0].instancingData;
            const matrices = new Float32Array(vertexBuffer.lock());
            const holder = stage.entity();
            entity.reparent(holder);
            stage.animate(1, 30, (time) => {
                matrices.forEach((_, i) => (matrices[i] += i % 16 === 13 ? 1 / 32 : 0));
                vertexBuffer.setData(matrices);
                holder.setEulerAngles(40 * time, 0, 20 * time);
            });
            const moved = (points) =>
                reference.placed(
                    points.map((value, i) => value + (i % 3 === 1 ? 30 / 32 : 0)),
                    holder
                );
            const drifts = (await stage.particles(emitter)).map(({ position }, i) =>
                before[i].velocity.some(Boolean) ? 0 : reference.distance(position, moved(before[i].position))
            );
            const segments = shapes.segmentsRound(moved(rest), 1500, shapes.random(1));
            return {
                report: await reference.checkTraces(collider, moved(rest), segments),
                stuck,
                drift: Math.max(...drifts)
            };
        }, '/meshes/gltf/SimpleInstancing.glb');
        expect(report.wrong).toEqual([]);
        expect(report.hits).toBeGreaterThan(700);
        expect(stuck).toBeGreaterThan(200);
        expect(drift).toBeLessThan(2e-3);
    });
});
