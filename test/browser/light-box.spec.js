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

test('dropped on a building on a 1 km plane, it fits the building and resolves its doorways @full', async ({ run }) => {
    const { stats, doorway, closed, eaves } = await run(async (stage, light) => {
        const { pc } = stage;
        const wall = (low, high) =>
            stage.solid('box', {
                position: low.map((x, i) => (x + high[i]) / 2),
                scale: low.map((x, i) => high[i] - x)
            });
        light.addQuads(stage, [light.rectangle(1, 0, 1, [-500, -500], [500, 500], [0.1, 0.5, 0.1])]);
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
        stage.world
            .findComponents('render')
            .slice(2)
            .forEach((render) => (render.meshInstances[0].material = light.material([0.4, 0.4, 0.4])));

        // Settling the far end of the building would take a software GPU a minute, and nothing here depends on it.
        const volume = light.addVolume(stage);
        await light.sample(volume, []);
        volume.runtime.current.solver.advance(60);
        const at = async (point, normal) => (await light.sample(volume, [{ point, normal }]))[0];
        const found = { doorway: await at([-14.5, 0, 0.4], light.UP), closed: await at([-14.5, 3.2, 0.4], light.UP) };
        return {
            ...found,
            eaves: await at([0, 4, 5], [0, 0, 1]),
            stats: { ...volume.stats, centre: volume.stats.centre.toArray() }
        };
    });
    expect(stats.cellSize).toBeLessThanOrEqual(0.4001);
    expect(stats.dimensions).toEqual([102, 18, 27]);
    expect(stats.memoryBytes).toBeLessThan(128e6);
    expect(doorway[1]).toBeGreaterThan(0.005);
    expect(closed).toEqual([0, 0, 0]);

    // An outer wall sees half of the dome and half of the green ground, both of which lie outside the box.
    expectNear(eaves[0], 0.55, 0.12);
    expectNear(eaves[1], 0.75, 0.12);
});
