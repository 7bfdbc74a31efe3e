import { expect, test } from '../support/fixtures.js';

/** Matches colours to within a few steps of 255. */
const about = (...values) => values.map((value) => expect.closeTo(value, -0.7));

test('each kind of blending gives its own formula, weighted by alpha', async ({ run }) => {
    const [under, over, alpha] = [0.4, 0.6, 0.5];
    const formulas = {
        NORMAL: under + alpha * (over - under),
        ADDITIVE: under + alpha * over,
        ADDITIVEALPHA: under + alpha * over,
        PREMULTIPLIED: under + alpha * (over - under),
        SCREEN: 1 - (1 - under) * (1 - alpha * over),
        MULTIPLICATIVE: under * (1 + alpha * (over - 1)),
        MULTIPLICATIVE2X: under * (1 + alpha * (2 * over - 1)),
        SUBTRACTIVE: under - alpha * over,
        MIN: under,
        MAX: under,
        NONE: over
    };
    const { blended, partly, fogged, clear } = await run(async (stage, names) => {
        const { pc } = stage;
        const easel = stage.easel({ clearColor: new pc.Color(0.4, 0.4, 0.4) });
        const emitter = easel.particle({ color: new pc.Color(0.6, 0.6, 0.6), opacity: 0.5 });
        const read = (changes) => Object.assign(emitter, changes) && easel.centre[0];
        const blended = names.map((name) => read({ blendType: pc[`BLEND_${name}`] }));
        const partly = read({ blendType: pc.BLEND_NORMAL, additivity: 0.5 });
        Object.assign(stage.app.scene.fog, { type: pc.FOG_LINEAR, color: pc.Color.WHITE, start: 0, end: 0.001 });
        const fogged = read({ blendType: pc.BLEND_ADDITIVE });
        return { blended, partly, fogged, clear: read({ useFog: false }) };
    }, Object.keys(formulas));
    expect(blended).toEqual(about(...Object.values(formulas).map((value) => 255 * value)));
    expect([partly, fogged, clear]).toEqual(about(153, 102, 178));
});

test('soft edges fade a particle by its distance from the surface behind it @conformance', async ({ run }) => {
    const { fades, asked, framed } = await run(async (stage) => {
        const { pc } = stage;
        const easel = stage.easel();
        stage.solid('plane', { angles: [90, 0, 0], position: [0, 1, 0], scale: [4, 1, 2] });
        const emitter = easel.particle({ depthSoftening: 2 }, { position: [0, 0, 0.5] });
        const pair = () => ((at) => [at(0, 0.1)[0], at(0, -0.1)[0]])(easel.picture());
        const fades = [pair()];
        easel.camera.projection = pc.PROJECTION_PERSPECTIVE;
        fades.push(pair());
        const asked = [easel.camera.renderSceneDepthMap];
        emitter.depthSoftening = 0;
        fades.push(pair());
        asked.push(easel.camera.renderSceneDepthMap);

        emitter.depthSoftening = 2;
        const frame = new pc.CameraFrame(stage.app, easel.camera);
        frame.rendering.toneMapping = pc.TONEMAP_NONE;
        const framed = [false, true].map((sceneDepthMap) => {
            frame.rendering.sceneDepthMap = sceneDepthMap;
            frame.update();
            return pair();
        });
        return { fades, asked, framed };
    });
    expect(fades).toEqual([about(64, 255), about(64, 255), about(255, 255)]);
    expect(asked).toEqual([true, false]);
    // A CameraFrame blends in linear space, where a quarter is 137.
    expect(framed).toEqual([about(255, 255), about(137, 255)]);
});

