import { expect, test } from '../support/light-fixtures.js';

/** Looks at the middle of a small room's far wall, whose albedo is 0.5. */
const AHEAD = [{ point: [0, 0, -2], normal: [0, 0, 1] }];

test('pixels agree with sampleIrradiance in both read-outs, and disabling restores the materials @conformance', async ({
    run
}) => {
    const found = await run(async (stage, light) => {
        const { volume, walls } = light.smallRoom(stage, { debugView: 'indirect' });
        volume.enabled = false;
        stage.app.scene.ambientLight = new stage.pc.Color(0.4, 0.4, 0.4);
        const camera = light.addCamera(stage, { position: [0, 0, 1.5] }, { fov: 70 });
        const materials = walls.render.meshInstances.map(({ material }) => material);
        const state = () => ({
            pixels: stage.capture().data.join(),
            defines: materials.flatMap(({ defines }) => [...defines])
        });
        const before = state();

        volume.enabled = true;
        await volume.converge();
        const places = [
            [32, 32],
            [8, 20],
            [50, 55],
            [15, 15]
        ];
        const samples = places.map(([x, y]) => {
            const direction = camera
                .screenToWorld(x + 0.5, y + 0.5, 1)
                .sub(camera.entity.getPosition())
                .toArray();
            const distances = direction.map((along, axis) => (2 * Math.sign(along) - [0, 0, 1.5][axis]) / along);
            const axis = distances.indexOf(Math.min(...distances));
            const point = direction.map((along, i) => [0, 0, 1.5][i] + distances[axis] * along);
            return { point, normal: direction.map((along, i) => (i === axis ? -Math.sign(along) : 0)) };
        });
        const pairs = [];
        for (const readOut of ['leakFree', 'fast']) {
            volume.readOut = readOut;
            const values = await light.sample(volume, samples);
            pairs.push(...places.map((place, i) => [stage.pixel(...place)[0], 255 * 0.5 * values[i][0]]));
        }
        volume.enabled = false;
        return { pairs, before, after: state() };
    });
    for (const [pixel, sampled] of found.pairs) {
        expect(pixel).toBeGreaterThan(20);
        expect(Math.abs(pixel - sampled)).toBeLessThan(1);
    }
    expect(found.after).toEqual(found.before);
});

test("it works beside a material's own chunks, a lightmap, a batch and a CameraFrame", async ({ run }) => {
    const { expected, ...pixels } = await run(async (stage, light, ahead) => {
        const { pc, app } = stage;
        const { volume, walls } = light.smallRoom(stage, { debugView: 'indirect' });
        const camera = light.addCamera(stage);
        await volume.converge();
        const found = { expected: 255 * 0.5 * (await light.brightness(volume, ahead)) };

        const wall = walls.render.meshInstances[4];
        const plain = wall.material;
        wall.material = light.material([0.5, 0.5, 0.5]);
        wall.material.shaderChunksVersion = pc.version.split('.').slice(0, 2).join('.');
        wall.material.getShaderChunks('glsl').set('litUserMainEndPS', 'gl_FragColor.g = 1.0;');
        wall.material.getShaderChunks('wgsl').set('litUserMainEndPS', 'output.color.g = 1.0;');
        wall.material.update();
        found.chunk = stage.pixel(32, 32);

        wall.material = light.material([0.5, 0.5, 0.5], { lightMap: light.stripes(stage, [[0, 0, 1]]), lightMapUv: 0 });
        volume.debugView = 'off';
        const withMap = stage.pixel(32, 32);
        wall.material = plain;
        found.lightmap = withMap.map((channel, i) => channel - stage.pixel(32, 32)[i]);

        volume.debugView = 'indirect';
        const group = app.batcher.addGroup('Walls', true, 100);
        walls.render.batchGroupId = group.id;
        found.batch = stage.pixel(32, 32);
        found.batched = !app.scene.layers.getLayerById(pc.LAYERID_WORLD).meshInstances.includes(wall);

        const frame = new pc.CameraFrame(app, camera);
        frame.update();
        found.frame = [255 * new pc.Color(stage.pixel(32, 32)[0] / 255).linear().r];
        frame.destroy();
        walls.render.batchGroupId = -1;
        app.batcher.removeGroup(group.id);
        return found;
    }, AHEAD);
    const near = expect.closeTo(expected, -0.4);
    expect(pixels.chunk).toEqual([near, 255, near]);
    expect(pixels.lightmap[2] - pixels.lightmap[0]).toBeGreaterThan(100);
    expect(pixels.batched).toBe(true);
    expect([pixels.batch[0], pixels.frame[0]]).toEqual([near, near]);
});

