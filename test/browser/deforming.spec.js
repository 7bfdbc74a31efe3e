import { expect, test } from '../support/fixtures.js';

const worst = (values) => Math.max(...values.map(Math.abs));

for (const seed of [1, 2]) {
    test(`traces equal brute force on skinned and morphed meshes in every pose, seed ${seed} @conformance`, async ({
        run
    }) => {
        const reports = await run(async (stage, seed) => {
            const { shapes, rigs, reference } = stage;
            const next = shapes.random(seed);
            const any = (size) => [0, 1, 2].map(() => size * (2 * next() - 1));
            const form = seed === 1 ? shapes.blob(14) : shapes.soup(400, next);
            const arm = rigs.skinned(stage, form, (x, y) => stage.pc.math.smoothstep(-0.5, 0.5, y), {
                scale: [1, -2, 1]
            });
            const targets = [form.map((x) => x * x), form.map((x, i) => x + Math.sin(3 * form[i - (i % 3)]))];
            const face = rigs.morphed(stage, form, targets, { position: [2, 1, 0], angles: [10, 70, 0] });
            // The engine poses neither, since no camera sees them.
            stage.camera({ position: [0, 0, -50] });
            const collider = stage.collider();
            const reports = [];
            for (let pose = 0; pose < 5; pose++) {
                const triangles = [...arm.posed(), ...face.posed()];
                reports.push(
                    await reference.checkTraces(collider, triangles, shapes.segmentsRound(triangles, 300, next))
                );
                stage.step(pose % 3);
                arm.bones[pose % 2].setLocalEulerAngles(...any(80));
                arm.bones[1].setLocalPosition(...any(0.5));
                face.morph.setWeight(pose % 2, 2 * next() - 0.7);
                stage.step(pose % 2);
            }
            return reports;
        }, seed);
        for (const { hits, wrong } of reports) {
            expect(wrong).toEqual([]);
            expect(hits).toBeGreaterThan(140);
        }
    });
}

for (const way of ['skinned', 'morphed', 'edited']) {
    test(`a sheet that is ${way} pushes particles, and hands on its velocity`, async ({ run }) => {
        const runs = await run(async (stage, way) => {
            const { pc, shapes, rigs } = stage;
            const sheetAt = (z) => shapes.sheet(6, 6, (u, v) => [4 * u - 2, 4 * v - 2, z]);
            const points = shapes.scatter(40, [-1.5, -1.5, 0.1], [1.5, 1.5, 0.9]);
            const runs = [];
            for (const [rate, speed, bounce] of [
                [10, 2, 0.5],
                [60, 2, 0],
                [30, 100, 1]
            ]) {
                const rig =
                    way === 'morphed'
                        ? rigs.morphed(stage, sheetAt(0), [sheetAt(1)])
                        : way === 'skinned'
                          ? rigs.skinned(stage, sheetAt(0), () => 1)
                          : { entity: stage.solid(sheetAt(0)) };
                const collider = stage.collider(rig.entity);
                const emitter = await stage.cloud(points, { gravity: pc.Vec3.ZERO, bounce });
                stage.step();
                stage.animate(0.5, rate, (time) => {
                    rig.morph?.setWeight(0, speed * time);
                    rig.bones?.[1].setLocalPosition(0, 0, speed * time);
                    if (way === 'edited') {
                        const { mesh } = rig.entity.render.meshInstances[0];
                        mesh.setPositions(sheetAt(speed * time));
                        mesh.update();
                        collider.markDirty(rate === 60 ? mesh : undefined);
                    }
                });
                const particles = await stage.particles(emitter);
                runs.push({
                    ahead: particles.filter(({ position }) => position[2] > 0.5 * speed).length,
                    errors: particles.map(({ velocity }) => velocity[2] / ((1 + bounce) * speed) - 1)
                });
                emitter.entity.destroy();
                rig.entity.destroy();
            }
            return runs;
        }, way);
        for (const { ahead, errors } of runs) {
            expect(ahead).toBe(40);
            expect(worst(errors)).toBeLessThan(1e-3);
        }
    });
}

