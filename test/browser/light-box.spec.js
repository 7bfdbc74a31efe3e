import { expect, expectNear, test } from '../support/light-fixtures.js';

test('a volume round an inner room gets no sky, whether its box is larger or smaller than the room', async ({
    run
}) => {
    const values = await run(async (stage, light) => {
        const { volume, samples } = light.smallRoom(stage, { lamp: null });
        stage.app.scene.ambientLight = stage.pc.Color.WHITE.clone();
        const results = [];
        for (const side of [5, 4, 3]) {
            volume.size.set(side, side, side);
            const inside = samples.map(({ point, normal }) => ({
                point: point.map((x) => x * Math.min(side / 4, 1)),
                normal
            }));
            results.push(await light.settledBrightness(volume, inside));
        }
        return [...results, await light.brightness(volume, [{ point: [0, 9, 0], normal: light.UP }])];
    });
    expect(values).toEqual([0, 0, 0, expect.closeTo(1, 3)]);
});

test('a turned box that is no cube lights a turned room as an upright one does, and keeps its light when resized', async ({
    run
}) => {
    const { upright, turned, dimensions, resized } = await run(async (stage, light) => {
        const { volume, walls, lamp, samples } = light.smallRoom(stage, { size: [7, 5, 5], resolution: 14 });
        await volume.converge();
        const found = { upright: await light.sample(volume, samples), dimensions: volume.stats.dimensions };
        const pivot = stage.entity();
        [volume.entity, walls, lamp].forEach((entity) => entity.reparent(pivot));
        pivot.setEulerAngles(25, 40, 10);
        pivot.setPosition(300, -20, 7);
        const matrix = pivot.getWorldTransform();
        const moved = samples.map(({ point, normal }) => ({
            point: matrix.transformPoint(new stage.pc.Vec3(point)).toArray(),
            normal: matrix.transformVector(new stage.pc.Vec3(normal)).toArray()
        }));
        await volume.converge();
        found.turned = light.score(await light.sample(volume, moved), found.upright);
        volume.resolution = 11;
        return { ...found, resized: light.score(await light.sample(volume, moved), found.upright) };
    });
    expect(upright[0][0]).toBeGreaterThan(0.1);
    expect(dimensions).toEqual([14, 10, 10]);
    expect(turned).toBeLessThan(0.015);
    expect(resized).toBeLessThan(0.1);
});

test('the box leaves out ground that is in one mesh with its house', async ({ run }) => {
    const { dimensions, cellSize } = await run(async (stage, light) => {
        const quads = [light.rectangle(1, 0, 1, [-500, -500], [500, 500]), ...light.block([30, 0, 0], [42, 4, 6])];
        stage.solid(quads.flatMap(({ corners }) => [0, 1, 2, 0, 2, 3].flatMap((i) => corners[i])));
        const volume = light.addVolume(stage, { resolution: 8 });
        await light.sample(volume, []);
        return volume.stats;
    });
    expect(dimensions).toEqual([8, 4, 5]);
    expect(cellSize).toBeCloseTo(2, 2);
});

test('two volumes in one room exchange light, with no seam between them', async ({ run }) => {
    const { whole, halves } = await run(async (stage, light) => {
        const { volume } = light.smallRoom(stage, { lamp: [-1.2, 1, 0] });
        const line = Array.from({ length: 61 }, (_, i) => ({ point: [(i - 30) / 20, -2, 0.3], normal: light.UP }));
        await volume.converge();
        const found = { whole: (await light.sample(volume, line)).map(light.mean) };
        volume.entity.destroy();
        const [left] = [-1.25, 1.25].map((x) =>
            light.addVolume(stage, { size: [2.5, 5, 5], resolution: 10, position: [x, 0, 0] })
        );
        await left.converge();
        return { ...found, halves: (await light.sample(left, line)).map(light.mean) };
    });
    halves.forEach((value, i) => expectNear(value, whole[i], 0.03));
    halves.slice(1).forEach((value, i) => expectNear(value, halves[i], 0.02));
});

test('dropped on a building on a 1 km plane, it fits the building and settles as the path tracer does @full', async ({
    run
}) => {
    test.setTimeout(400_000);
    const { stats, errors, closed } = await run(async (stage, light) => {
        const { pc } = stage;
        const quads = [light.rectangle(1, 0, 1, [-500, -500], [500, 500], [0.1, 0.5, 0.1])];
        light.addQuads(stage, quads);
        const wall = (low, high) => {
            const box = stage.solid('box', {
                position: low.map((x, i) => (x + high[i]) / 2),
                scale: low.map((x, i) => high[i] - x)
            });
            box.render.meshInstances[0].material = light.material([0.6, 0.6, 0.6]);
            quads.push(...light.block(low, high, [0.6, 0.6, 0.6]));
        };
        const dome = stage.solid('sphere', { scale: [900, 900, 900] });
        dome.render.meshInstances[0].material = light.material([0, 0, 0], {
            emissive: pc.Color.WHITE,
            useLighting: false,
            cull: pc.CULLFACE_FRONT
        });
        wall([300, 0, 200], [330, 60, 230]);

        // Two storeys of 40 x 10, each with a cross wall. The lower one has a doorway, and the west end is open.
        [3, 6].forEach((y) => wall([-20, y, -5], [20, y + 0.2, 5]));
        [-5, 4.8].forEach((z) => wall([-20, 0, z], [20, 6, z + 0.2]));
        wall([19.8, 0, -5], [20, 6, 5]);
        wall([-16, 0, -5], [-15.8, 6, 0]);
        wall([-16, 0, 0.8], [-15.8, 6, 5]);
        wall([-16, 2, 0], [-15.8, 6, 0.8]);
        const lamp = light.omni([10, 2, 1], 1);
        light.addLight(stage, lamp);
        const volume = light.addVolume(stage);
        await volume.converge();

        const hall = (from, to) => light.room([from, 0, -4.8], [to, 3, 4.8]).slice(2);
        const parts = [light.block([-20, 0, -5], [20, 6, 5]).slice(4), hall(-20, -16), hall(-15.8, -10), hall(0, 19.8)];
        const samples = parts.flatMap((faces, room) => light.samplesOn(faces, 2).map((it) => ({ ...it, room })));
        const [sky, bounce] = [{ type: 'ambient' }, lamp].map((it) =>
            light.pathTrace({ quads, light: it, samples }, 12_000)
        );
        const expected = samples.map((_, i) =>
            sky.samples[i].irradiance.map((x, c) => x + bounce.samples[i].irradiance[c])
        );
        return {
            errors: await light.scoreRooms(
                volume,
                samples.map((it, i) => ({ ...it, irradiance: expected[i] }))
            ),
            closed: await light.sample(volume, [{ point: [-14.5, 3.2, 0.4], normal: light.UP }]),
            stats: { ...volume.stats, centre: null, rotation: null }
        };
    });
    expect(stats.cellSize).toBeLessThanOrEqual(0.4001);
    expect(stats.dimensions).toEqual([102, 18, 27]);
    expect(stats.memoryBytes).toBeLessThan(128e6);
    expect(closed).toEqual([[0, 0, 0]]);

    // The outer walls, the porch, the hall behind the doorway, and its lamp's end, by the limits of like reference scenes.
    [0.04, 0.18, 0.18, 0.09].forEach((limit, i) => expect(errors[i]).toBeLessThan(limit));
});