test('chrome in a sealed room is dark, and in the open reflects the sky as before', async ({ run }) => {
    const { before, sealed, open } = await run(async (stage, light) => {
        light.setEnvironment(stage, () => [0.8, 0.8, 0.8]);
        const ball = stage.solid('sphere', { position: [0, 0, -1] });
        ball.render.meshInstances[0].material = light.material([1, 1, 1], {
            useMetalness: true,
            metalness: 1,
            gloss: 1
        });
        light.addCamera(stage);
        const found = { before: stage.pixel(32, 32)[0] };
        const { volume, walls } = light.smallRoom(stage, { lamp: null });
        await volume.converge();
        found.sealed = stage.pixel(32, 32)[0];
        walls.enabled = false;
        await volume.converge();
        return { ...found, open: stage.pixel(32, 32)[0] };
    });
    expect(before).toBeGreaterThan(100);
    expect(sealed).toBe(0);
    expect(Math.abs(open - before)).toBeLessThan(4);
});

test("smoke hides what is behind it by Beer's law, in front of a wall or the sky, and stops at a nearer surface @conformance", async ({
    run
}) => {
    const found = await run(async (stage, light) => {
        const { pc } = stage;
        const wall = light.addQuads(stage, [
            { ...light.rectangle(2, -2.2, 1, [-2, -2], [2, 2], [0, 0, 0]), emission: [1, 1, 1] }
        ]);
        const medium = { entity: stage.entity({ scale: [2, 2, 2] }), density: 0.5, softness: 0, color: pc.Color.BLACK };
        const volume = light.addVolume(stage, { size: [5, 5, 5], resolution: 10, media: [medium] });
        light.addCamera(stage, { position: [0, 0, 9] }, { fov: 10, clearColor: pc.Color.WHITE });
        const look = async () => (await volume.converge(), stage.pixel(32, 32)[0] / 255);
        const results = { wall: await look() };
        // From the side, a ray from the camera itself would miss most of the smoke.
        const view = stage.app.root.findComponent('camera');
        Object.assign(view, { projection: pc.PROJECTION_ORTHOGRAPHIC, orthoHeight: 16 });
        view.entity.setPosition(10, 0, 9);
        results.orthographic = stage.pixel(11, 32)[0] / 255;
        view.projection = pc.PROJECTION_PERSPECTIVE;
        view.entity.setPosition(0, 0, 9);
        wall.setPosition(0, 0, 2.2);
        results.halfway = await look();
        wall.enabled = false;
        results.sky = await look();
        medium.shape = 'sphere';
        medium.entity.setLocalScale(4, 4, 4);
        results.sphere = await look();

        const levels = [Uint8Array.from({ length: 8 }, (_, i) => (i < 4 ? 0 : 255))];
        const filters = { minFilter: pc.FILTER_NEAREST, magFilter: pc.FILTER_NEAREST, mipmaps: false };
        const texture = new pc.Texture(stage.device, {
            volume: true,
            width: 1,
            height: 1,
            depth: 2,
            levels,
            ...filters
        });
        Object.assign(medium, { shape: 'box', texture });
        results.texture = await look();
        Object.assign(volume, { media: [], fogDensity: 0.2, fogColor: pc.Color.BLACK });
        results.uniform = await look();
        volume.fogDensity = 0;
        return { ...results, clear: await look() };
    });
    const depths = { wall: 1, orthographic: 1, halfway: 0.5, sky: 1, sphere: 2, texture: 1, uniform: 1, clear: 0 };
    for (const [name, depth] of Object.entries(depths)) {
        expect(Math.abs(found[name] - Math.exp(-depth)), name).toBeLessThan(0.015);
    }
});

test("fog lies in front of glass, an emitter's particles and the engine's, as in front of a wall", async ({ run }) => {
    const { wall, ...others } = await run(async (stage, light) => {
        const { pc } = stage;
        stage.app.scene.ambientLight = new pc.Color(0, 0.8, 0.8);
        const volume = light.addVolume(stage, { size: [4, 4, 4], resolution: 8, fogDensity: 0.4 });
        await volume.converge();
        volume.solve = false;
        light.addCamera(stage, { position: [0, 0, 9] }, { fov: 10 });
        const look = (entity) => {
            stage.step(3);
            const pixel = stage.pixel(32, 32);
            entity.destroy();
            return pixel;
        };
        const card = (properties) => {
            const entity = light.addQuads(stage, [light.rectangle(2, 0, 1, [-1, -1], [1, 1])]);
            entity.render.meshInstances[0].material = light.material([0, 0, 0], {
                emissive: pc.Color.RED,
                ...properties
            });
            return entity;
        };
        const found = { wall: look(card({ useLighting: false, blendType: pc.BLEND_NONE })) };
        found.glass = look(card({ blendType: pc.BLEND_NORMAL, opacityMap: light.stripes(stage, [[1, 1, 1]]) }));

        const colorMap = light.stripes(stage, [[1, 0, 0]]);
        const emitter = stage.emitter({
            speed: 0,
            gravity: new pc.Vec3(),
            particleSize: 0.5,
            opacity: 1,
            colorMap,
            color: pc.Color.WHITE
        });
        emitter.burst(1);
        await emitter.readCounts();
        found.emitter = look(emitter.entity);

        const builtIn = stage.entity();
        builtIn.addComponent('particlesystem', {
            numParticles: 1,
            rate: 0,
            colorMap,
            scaleGraph: new pc.Curve([0, 0.25])
        });
        return { ...found, builtIn: look(builtIn) };
    });
    expect(wall[0]).toBeCloseTo(255 * Math.exp(-0.8), -0.7);
    expect(wall[1]).toBeGreaterThan(50);
    for (const [name, pixel] of Object.entries(others)) {
        expect(pixel, name).toEqual(wall.map((channel) => expect.closeTo(channel, -0.9)));
    }
});

