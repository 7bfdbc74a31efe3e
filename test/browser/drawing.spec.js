import { expect, test } from '../support/fixtures.js';

test('a particle is a billboard of its size, upright, with its texture @conformance', async ({ run }) => {
    const { area, corners } = await run(async (stage) => {
        const { pc } = stage;
        stage.camera(
            { position: [5, 0, 0], angles: [0, 90, 0] },
            { projection: pc.PROJECTION_ORTHOGRAPHIC, orthoHeight: 1, toneMapping: pc.TONEMAP_NONE }
        );
        const levels = [Uint8Array.of(255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 128, 128, 128, 255)];
        const texture = new pc.Texture(stage.device, {
            width: 2,
            height: 2,
            levels,
            mipmaps: false,
            magFilter: pc.FILTER_NEAREST
        });
        const colorMap = Object.assign(new pc.Asset('Map', 'texture'), { resource: texture, loaded: true });
        const properties = { speed: 0, particleSize: 1, opacity: 1, color: pc.Color.WHITE, colorMap };
        await stage.fire(stage.emitter(properties, { position: [0, 0.25, 0] }), 1, 0, 60);
        return {
            area: stage.litArea(),
            corners: [stage.pixel(24, 16), stage.pixel(40, 16), stage.pixel(24, 32), stage.pixel(40, 32)]
        };
    });
    expect(area).toEqual({ pixels: 1024, left: 16, right: 47, top: 8, bottom: 39 });
    expect(corners).toEqual([
        [255, 0, 0],
        [0, 255, 0],
        [0, 0, 255],
        [128, 128, 128]
    ]);
});

test('fog and tone mapping colour a particle as they do an unlit StandardMaterial', async ({ run }) => {
    const pairs = await run(async (stage) => {
        const { pc, app } = stage;
        const camera = stage.camera({ position: [0, 0, 5] });
        const color = new pc.Color(0.9, 0.5, 0.2);
        const colorMap = new pc.Texture(stage.device, {
            width: 1,
            height: 1,
            levels: [Uint8Array.of(255, 255, 255, 255)]
        });
        await stage.fire(
            stage.emitter({ speed: 0, particleSize: 1, opacity: 1, color, colorMap }, { position: [-1, 0, 0] }),
            1,
            0,
            60
        );
        const material = Object.assign(new pc.StandardMaterial(), {
            diffuse: pc.Color.BLACK,
            emissive: color,
            useLighting: false
        });
        stage.solid('plane', { position: [1, 0, 0], angles: [90, 0, 0] }).render.material = material;

        Object.assign(app.scene.fog, { color: new pc.Color(0.1, 0.3, 0.9), start: 1, end: 9, density: 0.2 });
        const pair = () => [stage.pixel(16, 32), stage.pixel(48, 32)];
        const pairs = [
            [pc.FOG_NONE, pc.TONEMAP_LINEAR],
            [pc.FOG_LINEAR, pc.TONEMAP_LINEAR],
            [pc.FOG_NONE, pc.TONEMAP_ACES],
            [pc.FOG_EXP2, pc.TONEMAP_NEUTRAL]
        ].map(([fog, toneMapping]) => {
            app.scene.fog.type = fog;
            camera.toneMapping = toneMapping;
            return pair();
        });
        const frame = new pc.CameraFrame(app, camera);
        frame.rendering.toneMapping = pc.TONEMAP_FILMIC;
        frame.update();
        return [...pairs, pair()];
    });
    for (const [particle, standard] of pairs) {
        particle.forEach((value, i) =>
            expect(Math.abs(value - standard[i]), `${particle} against ${standard}`).toBeLessThanOrEqual(1)
        );
    }
    expect(new Set(pairs.map(([particle]) => particle.join())).size).toBe(5);
});

test('with its defaults it sprays at once, and is seen when the emitter itself is not', async ({ run }) => {
    const { side, downstream } = await run(async (stage) => {
        const camera = stage.camera({ position: [4, 0, -1], angles: [0, 90, 0] });
        stage.script(stage.entity(), stage.gridwork.GpuParticleEmitter);
        stage.step(3, 0.1);
        const side = stage.litArea();
        camera.entity.setPosition(0, 0, -0.5);
        camera.entity.setEulerAngles(0, 0, 0);
        return { side, downstream: stage.litArea() };
    });
    expect(side.pixels).toBeGreaterThan(100);
    expect(side.right - side.left).toBeGreaterThan(25);
    expect(downstream.pixels).toBeGreaterThan(500);
});

test('dead particles are not drawn, and a wall hides those behind it', async ({ run }) => {
    const lit = await run(async (stage) => {
        const camera = stage.camera({ position: [0, 0, 3] });
        stage.solid(stage.shapes.wall(5, -1)).render.meshInstances[0].material.cull = stage.pc.CULLFACE_NONE;
        stage.collider();
        const emitter = stage.emitter({ speed: 20, onHit: 'stick', particleSize: 0.2 });
        await stage.fire(emitter, 100, 0.1, 60);
        const fromFront = stage.litArea().pixels;
        emitter.onHit = 'kill';
        await stage.fire(emitter, 100, 0.1, 60);
        const killed = stage.litArea().pixels;

        emitter.onHit = 'stick';
        await stage.fire(emitter, 100, 0.1, 60);
        camera.entity.setPosition(0, 0, -2);
        camera.entity.setEulerAngles(0, 180, 0);
        camera.nearClip = 0.9;
        camera.farClip = 1.1;
        return { fromFront, killed, fromBehind: stage.litArea().pixels };
    });
    expect(lit.fromFront).toBeGreaterThan(20);
    expect(lit).toMatchObject({ killed: 0, fromBehind: 0 });
});
