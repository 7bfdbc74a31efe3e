import { expect, test } from '../support/fixtures.js';

function expectRight({ hits, misses, wrong }) {
    expect(wrong).toEqual([]);
    expect(hits).toBeGreaterThan(100);
    expect(misses).toBeGreaterThan(20);
}

for (const seed of [1, 2, 3]) {
    test(`traces equal brute force in a random scene of placed meshes, seed ${seed} @conformance`, async ({ run }) => {
        const report = await run(async (stage, seed) => {
            const { shapes, reference } = stage;
            const next = shapes.random(seed);
            const triple = (value) => [value(), value(), value()];
            const pose = () => ({
                position: triple(() => 6 * next() - 3),
                angles: triple(() => 360 * next()),
                scale: triple(() => Math.sign(next() - 0.3) * 0.3 * 6 ** next())
            });
            const forms = [shapes.soup(600, next), shapes.blob(12), shapes.soup(5, next), shapes.floor(1)];
            const meshes = forms.map((form) => stage.mesh(form));
            // A turned child of a stretched parent is sheared.
            const parents = [stage.world, stage.entity(pose())];
            const entities = [];
            const triangles = Array.from({ length: 14 }, (_, i) => {
                const entity = stage.solid(meshes[i % 4], { ...pose(), parent: parents[+(i > 8)] });
                entities.push(...Array(forms[i % 4].length / 9).fill(entity));
                return reference.placed(forms[i % 4], entity);
            }).flat();
            const collider = stage.collider();
            const segments = shapes.segmentsRound(triangles, 2001, next);
            const check = () => reference.checkTraces(collider, triangles, segments, { entityOf: (i) => entities[i] });
            const early = await check();
            await stage.settle(collider);
            return [early, await check()];
        }, seed);
        report.forEach(expectRight);
    });
}

test('a segment that brushes an edge never hits the air beside it @conformance', async ({ run }) => {
    const stops = await run(async (stage) => {
        // A floor that ends at x = 100, with a wall to widen its box. Each segment crosses its plane before that edge.
        stage.solid([100, 0, -5, 100, 0, 5, 105, 0, 0, 95, -1, 6, 105, -1, 6, 100, 1, 6]);
        const segments = Array.from({ length: 40 }, (_, i) => [99, 1e-7 * (i + 1), 0, 101, -2e-7 * (i + 1), 0]);
        const { fractions } = await stage.collider().traceSegments(Float32Array.from(segments.flat()));
        return [...fractions].filter((fraction) => fraction >= 0).map((fraction) => 99 + 2 * fraction);
    });
    expect(stops.length).toBeGreaterThan(10);
    stops.forEach((x) => expect(x).toBeCloseTo(100, 3));
});

test('traces are right for models from a millimetre to ten kilometres across', async ({ run }) => {
    const reports = await run(async (stage) => {
        const { shapes, reference } = stage;
        const reports = [];
        for (const [baked, scale] of [
            [5e-4, 1],
            [5e3, 1],
            [1, 5e-4],
            [1e3, 1e-3],
            [1, 5e3]
        ]) {
            const form = shapes.blob(10).map((value) => Math.fround(value * baked));
            const entity = stage.solid(form, { scale: [scale, scale, scale], angles: [10, 20, 30] });
            const triangles = reference.placed(form, entity);
            const collider = stage.collider(entity);
            await stage.settle(collider);
            reports.push(
                await reference.checkTraces(collider, triangles, shapes.segmentsRound(triangles, 600, shapes.random(4)))
            );
            entity.destroy();
        }
        return reports;
    });
    reports.forEach(expectRight);
});

test('traces are right on boxes that are scaled thin or flat @conformance', async ({ run }) => {
    const report = await run(async (stage) => {
        const { shapes, reference } = stage;
        stage.solid('box', { scale: [10, 0.001, 10], angles: [20, 0, 5] });
        stage.solid('box', { scale: [0, 4, 4], position: [2, 0, 0], angles: [10, 30, 20] });
        stage.solid('plane', { scale: [6, 0, 6], position: [0, -2, 0] });
        stage.solid('box', { scale: [0, 0, 0] });
        const triangles = shapes.withArea(reference.renderedTriangles(stage.world));
        return reference.checkTraces(
            stage.collider(),
            triangles,
            shapes.segmentsRound(triangles, 2000, shapes.random(5))
        );
    });
    expectRight(report);
});

