import { expect, expectNear, test } from '../support/light-fixtures.js';

test('albedo and emission come from colours, textures and vertex colours, and follow changes @conformance', async ({
    run
}) => {
    const found = await run(async (stage, light) => {
        stage.app.scene.ambientLight = stage.pc.Color.WHITE.clone();
        const floor = light.addQuads(stage, [light.rectangle(1, 0, 1, [-6, -6], [6, 6], [0.5, 0.25, 0])]);
        const [{ material }] = floor.render.meshInstances;
        const volume = light.addVolume(stage, { size: [12, 4, 12], resolution: 12, position: [0, 1, 0] });

        // The quad's u runs along z.
        const look = async (properties) => {
            Object.assign(material, properties).update();
            await volume.converge();
            return light.sample(
                volume,
                [-3, 3].map((z) => ({ point: [0, 1, z], normal: [0, -1, 0] }))
            );
        };
        const map = light.stripes(stage, [
            [1, 0, 0],
            [0, 0, 1]
        ]);
        const results = { plain: await look({}) };
        results.mapped = await look({ diffuse: stage.pc.Color.WHITE, diffuseMap: map });
        results.shifted = await look({ diffuseMapOffset: new stage.pc.Vec2(0.5, 0) });
        stage.app.scene.ambientLight = stage.pc.Color.BLACK.clone();
        results.glowing = await look({ emissive: stage.pc.Color.WHITE, emissiveMap: map, emissiveIntensity: 2 });

        floor.render.meshInstances[0].mesh = stage.pc.Mesh.fromGeometry(
            stage.device,
            Object.assign(new stage.pc.Geometry(), {
                positions: [-6, 0, -6, -6, 0, 18, 18, 0, -6],
                colors: [0, 255, 0, 255, 0, 255, 0, 255, 0, 255, 0, 255],
                indices: [0, 1, 2]
            })
        );
        results.painted = await look({ emissiveMap: null, emissiveVertexColor: true, diffuse: stage.pc.Color.BLACK });
        return results;
    });
    const expectColors = (colors, expected) =>
        colors
            .flat()
            .forEach((value, i) =>
                expect(Math.abs(value - expected.flat()[i])).toBeLessThan(0.06 * Math.max(...expected.flat()))
            );
    expectColors(found.plain, [
        [0.5, 0.25, 0],
        [0.5, 0.25, 0]
    ]);
    expectColors(found.mapped, [
        [1, 0, 0],
        [0, 0, 1]
    ]);
    expectColors(found.shifted, [
        [0, 0, 1],
        [1, 0, 0]
    ]);
    expectColors(found.glowing, [
        [2, 0, 0],
        [0, 0, 2]
    ]);
    expectColors(found.painted, [
        [0, 2, 0],
        [0, 2, 0]
    ]);
});

test('a floor bounces what the engine draws on it, for each kind of light and falloff', async ({ run }) => {
    const pairs = await run(async (stage, light) => {
        const { pc } = stage;

        // The mixing of links turns a few percent of the floor's light back on it, which a dark floor hardly bounces again.
        light.addQuads(stage, [light.rectangle(1, 0, 1, [-6, -6], [6, 6], [0.2, 0.2, 0.2])]);
        const volume = light.addVolume(stage, { size: [4, 2, 4], resolution: 8, position: [0, 0.5, 0] });
        light.addCamera(stage, { position: [0, 1, 0], angles: [-90, 0, 0] });
        const results = [];
        for (const lamp of [
            { type: 'omni', position: [3, 9, 0], range: 20, falloffMode: pc.LIGHTFALLOFF_LINEAR, intensity: 6 },
            { type: 'omni', position: [3, 9, 0], range: 13, intensity: 40 },
            { type: 'spot', position: [0, 90, 51], range: 270, intensity: 3600, innerConeAngle: 5, outerConeAngle: 55 },
            { type: 'directional', direction: [1, -1, 0], color: new pc.Color(0.9, 1, 1), intensity: 6 }
        ]) {
            const entity = light.addLight(stage, lamp);
            await volume.converge();
            const [[bounced]] = await light.sample(volume, [{ point: [0, 0.5, 0], normal: [0, -1, 0] }]);
            results.push([bounced, stage.pixel(32, 32)[0] / 255]);
            entity.destroy();
        }
        return results;
    });
    pairs.forEach(([bounced, drawn]) => expectNear(bounced, drawn, 0.03));
});