test('a closed figure that walks and bends keeps the particles inside it, and keeps the others out @conformance', async ({
    run
}) => {
    const runs = await run(async (stage) => {
        const { pc, shapes, rigs, reference } = stage;
        const figure = rigs.skinned(stage, shapes.blob(10, 0.1), (x, y) => pc.math.smoothstep(-1, 1, y));
        const collider = stage.collider();
        const pose = (time) => {
            figure.entity.setLocalPosition(2 * time, 0, 0);
            figure.entity.setLocalEulerAngles(0, 60 * time, 0);
            figure.bones[1].setLocalEulerAngles(30 * Math.sin(7 * time), 50 * Math.sin(5 * time), 0);
            figure.bones[1].setLocalPosition(0.4 * Math.sin(9 * time), 0, 0);
        };
        const runs = [];
        for (const [rate, bounce, friction] of [
            [60, 0.3, 0.5],
            [15, 0, 0],
            [30, 0.9, 0.2]
        ]) {
            pose(0);
            collider.teleport();
            const inner = stage.emitter({ speed: 3, spreadAngle: 360, bounce, friction });
            const outer = await stage.cloud(shapes.scatter(100, [1.3, -0.6, -0.6], [2.5, 0.6, 0.6]), {
                gravity: pc.Vec3.ZERO,
                bounce,
                friction
            });
            await stage.fire(inner, 300, 0.3, 30);
            stage.animate(1, rate, pose);
            const isInside = reference.insideTest(figure.posed());
            const pushed = (await stage.particles(outer)).filter(
                ({ velocity }) => Math.hypot(...velocity) > 0.1
            ).length;
            runs.push({ inner: await stage.tally(inner, isInside), outer: await stage.tally(outer, isInside), pushed });
            [inner, outer].forEach((emitter) => emitter.entity.destroy());
        }
        return runs;
    });
    const expected = { inner: { count: 300, passed: 300 }, outer: { count: 100, passed: 0 }, pushed: 100 };
    expect(runs).toEqual(Array(3).fill(expected));
});

test('stuck particles ride on a skinned surface', async ({ run }) => {
    const { drifts, stuck } = await run(async (stage) => {
        const { pc, shapes, rigs, reference } = stage;
        const form = shapes.sheet(8, 8, (u, v) => [2 * u - 1, 2 * v - 1, 0]);
        const flag = rigs.skinned(stage, form, (x) => (x + 1) / 2);
        stage.collider();
        const emitter = stage.emitter(
            { onHit: 'stick', spreadAngle: 70, gravity: pc.Vec3.ZERO },
            { position: [0, 0, 1] }
        );
        const before = await stage.fire(emitter, 200, 0.5, 30);
        emitter.gravity = new pc.Vec3(0, -9.81, 0);
        stage.animate(2, 60, (time) => {
            flag.bones[1].setLocalEulerAngles(50 * Math.sin(4 * time), 60 * Math.sin(7 * time), 20 * time);
            flag.bones[0].setLocalPosition(0, time, Math.sin(5 * time));
        });
        stage.step(2);

        // The point with the same barycentric coordinates in the same triangle.
        const posed = flag.posed();
        const follow = ([x, y]) => {
            const [column, row] = [x, y].map((value) => Math.floor(4 * (value + 1)));
            const [u, v] = [4 * (x + 1) - column, 4 * (y + 1) - row];
            const weights = u > v ? [1 - u, u - v, v] : [1 - v, u, v - u];
            const first = 9 * (2 * (column + 8 * row) + (u > v ? 0 : 1));
            return [0, 1, 2].map((axis) =>
                weights.reduce((sum, weight, i) => sum + weight * posed[first + 3 * i + axis], 0)
            );
        };
        const drifts = (await stage.particles(emitter)).map(({ position }, i) =>
            reference.distance(position, follow(before[i].position))
        );
        return { drifts, stuck: (await emitter.readCounts()).stuck };
    });
    expect(stuck).toBe(200);
    expect(worst(drifts)).toBeLessThan(2e-3);
});

test('markDirty picks up an edit that changes the triangles, and nothing else does', async ({ run }) => {
    const heights = await run(async (stage) => {
        const { shapes } = stage;
        const shelf = stage.solid(shapes.floor(1, 0.5));
        const collider = stage.collider();
        const height = async () =>
            1 - 2 * (await collider.traceSegments(new Float32Array([0.1, 1, 0.2, 0.1, -1, 0.2]))).fractions[0];
        const { mesh } = shelf.render.meshInstances[0];
        const edit = (triangles) => {
            mesh.clear();
            mesh.setPositions(triangles);
            mesh.update();
        };
        const heights = [await height()];
        for (const triangles of [
            [...shapes.floor(1, 0.25), ...shapes.floor(1, -0.5)],
            [...shapes.floor(1, 0), ...shapes.floor(1, -0.5)],
            shapes.floor(1, -0.25)
        ]) {
            edit(triangles);
            heights.push(await height());
            collider.markDirty(shelf);
            heights.push(await height());
        }
        return heights.map((value) => Math.round(1e4 * value) / 1e4 + 0);
    });
    expect(heights).toEqual([0.5, 0.5, 0.25, 0.25, 0, 0, -0.25]);
});

test('a large mesh that gains triangles in every frame does not hold particles up for good', async ({ run }) => {
    const fallen = await run(async (stage) => {
        const form = stage.shapes.blob(70);
        const { mesh } = stage.solid(form, { position: [9, 0, 0] }).render.meshInstances[0];
        const collider = stage.collider();
        const emitter = await stage.cloud([[0, 0, 0]]);
        let frame = 0;
        stage.animate(1, 30, () => {
            mesh.primitive[0].count = form.length / 3 - 3 * (40 - frame++);
            collider.markDirty(mesh);
        });
        return -(await stage.particles(emitter))[0].position[1];
    });
    // Only the first edit is built in slices, and a tenth of a second is all that a read would make up.
    expect(fallen).toBeGreaterThan(0.5 * 9.81 * 0.2 ** 2);
});