test('sunlit fog does not glow through the walls of a closed room', async ({ run }) => {
    const [inside, outside] = await run(async (stage, light) => {
        const { volume, walls } = light.smallRoom(stage, {
            lamp: null,
            size: [6, 6, 6],
            resolution: 12,
            fogDensity: 0.2
        });
        walls.render.meshInstances.forEach((wall) => (wall.material = light.material([0, 0, 0])));
        light.addLight(stage, { type: 'directional', direction: [1, -2, 1], intensity: 10 });
        const { entity } = light.addCamera(stage, { angles: [20, 45, 0] }, { fov: 100 });
        await volume.converge();
        const brightest = () => Math.max(...stage.capture().data.filter((_, i) => i % 4 === 0));
        return [brightest(), (entity.setPosition(0, 2.2, 0), brightest())];
    });
    expect(inside).toBe(0);
    expect(outside).toBeGreaterThan(100);
});

test('smoke dims a room, and glows round its lamp', async ({ run }) => {
    const { clear, smoky, glow } = await run(async (stage, light) => {
        const { volume, walls, samples } = light.smallRoom(stage, {
            lamp: [0, 0, 0],
            fogColor: new stage.pc.Color(0.6, 0.6, 0.6)
        });
        const camera = light.addCamera(stage, { position: [0, 0, -1.8] });
        const look = async () => ({
            bounce: await light.settledBrightness(volume, samples),
            wall: stage.pixel(32, 32)[0]
        });
        const found = { clear: await look() };
        volume.fogDensity = 0.5;
        found.smoky = await look();
        walls.enabled = false;
        camera.entity.setPosition(0, 0, 4);
        await volume.converge();
        return { ...found, glow: [32, 44, 60].map((x) => stage.pixel(x, 32)[0]) };
    });
    expect(smoky.bounce).toBeLessThan(0.6 * clear.bounce);
    expect(smoky.wall).toBeLessThan(0.6 * clear.wall);
    expect(glow[0]).toBeGreaterThan(1.3 * glow[1]);
    expect(glow[1]).toBeGreaterThan(1.3 * glow[2]);
});

test('the slice shows powers of ten and moves, and the links view draws each blocked link', async ({ run }) => {
    const found = await run(async (stage, light) => {
        const { volume, walls } = light.smallRoom(stage, {
            lamp: null,
            debugView: 'slice',
            sliceAxis: 'z',
            slicePosition: 0.97
        });
        stage.app.scene.ambientLight = stage.pc.Color.WHITE.clone();
        walls.render.meshInstances.forEach(({ material }) =>
            Object.assign(material, { cull: stage.pc.CULLFACE_NONE }).update()
        );
        volume.size.set(10, 10, 10);
        const camera = light.addCamera(stage, { position: [4, 4, 9] });
        await volume.converge();
        const slices = [0.5, 50].map((brightest) => ((volume.sliceBrightest = brightest), stage.pixel(32, 32)));
        camera.entity.setPosition(0, 0, 1.5);
        volume.slicePosition = 0.5;
        slices.push(stage.pixel(32, 32));

        const drawn = stage.app.scene.layers.getLayerById(stage.pc.LAYERID_WORLD).meshInstances;
        const lines = () => drawn.find(({ mesh }) => mesh.primitive[0].type === stage.pc.PRIMITIVE_LINES)?.mesh;
        volume.debugView = 'links';
        while (!lines()) {
            await light.runFrames(stage, 1);
        }
        const links = lines().primitive[0].count / 4;
        volume.debugView = 'off';
        stage.step();
        return { slices, links, left: drawn.length };
    });
    const [white, orange, dark] = found.slices;
    expect(white).toEqual([255, 255, 255]);
    expect(orange[0]).toBeGreaterThan(3 * orange[1]);
    expect(orange[1]).toBeGreaterThan(3 * orange[2]);
    expect(dark).toEqual([0, 0, 0]);
    expect(found.links).toBe(6 * 4 * 4);
    expect(found.left).toBe(6);
});

for (const [file, eye, lamp] of [
    ['scenes/CornellBox-Original.obj', [0, 1, 2.9], [0, 1.7, 0]],
    ['scenes/vr-gallery.glb', [0, 2, 4], [0, 3, 0]],
    ['bones/zanat_vertebra_L3.stl']
]) {
    test(`${file} shows no specks @full`, async ({ run }, testInfo) => {
        const { specks, mean, picture } = await run((stage, light, view) => light.showRealMesh(stage, view), {
            file,
            eye,
            lamp
        });
        await testInfo.attach('picture', { body: Buffer.from(picture, 'base64'), contentType: 'image/png' });
        expect(mean).toBeGreaterThan(40);
        expect(specks).toBeLessThan(2e-4);
    });
}