test('300 lights all count, and masks and layers are obeyed @conformance', async ({ run }) => {
    const { one, many, masked, elsewhere } = await run(async (stage, light) => {
        const { volume, lamp, samples } = light.smallRoom(stage, { resolution: 8 });
        lamp.light.intensity = 300;
        const found = { one: await light.settledBrightness(volume, samples) };
        lamp.light.affectDynamic = false;
        found.masked = await light.settledBrightness(volume, samples);
        Object.assign(lamp.light, { affectDynamic: true, layers: [stage.pc.LAYERID_UI] });
        found.elsewhere = await light.settledBrightness(volume, samples);
        for (let i = 0; i < 300; i++) {
            light.addLight(stage, { type: 'omni', position: [0, 1, 0], intensity: 1, range: 100 });
        }
        return { ...found, many: await light.settledBrightness(volume, samples) };
    });
    expectNear(many, one, 0.015);
    expect(Math.max(masked, elsewhere)).toBeLessThan(1e-5 * one);
});

test('glass, a mesh without shadows and a lampshade let light by; a lid does not', async ({ run }) => {
    const found = await run(async (stage, light) => {
        const { volume, samples } = light.smallRoom(stage);
        const measure = () => light.settledBrightness(volume, samples);
        const bare = await measure();
        const shade = stage.solid('sphere', { position: [0, 1, 0], scale: [0.5, 0.5, 0.5] });
        const results = { shade: await measure() };
        shade.setLocalScale(1.5, 1.5, 1.5);
        results.lid = await measure();
        shade.render.castShadows = false;
        shade.render.meshInstances[0].material = light.material([0.5, 0.5, 0.5]);
        results.shadowless = await measure();
        shade.render.castShadows = true;
        shade.render.meshInstances[0].material = light.material([1, 1, 1], {
            opacity: 0.3,
            blendType: stage.pc.BLEND_NORMAL
        });
        results.glass = await measure();
        return Object.fromEntries(Object.entries(results).map(([name, value]) => [name, value / bare]));
    });
    expectNear(found.shade, 1, 0.01);
    expectNear(found.glass, 1, 0.01);
    expect(found.shadowless).toBeGreaterThan(0.8);
    expect(found.lid).toBeLessThan(1e-4);
});

test('the environment is the sky, as the engine turns and scales it', async ({ run }) => {
    const pairs = await run(async (stage, light) => {
        light.setEnvironment(stage, (u, v) => [
            0.5 + 0.4 * Math.sin(2 * Math.PI * u),
            0.9 - 0.7 * v,
            0.5 + 0.4 * Math.cos(2 * Math.PI * u)
        ]);
        stage.app.scene.skyboxRotation = new stage.pc.Quat().setFromEulerAngles(20, 70, 0);
        stage.app.scene.skyboxIntensity = 1.2;
        const card = light.addQuads(stage, [light.rectangle(2, -1, 1, [-1, -1], [1, 1], [1, 1, 1])]);
        card.tags.add('no-bounce');
        card.reparent(light.addCamera(stage).entity);
        const views = [
            [0, 0, 0],
            [0, 90, 0],
            [-90, 0, 0],
            [0, 180, 0]
        ];
        const look = () => views.map((angles) => (card.parent.setEulerAngles(...angles), stage.pixel(32, 32)));
        const before = look();
        await light.addVolume(stage, { size: [4, 4, 4], resolution: 8, angles: [0, 90, 0] }).converge();
        const after = look();
        stage.app.scene.skyboxIntensity = 1;
        return before.flatMap((color, view) => color.map((channel, i) => [channel, after[view][i]]));
    });
    const total = (value) => pairs.reduce((sum, pair) => sum + value(pair), 0);
    expect(total(([engine, volume]) => Math.abs(engine - volume)) / total(([engine]) => engine)).toBeLessThan(0.03);
});