test('lists that overflow lose no triangle, and their buffer grows', async ({ run }) => {
    const { reports, growth } = await run(async (stage) => {
        const { shapes, rigs, reference } = stage;
        const next = shapes.random(3);
        // Specks that grow until each spans much of the whole.
        const specks = shapes.soup(1500, next).map((x) => 0.01 * x);
        const { morph, posed } = rigs.morphed(stage, specks, [specks.map(() => 2 * next() - 1)]);
        const collider = stage.collider();
        await collider.whenReady();
        const { memoryBytes } = collider.stats;
        const reports = [];
        for (let frame = 0; frame < 24; frame++) {
            morph.setWeight(0, 0.4 + 0.01 * frame);
            stage.step();
            reports.push(await reference.checkTraces(collider, posed(), shapes.segmentsRound(posed(), 20, next)));
        }
        return { reports, growth: collider.stats.memoryBytes / memoryBytes };
    });
    expect(reports.flatMap(({ wrong }) => wrong)).toEqual([]);
    expect(growth).toBeGreaterThan(1.3);
});

test('a skinned mesh is rebuilt only while its shape changes, and on WebGPU wholly in compute', async ({ run }, {
    project
}) => {
    const { still, carried, bent, stillAgain } = await run(async (stage) => {
        const { entity, bones } = stage.rigs.skinned(stage, stage.shapes.blob(20), (x, y) => (y + 1.2) / 2.4);
        const collider = stage.collider();
        await stage.settle(collider);
        stage.step(2);
        const { grid } = collider.runtime.current.mask.parts[0].entry;
        const work = (change) => {
            const { frame } = grid;
            change();
            return { passes: stage.passesDuring(() => stage.step(1)), rebuilt: grid.frame !== frame };
        };
        return {
            still: work(() => null),
            carried: work(() =>
                entity.setPositionAndRotation(
                    new stage.pc.Vec3(1, 2, 3),
                    new stage.pc.Quat().setFromEulerAngles(10, 20, 30)
                )
            ),
            bent: work(() => bones[1].setLocalEulerAngles(0, 0, 10)),
            stillAgain: work(() => null)
        };
    });
    expect([still, carried, stillAgain]).toEqual(Array(3).fill({ passes: [], rebuilt: false }));
    const passes = ['PoseVertices', 'PlaceTriangles', 'CountReferences', 'AllocateLists', 'ScatterReferences'];
    expect(bent).toEqual({
        passes: project.name === 'webgpu' ? passes.map((name) => `Gridwork${name}`) : [],
        rebuilt: true
    });
});

test('a bone that is NaN skips its mesh with one warning, until it is mended', async ({ run, messages }) => {
    const names = await run(async (stage) => {
        const { bones } = stage.rigs.skinned(stage, stage.shapes.floor(1), () => 0.5, { name: 'Cape' });
        stage.solid(stage.shapes.floor(1, -0.5), { name: 'Floor' });
        const collider = stage.collider();
        const names = await stage.namesBelow(collider, [0]);
        for (const y of [NaN, NaN, 0.1]) {
            bones[1].setLocalPosition(0, y, 0);
            stage.step();
            names.push(...(await stage.namesBelow(collider, [0])));
        }
        return names;
    });
    expect(names).toEqual(['Cape', 'Floor', 'Floor', 'Cape']);
    expect(messages.take()).toEqual([expect.stringMatching(/"Cape" is skipped while its transform is NaN/)]);
});

test('a skinned mesh that is edited keeps its pose, and goes on following its bones', async ({ run }) => {
    const heights = await run(async (stage) => {
        const flat = stage.shapes.floor(1);
        const { entity, bones } = stage.rigs.skinned(stage, flat, () => 1);
        const { mesh } = entity.render.meshInstances[0];
        const collider = stage.collider();
        const heightAt = async (x) => {
            stage.step();
            const { fractions } = await collider.traceSegments(Float32Array.of(x, 10, 0.1, x, 0, 0.1));
            return fractions[0] < 0 ? null : Number((10 - 10 * fractions[0]).toFixed(4));
        };
        bones[1].setLocalPosition(0, 1, 0);
        const heights = [await heightAt(0)];
        mesh.setPositions(flat.map((value, i) => value + [20, 2, 0][i % 3]));
        mesh.update();
        collider.markDirty(mesh);
        heights.push(await heightAt(0), await heightAt(20));
        bones[1].setLocalPosition(0, 4, 0);
        return [...heights, await heightAt(20)];
    });
    expect(heights).toEqual([1, null, 3, 6]);
});