test('lights, ambient light and the sky light a mesh particle as they do a StandardMaterial', async ({ run }) => {
    const { pairs, billboard } = await run(async (stage) => {
        const { pc, app } = stage;
        const easel = stage.easel();
        const color = new pc.Color(0.9, 0.7, 0.5);
        const mesh = pc.Mesh.fromGeometry(stage.device, new pc.BoxGeometry({ widthSegments: 8, heightSegments: 8 }));
        const emitter = easel.particle({ renderAsset: mesh, particleSize: 0.5, color, lighting: true });
        const solid = stage.solid(mesh, { scale: [0.5, 0.5, 0.5] });
        solid.render.meshInstances[0].material.diffuse = color;
        const pair = () =>
            [0, 1].map((quality) => {
                emitter.quality = quality;
                solid.enabled = !quality;
                return easel.centre;
            });
        app.scene.ambientLight.set(0.2, 0.3, 0.4);
        const pairs = [pair()];
        const lamp = stage.entity({ position: [0.5, 1, 2], angles: [60, 10, 0] });
        lamp.addComponent('light', { intensity: 0.7, range: 6, innerConeAngle: 2, outerConeAngle: 12 });
        for (const type of ['directional', 'omni', 'spot']) {
            lamp.light.type = type;
            pairs.push(pair());
        }
        lamp.light.type = 'omni';
        lamp.light.layers = [pc.LAYERID_UI];
        const sky = easel.texture(2, [200, 60, 20, 255, 20, 90, 220, 255]);
        sky.projection = pc.TEXTUREPROJECTION_EQUIRECT;
        app.scene.envAtlas = pc.EnvLighting.generateAtlas(sky, { numReflectionSamples: 1, numAmbientSamples: 16 });
        app.scene.skyboxRotation = new pc.Quat().setFromEulerAngles(0, 70, 0);
        app.scene.skyboxIntensity = 0.8;
        pairs.push(pair());

        app.scene.envAtlas = null;
        app.scene.ambientLight.set(0, 0, 0);
        Object.assign(lamp.light, { type: 'directional', layers: [pc.LAYERID_WORLD] });
        lamp.setEulerAngles(0, 0, 0);
        Object.assign(emitter, { renderAsset: null, particleSize: 1 });
        const at = easel.picture();
        return { pairs, billboard: [at(0, 0.4)[0], at(0, -0.4)[0]] };
    });
    pairs.forEach(([standard, particle]) => expect(particle).toEqual(about(...standard)));
    expect(new Set(pairs.map(([standard]) => standard.join())).size).toBe(5);
    expect(billboard[0]).toBeGreaterThan(billboard[1] + 30);
    expect(billboard[1]).toBeGreaterThan(30);
});

test('an LbmLightVolume lights a particle with the irradiance that it reports there', async ({ run }) => {
    const { bare, lit, irradiance } = await run(async (stage) => {
        const { pc } = stage;
        const easel = stage.easel();
        const glow = Object.assign(new pc.StandardMaterial(), {
            diffuse: pc.Color.BLACK,
            emissive: new pc.Color(1, 0.6, 0.2)
        });
        stage.solid('plane', { position: [0, 1.2, 0], angles: [180, 0, 0], scale: [3, 1, 3] }).render.material = glow;
        easel.particle({
            lighting: true,
            particleSize: 0.2,
            renderAsset: stage.solid('box', { position: [9, 0, 0] }).render.meshInstances[0].mesh
        });
        const bare = easel.centre;
        const volume = stage.script(stage.entity(), stage.gridwork.LbmLightVolume, {
            size: new pc.Vec3(3, 3, 3),
            resolution: 8
        });
        await volume.converge();
        // A surface reads the light from in front of it, so two that lie a cell apart bracket a point in the air.
        const irradiance = await volume.sampleIrradiance(
            Float32Array.of(0, 0, 0, 0, 0, -3 / 8),
            Float32Array.of(0, 0, 1, 0, 0, 1)
        );
        return { bare, lit: easel.centre, irradiance: [...irradiance] };
    });
    expect(bare).toEqual([0, 0, 0]);
    expect(lit[0]).toBeGreaterThan(50);
    for (const [i, value] of lit.entries()) {
        const encoded = (linear) => 255 * (1.055 * linear ** (1 / 2.4) - 0.055);
        expect(value).toBeGreaterThan(encoded(irradiance[i]) - 1);
        expect(value).toBeLessThan(encoded(irradiance[3 + i]) + 1);
    }
});