test('the light follows a door smoothly, redoes only what it must, and then rests', async ({ run }) => {
    const found = await run(async (stage, light) => {
        const { volume, lamp, samples } = light.smallRoom(stage, { lamp: [0, 1, 1], stepsPerFrame: 2 });
        const door = stage.solid('box', { scale: [4.2, 4.2, 0.1] });
        const dark = samples.filter(({ point }) => point[2] < -0.5);
        let events = 0;
        volume.on('converged', () => events++);
        const closed = await light.settledBrightness(volume, dark);
        const passes = (action) =>
            [...new Set(stage.passesDuring(() => (action(), stage.step())))].map((name) => name.split('-')[1]);
        const results = { closed, idle: passes(() => undefined), events };

        results.door = passes(() => door.setPosition(0, -2.5, 0));
        const [values, progress] = [[], []];
        while (volume.progress < 1 && values.length < 200) {
            await light.runFrames(stage, 1);
            values.push(await light.brightness(volume, dark));
            progress.push(volume.progress);
        }
        stage.step();
        Object.assign(results, { values, progress, events: [results.events, events], rest: passes(() => undefined) });
        results.lamp = passes(() => lamp.setPosition(0.1, 1, 1));
        results.warm = (await light.brightness(volume, dark)) / values.at(-1);

        lamp.setPosition(0, 1, 1);
        volume.enabled = false;
        volume.enabled = true;
        return { ...results, fresh: await light.settledBrightness(volume, dark) };
    });
    const last = found.values.at(-1);
    expect(found.closed).toBe(0);
    expect([found.idle, found.rest]).toEqual([[], []]);
    expect(found.events).toEqual([1, 2]);
    expect(found.door).toContain('links');
    expect(found.lamp).toContain('inject');
    expect(found.lamp.filter((name) => ['links', 'samples', 'shape'].includes(name))).toEqual([]);
    expect(found.progress).toEqual(found.progress.toSorted());
    found.values.slice(1).forEach((value, i) => expect(value).toBeGreaterThan(found.values[i] - 0.005 * last));
    expectNear(found.fresh, last, 0.01);
    expectNear(found.warm, 1, 0.03);
});

test('a small mover is lit, and neither it nor a deforming mesh wakes the solver', async ({ run }) => {
    const { passes, pixel } = await run(async (stage, light) => {
        const { volume } = light.smallRoom(stage, { debugView: 'indirect' });
        const hand = stage.solid('box', { position: [0, 0, -1], scale: [0.3, 0.3, 0.3] });
        const morph = new stage.pc.Morph(
            [new stage.pc.MorphTarget({ deltaPositions: Array(9).fill(0.1) })],
            stage.device
        );
        const mesh = Object.assign(stage.mesh([-2, -2, 1, 2, -2, 1, 0, 2, 1]), { morph });
        const [figure] = stage.solid(mesh).render.meshInstances;
        figure.morphInstance = new stage.pc.MorphInstance(morph);
        light.addCamera(stage);
        await volume.converge();
        hand.translate(0.01, 0, 0);
        await volume.converge();
        const names = stage.passesDuring(() => {
            for (let frame = 0; frame < 5; frame++) {
                hand.translate(0.01, 0, 0);
                figure.node.translate(0, 0.01, 0);
                stage.step();
            }
        });
        return { passes: names, pixel: stage.pixel(32, 32) };
    });
    expect(passes).toEqual([]);
    expect(pixel[0]).toBeGreaterThan(60);
});

test('frames that run ahead of the GPU do not pile up steps', async ({ run }) => {
    const steps = await run(async (stage, light) => {
        const { volume } = light.smallRoom(stage);
        await light.sample(volume, []);
        stage.step(300);
        return volume.stats.steps;
    });
    expect(steps).toBe(20);
});
