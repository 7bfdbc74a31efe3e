import { expect, test } from '../support/light-fixtures.js';

const warning = (pattern) => expect.stringMatching(new RegExp(`^warning: LbmLightVolume on "Volume": .*${pattern}`));
const failure = (pattern) => expect.stringMatching(new RegExp(`LbmLightVolume on "Volume": .*${pattern}`));

test('a bake lights a scene with no solver, moves with its entity, and is where solving resumes @conformance', async ({
    run
}) => {
    const found = await run(async (stage, light) => {
        const { volume, samples } = light.smallRoom(stage, { fogDensity: 0.1 });
        const bytes = await volume.saveBake();
        const solved = await light.sample(volume, samples);
        light.addCamera(stage);
        const pixel = stage.pixel(32, 32);
        volume.entity.destroy();

        const bake = light.binaryAsset(bytes);
        const baked = light.addVolume(stage, { bake, solve: false, fogDensity: 0.1 });
        const results = { solved, pixel, loaded: await light.sample(baked, samples), memory: baked.stats.memoryBytes };
        results.passes = stage.passesDuring(() => (results.bakedPixel = stage.pixel(32, 32)));
        baked.entity.setPosition(50, 0, 0);
        results.moved = await light.sample(
            baked,
            samples.map(({ point: [x, y, z], normal }) => ({ point: [x + 50, y, z], normal }))
        );

        baked.entity.setPosition(0, 0, 0);
        Object.assign(baked, { solve: true, stepsPerFrame: 2, size: new stage.pc.Vec3(5, 5, 5), resolution: 10 });
        results.resumed = [];
        await light.runFrames(stage, 12, async () =>
            results.resumed.push(light.score(await light.sample(baked, samples), solved))
        );
        await baked.converge();
        return { ...results, final: light.score(await light.sample(baked, samples), solved) };
    });
    expect(found.loaded).toEqual(found.solved);
    expect(found.moved.flat()).toEqual(found.solved.flat().map((value) => expect.closeTo(value, 3)));
    expect(found.bakedPixel).toEqual(found.pixel);
    expect(found.passes).toEqual([]);
    expect(found.memory).toBeLessThan(200_000);
    expect(Math.max(...found.resumed)).toBeLessThan(0.03);
    expect(found.final).toBeLessThan(0.01);
});

test('a damaged or mismatched bake is named, with the cause and the cure', async ({ run, messages }) => {
    const { rejections, recovered } = await run(async (stage, light) => {
        const { volume, samples } = light.smallRoom(stage);
        const good = new Uint8Array(await volume.saveBake());
        volume.entity.destroy();
        const cases = [
            [new TextEncoder().encode('<!doctype html>')],
            [good.with(4, 9)],
            [good.slice(0, -7)],
            [good.with(5000, good[5000] ^ 4)],
            [good, { size: [9, 5, 5] }],
            [good, { resolution: 16 }],
            [good, { model: 'diffusion' }]
        ];
        const errors = [];
        for (const [bytes, properties] of cases) {
            const baked = light.addVolume(stage, { bake: light.binaryAsset(bytes), solve: false, ...properties });
            errors.push(await baked.converge().catch((error) => error.message));
            stage.step();
            baked.entity.destroy();
        }
        const solving = light.addVolume(stage, { bake: light.binaryAsset(good.slice(0, 8)), resolution: 8 });
        return { rejections: errors, recovered: await light.settledBrightness(solving, samples) };
    });
    const causes = [
        'not a light bake',
        'version 9',
        'damaged',
        'damaged',
        'size of 5 x 5 x 5',
        'resolution of 10',
        'transport model'
    ];
    expect(rejections).toEqual(causes.map((cause) => failure(`the bake "room.bin" .*${cause}`)));
    expect(messages.take()).toEqual([
        ...rejections.map((text) => `error: ${text}`),
        warning('damaged.*solved from the start')
    ]);
    expect(recovered).toBeGreaterThan(0.1);
});

test('a bake that only shades says if a mesh has been moved, edited or removed since', async ({ run, messages }) => {
    await run(async (stage, light) => {
        const { volume, walls } = light.smallRoom(stage);
        const roof = (height) => stage.mesh([-1, 0, -1, 0, 1, 1, 1, height, 0]);
        const awning = stage.solid(roof(0.2), { name: 'Awning' });
        const bytes = await volume.saveBake();
        volume.entity.destroy();
        for (const change of [
            () => stage.solid('box', { name: 'Cup', scale: [0.2, 0.2, 0.2] }),
            () => awning.setPosition(0, 0.5, 0),
            () => (awning.setPosition(0, 0, 0), (awning.render.meshInstances[0].mesh = roof(0.8))),
            () => (awning.destroy(), walls.destroy())
        ]) {
            change();
            const baked = light.addVolume(stage, { bake: light.binaryAsset(bytes), solve: false });
            await baked.converge();
            await light.runFrames(stage, walls.parent ? 2 : 610);
            baked.entity.destroy();
        }
    });
    const stale = (cause) => warning(`"room.bin" is out of date, since .*${cause}.* Bake it again`);
    expect(messages.take()).toEqual(['"Awning"', '"Awning"', 'lost 7 of its meshes'].map(stale));
});

