import { readdirSync } from 'node:fs';

import { MESHES, expect, test } from '../support/fixtures.js';

const FOLDERS = ['asteroids', 'bones', 'dental', 'gltf', 'implants', 'scenes'];
const CLOSED = [
    'asteroids/itokawa.stl',
    'bones/zanat_scapula_r.stl',
    'bones/zanat_femur_r.stl',
    'bones/zanat_hip_bone_r.ply'
];

const files = MESHES
    ? FOLDERS.flatMap((folder) =>
          readdirSync(`${MESHES}/${folder}`, { recursive: true }).map((name) => `${folder}/${name}`)
      ).filter((name) => /\.(stl|ply|obj|glb|gltf)$/.test(name))
    : [];

test.describe('real meshes @full', () => {
    test.describe.configure({ timeout: 600_000 });

    test('GRIDWORK_MESHES names the folder of real meshes', () => {
        expect(files).toEqual(expect.arrayContaining(CLOSED));
    });

    for (const file of files) {
        test(`traces equal brute force on ${file}`, async ({ run }) => {
            const { hits, wrong } = await run(async (stage, url) => {
                const { models, shapes, reference } = stage;
                const triangles = await models.loadTriangles(url);
                await (/\.gl(b|tf)$/.test(url) ? models.loadContainer(stage, url) : stage.solid(triangles));
                const collider = stage.collider();
                await stage.settle(collider);
                return reference.checkTraces(
                    collider,
                    triangles,
                    shapes.segmentsRound(triangles, 1500, shapes.random(1))
                );
            }, `/meshes/${file}`);
            expect(wrong).toEqual([]);
            expect(hits).toBeGreaterThan(700);
        });
    }

    for (const file of CLOSED) {
        test(`no segment slips through the edges or vertices of ${file}`, async ({ run }) => {
            const { count, escaped } = await run(async (stage, url) => {
                const { models, shapes, reference } = stage;
                const triangles = await models.loadTriangles(url);
                stage.solid(triangles);
                const next = shapes.random(2);
                const isInside = reference.insideTest(triangles);
                const segments = shapes.segmentsAtEdges(triangles, shapes.pointInside(triangles, isInside, next), next);
                const { fractions } = await stage.collider().traceSegments(segments);
                const endsOutside = [...fractions.keys()].filter(
                    (i) => !isInside(...segments.subarray(6 * i + 3, 6 * i + 6))
                );
                return { count: endsOutside.length, escaped: endsOutside.filter((i) => fractions[i] < 0).length };
            }, `/meshes/${file}`);
            expect(count).toBeGreaterThan(20000);
            expect(escaped).toBe(0);
        });
    }

    test('a million particles spray the scapula, and none gets inside', async ({ run }) => {
        const { inside, turned } = await run(async (stage) => {
            const { pc, models, reference } = stage;
            const triangles = await models.loadTriangles('/meshes/bones/zanat_scapula_r.stl');
            stage.solid(triangles);
            stage.collider();
            // In millimetres, from 40 in front of the shoulder's socket.
            const outward = [-0.8471, 0.1759, 0.5015];
            const position = [-145.174, 1377.524, -37.493].map((value, axis) => value + 40 * outward[axis]);
            const properties = {
                numParticles: 1e6,
                particlesPerSecond: 4e6,
                speed: 1000,
                spreadAngle: 25,
                gravity: new pc.Vec3(0, -9810, 0)
            };
            const emitter = stage.emitter(properties, { position, forward: outward.map((value) => -value) });
            await emitter.readCounts();
            stage.step(15);
            const { velocities } = await emitter.readParticles();
            const turned = velocities.filter((value, i) => i % 3 === 0 && value < 600).length;
            return { inside: await stage.tally(emitter, reference.insideTest(triangles)), turned };
        });
        expect(inside).toEqual({ count: 1e6, passed: 0 });
        expect(turned).toBeGreaterThan(750_000);
    });

    test('a million particles spray the gallery, and none crosses a triangle', async ({ run }) => {
        const { underFloor, crossed, landed } = await run(async (stage) => {
            const { models, reference } = stage;
            const url = '/meshes/scenes/vr-gallery.glb';
            await models.loadContainer(stage, url);
            stage.collider();
            const triangles = await models.loadTriangles(url);
            const { min, max } = stage.shapes.bounds(triangles);
            const position = [(min[0] + max[0]) / 2 + 1, min[1] + 1.6, (min[2] + max[2]) / 2 + 1];
            const emitter = stage.emitter(
                { numParticles: 1e6, particlesPerSecond: 2e6, speed: 12, spreadAngle: 360 },
                { position }
            );
            await emitter.readCounts();
            stage.step(15, 1 / 30);
            emitter.particlesPerSecond = 0;
            stage.step(30, 1 / 30);

            // A step in which a particle sticks is one straight leg, so brute force can check that it crossed nothing.
            emitter.onHit = 'stick';
            const before = await emitter.readParticles();
            stage.step(1, 1 / 30);
            const after = await emitter.readParticles();
            // It has openings, through which particles may leave, but none in its floor.
            const underFloor = (x, y, z) => y < min[1] && x > min[0] && x < max[0] && z > min[2] && z < max[2];
            const counts = await emitter.readCounts();
            return {
                underFloor: await stage.tally(emitter, underFloor),
                crossed: reference.countCrossings(triangles, before.positions, after.positions, 50),
                landed: counts.resting + counts.stuck
            };
        });
        expect(underFloor).toEqual({ count: 1e6, passed: 0 });
        expect(crossed).toBe(0);
        expect(landed).toBeGreaterThan(100_000);
    });
});