test('a scene 10 km from the origin is traced as exactly as one at it, placed there or baked there @conformance', async ({
    run
}) => {
    const reports = await run(async (stage) => {
        const { shapes, reference } = stage;
        const far = stage.entity({ position: [10000.123456, -7000.654321, 3000.5], angles: [0, 33, 0] });
        const baked = shapes.blob(10).map((value, i) => Math.fround(value + [10000, 0, -10000][i % 3]));
        const reports = [];
        for (const [form, options] of [
            [shapes.blob(10), { parent: far, position: [0.0004, 1, 2] }],
            [baked, {}]
        ]) {
            const entity = stage.solid(form, options);
            const triangles = reference.placed(form, entity);
            const collider = stage.collider(entity);
            await stage.settle(collider);
            reports.push(
                await reference.checkTraces(
                    collider,
                    triangles,
                    shapes.segmentsRound(triangles, 1000, shapes.random(6))
                )
            );
        }
        return reports;
    });
    reports.forEach(expectRight);
});

test('a dense model keeps its detail on a 1 km ground plane, in one mesh or two', async ({ run }) => {
    const reports = await run(async (stage) => {
        const { shapes, reference } = stage;
        const [model, ground] = [shapes.blob(40), shapes.floor(500, -1.3)];
        const segments = shapes.segmentsRound([...model, ...shapes.floor(1, -1.4)], 600, shapes.random(7));
        const reports = [];
        for (const forms of [[model, ground], [[...model, ...ground]]]) {
            const root = stage.entity();
            forms.forEach((form) => stage.solid(form, { parent: root }));
            const collider = stage.collider(root);
            await stage.settle(collider);
            reports.push(await reference.checkTraces(collider, [...model, ...ground], segments, { tolerance: 1e-5 }));
            root.destroy();
        }
        return reports;
    });
    reports.forEach(expectRight);
});

test('no segment slips through the edges or vertices of a closed mesh @conformance', async ({ run }) => {
    const results = await run(async (stage) => {
        const { shapes, reference } = stage;
        const results = [];
        for (const pose of [{}, { angles: [17, 43, 71], scale: [-3, 0.2, 1.1], position: [5, -2, 9] }]) {
            const form = shapes.blob(40);
            const entity = stage.solid(form, pose);
            const segments = shapes.segmentsAtEdges(
                reference.placed(form, entity),
                entity.getPosition().toArray(),
                shapes.random(8)
            );
            const { fractions } = await stage.collider(entity).traceSegments(segments);
            results.push({
                count: fractions.length,
                wrong: fractions.filter((it) => Math.abs(it - 0.5) > 1e-4).length
            });
        }
        return results;
    });
    expect(results).toEqual([
        { count: 57600, wrong: 0 },
        { count: 57600, wrong: 0 }
    ]);
});

test('no segment slips through the seams of a room made of six separate planes @conformance', async ({ run }) => {
    const missed = await run(async (stage) => {
        const room = stage.room(3, { angles: [11, 22, 33], position: [1, 2, 3] });
        const triangles = stage.reference.renderedTriangles(room);
        const next = stage.shapes.random(9);
        const segments = Float32Array.from(
            Array.from({ length: 20 }, () => [
                ...stage.shapes.segmentsAtEdges(triangles, [1 + next(), 2 - next(), 3 + next()], next)
            ]).flat()
        );
        const { fractions } = await stage.collider().traceSegments(segments);
        return fractions.filter((it) => Math.abs(it - 0.5) > 1e-4).length;
    });
    expect(missed).toBe(0);
});

test('a query of any length is answered, across batches and while others are in flight @conformance', async ({
    run
}) => {
    const wrong = await run(async (stage) => {
        stage.solid(stage.shapes.floor(2));
        const collider = stage.collider();
        const query = async (count) => {
            const height = (i) => 0.05 + ((i + count) % 997) / 1000 / 2;
            const segments = new Float32Array(6 * count);
            for (let i = 0; i < count; i++) {
                segments.set([0.3, height(i), 0.1, 0.3, height(i) - (i % 16 ? 0.01 : 1), 0.1], 6 * i);
            }
            const pending = collider.traceSegments(segments);
            segments.fill(0);
            const { fractions, entityAt } = await pending;
            const right = fractions.filter((it, i) =>
                i % 16 ? it === -1 && !entityAt(i) : Math.abs(it - height(i)) < 1e-6 && entityAt(i)
            );
            return count - right.length;
        };
        return Promise.all([0, 1, 4097, 3, 2 ** 19 + 33, 128].map(query));
    });
    expect(wrong).toEqual([0, 0, 0, 0, 0, 0]);
});