test('attributes out of range are repaired, with one warning each', async ({ run, messages }) => {
    const { dimensions, value } = await run(async (stage, light) => {
        const bad = { size: [5, 0, 5], resolution: 3, intensity: NaN, model: 'photons', fogDensity: -1 };
        const { volume, samples } = light.smallRoom(stage, { ...bad, media: [null, { entity: null }] });
        await light.runFrames(stage, 3);
        return { value: await light.settledBrightness(volume, samples), dimensions: volume.stats.dimensions };
    });
    expect(dimensions).toEqual([8, 8, 8]);
    expect(value).toBeGreaterThan(0.1);
    expect(messages.take()).toEqual(['intensity', 'fogDensity', 'photons', 'resolution', 'size'].map(warning));
});

test('every promise settles', async ({ run, messages }) => {
    const found = await run(async (stage, light) => {
        const outcome = (promise) => promise.then(String, (error) => error.message);
        const empty = light.addVolume(stage, { resolution: 8 });
        const results = {
            empty: await outcome(empty.converge()),
            lengths: await outcome(empty.sampleIrradiance(new Float32Array(3), new Float32Array(6))),
            notFinite: await outcome(empty.sampleIrradiance(new Float32Array([NaN, 0, 0]), new Float32Array([0, 1, 0])))
        };
        empty.entity.destroy();

        const { volume, walls } = light.smallRoom(stage, { resolution: 8 });
        walls.render.meshInstances.forEach((wall) => (wall.material = light.material([1, 1, 1])));
        results.white = await outcome(volume.converge());
        volume.maxAlbedo = 0.5;
        const pending = outcome(volume.converge());
        volume.enabled = false;
        return { ...results, interrupted: await pending, disabled: await outcome(volume.saveBake()) };
    });
    expect(found).toEqual({
        empty: 'undefined',
        lengths: failure('lengths are 3 and 6'),
        notFinite: '0,0,0',
        white: 'undefined',
        interrupted: failure('disabled or destroyed before'),
        disabled: failure('Enable it')
    });
    expect(messages.take()).toEqual([warning('not finite')]);
});

test('light that cannot settle is refused after the stated number of steps @full', async ({ run }) => {
    const message = await run((stage, light) => {
        const { volume, walls } = light.smallRoom(stage, { resolution: 8, maxAlbedo: 1 });
        walls.render.meshInstances.forEach((wall) => (wall.material = light.material([1, 1, 1])));
        return volume.converge().catch((error) => error.message);
    });
    expect(message).toEqual(failure('has not settled in 800 steps'));
});

test('a ninth volume is refused while the others run on, and starts when one is disabled @full', async ({
    run,
    messages
}) => {
    const outcomes = await run(async (stage, light) => {
        const results = [];
        const volumes = [];
        for (let i = 0; i < 9; i++) {
            volumes.push(light.addVolume(stage, { size: [2, 2, 2], resolution: 8, position: [2 * i, 0, 0] }));
            results.push(await volumes[i].converge().then(String, (error) => error.message));
        }
        stage.step(2);
        results.push(await volumes[7].converge().then(String));
        volumes[0].enabled = false;
        await light.runFrames(stage, 2);
        return [...results, volumes[8].stats.dimensions];
    });
    expect(outcomes).toEqual([...Array(8).fill('undefined'), failure('no room'), 'undefined', [8, 8, 8]]);
    expect(messages.take()).toEqual([failure('8 can run at once')]);
});

test('a volume of 32 cells a side takes under 16 MB, as its stats say, and frees it all', async ({ run }) => {
    const { taken, stated, left } = await run(async (stage, light) => {
        const used = () => stage.device._vram.tex + stage.device._vram.sb;
        const cycle = async () => {
            const before = used();
            const volume = light.addVolume(stage, { size: [1, 1, 1], resolution: 32, stepsPerFrame: 2 });
            await light.sample(volume, []);
            stage.step();
            const found = { taken: used() - before, stated: volume.stats.memoryBytes };
            volume.entity.destroy();
            return { ...found, left: used() - before };
        };
        await cycle();
        return cycle();
    });
    expect(taken).toBeLessThan(16e6);
    expect(taken / stated).toBeCloseTo(1, 1);
    expect(left).toBe(0);
});

test('128 cells a side run within the default limits @full', async ({ run }) => {
    test.setTimeout(240_000);
    const [edge, middle] = await run(async (stage, light) => {
        stage.app.scene.ambientLight = stage.pc.Color.WHITE.clone();
        const volume = light.addVolume(stage, { size: [128, 128, 128], resolution: 128, stepsPerFrame: 1 });
        await light.sample(volume, []);
        stage.step();
        return light.sample(
            volume,
            [63, 0].map((z) => ({ point: [0, 0, z], normal: [0, 0, 1] }))
        );
    });
    expect(edge[0]).toBeCloseTo(1, 1);
    expect(middle).toEqual([0, 0, 0]);
});

test('a bake that cannot be fetched is named, and the light is solved', async ({ run, messages }) => {
    const value = await run((stage, light) => {
        const bake = light.binaryAsset(new Uint8Array(4));
        URL.revokeObjectURL(bake.file.url);
        stage.app.loader.disableRetry();
        const { volume, samples } = light.smallRoom(stage, { bake, resolution: 8 });
        return light.settledBrightness(volume, samples);
    });
    expect(value).toBeGreaterThan(0.1);
    expect(messages.take()).toContainEqual(warning('"room.bin" could not be loaded'));
});
