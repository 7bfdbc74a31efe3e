import { expect, test } from '../support/fixtures.js';

test('a step runs once a frame, whatever the cameras, with or without CameraFrame', async ({ run }) => {
    const runs = await run(async (stage) => {
        const { pc, app } = stage;
        const emitter = stage.emitter({ speed: 60, spreadAngle: 0, gravity: new pc.Vec3() });
        const runs = {};
        const measure = async (name) => {
            await stage.fire(emitter, 1, 0, 60);
            const passes = stage.passesDuring(() => stage.step(3));
            const [{ position }] = await stage.particles(emitter);
            const inGraph = app.frameGraph.passes.some((pass) => pass.name === 'Gridwork');
            runs[name] = { passes: passes.length, inGraph, flown: Math.round(-1000 * position[2]) / 1000 };
        };
        await measure('no camera');
        const first = stage.camera();
        await measure('one');
        const second = stage.camera({}, { priority: -1 });
        stage.camera({}, { priority: 1 });
        await measure('three');
        new pc.CameraFrame(app, second).update();
        await measure('CameraFrame among them');
        app.root.findComponents('camera').forEach((camera) => camera !== second && camera.entity.destroy());
        await measure('CameraFrame alone');
        return { runs, leftOnDestroyed: first.beforePasses.length };
    });
    const once = { passes: 3, inGraph: true, flown: 3 };
    expect(runs).toEqual({
        runs: {
            'no camera': { ...once, inGraph: false },
            one: once,
            three: once,
            'CameraFrame among them': once,
            'CameraFrame alone': once
        },
        leftOnDestroyed: 0
    });
});

test('a frame draws the step of that same frame', async ({ run }) => {
    const lefts = await run(async (stage) => {
        const { pc } = stage;
        stage.camera({ position: [0, 0, 5] }, { projection: pc.PROJECTION_ORTHOGRAPHIC, orthoHeight: 32 });
        const emitter = stage.emitter(
            { speed: 600, spreadAngle: 0, particleSize: 4, gravity: new pc.Vec3() },
            { forward: [1, 0, 0] }
        );
        emitter.burst(1);
        return [stage.litArea(1 / 60).left, stage.litArea(1 / 60).left];
    });
    expect(lefts).toEqual([40, 50]);
});

test('particles advance, and reads settle, in a running app that renders nothing', async ({ run }) => {
    const { flown, elapsed } = await run(async (stage) => {
        const { app } = stage;
        stage.camera();
        app.autoRender = false;
        const emitter = stage.emitter({ speed: 1, spreadAngle: 0, gravity: new stage.pc.Vec3() });
        emitter.burst(1);
        let elapsed = 0;
        app.on('update', (seconds) => (elapsed += seconds));
        app.start();
        await new Promise((resolve) => app.on('frameend', () => app.frame >= 5 && resolve()));
        const [reading, elapsedAtCall] = [stage.particles(emitter), elapsed];
        return { flown: -(await reading)[0].position[2], elapsed: elapsedAtCall };
    });
    expect(elapsed).toBeGreaterThan(0);
    expect(flown).toBeCloseTo(elapsed, 5);
});

test('no pass runs and nothing is uploaded while no particle is alive and nothing moves', async ({ run }) => {
    const { busy, idle, uploads } = await run(async (stage) => {
        const { device } = stage;
        stage.room(1);
        await stage.settle(stage.collider());
        const emitter = stage.emitter({ lifetime: 0.1 });
        emitter.burst(10);
        const busy = stage.passesDuring(() => stage.step(10));

        let uploads = 0;
        const [api, upload] = device.isWebGPU ? [device.wgpu.queue, 'writeTexture'] : [device.gl, 'texSubImage2D'];
        api[upload] = () => uploads++;
        const idle = stage.passesDuring(() => stage.step(200));
        delete api[upload];
        return { busy, idle, uploads };
    });
    expect(new Set(busy)).toEqual(
        new Set(
            ['EmitParticles', 'SweepParticles', 'CollideParticles', 'MarkHits', 'AddHits'].map(
                (job) => `Gridwork${job}`
            )
        )
    );
    expect(idle).toEqual([]);
    expect(uploads).toBe(0);
});

test('reading back never waits for the GPU on the main thread', async ({ run }) => {
    const order = await run(async (stage) => {
        const { gl } = stage.device;
        const order = [];
        const spy = (api, name, describe) => {
            const original = api[name].bind(api);
            api[name] = (...parameters) => {
                const result = original(...parameters);
                order.push(describe(parameters, result));
                return result;
            };
        };
        const emitter = stage.emitter();
        await stage.fire(emitter, 100, 0.1, 60);
        if (gl) {
            spy(gl, 'readPixels', (parameters) => (typeof parameters[6] === 'number' ? 'copy queued' : 'blocked'));
            spy(gl, 'clientWaitSync', ([, , timeout], status) =>
                timeout > 0 ? 'blocked' : status !== gl.TIMEOUT_EXPIRED && 'GPU done'
            );
            spy(gl, 'getBufferSubData', () => 'data taken');
        }
        const counts = emitter.readCounts().then(({ alive }) => order.push(`${alive} alive`));
        await Promise.resolve().then().then();
        stage.step(1);
        order.push('next frame');
        await counts;
        ['readPixels', 'clientWaitSync', 'getBufferSubData'].forEach((spied) => delete gl?.[spied]);
        return { order: order.filter(Boolean), isWebGPU: !gl };
    });
    expect(order.order).toEqual(
        order.isWebGPU
            ? ['next frame', '100 alive']
            : ['copy queued', 'next frame', 'GPU done', 'data taken', '100 alive']
    );
});

test('disabling and destroying the components gives back their memory, passes and listeners', async ({ run }) => {
    const { before, during, disabled, destroyed } = await run(async (stage) => {
        const { app, device } = stage;
        const camera = stage.camera();
        stage.room(1);
        stage.step(1);
        const measure = () => ({
            bytes: device._vram.tex + device._vram.sb + device._vram.vb + device._vram.ib,
            passes: camera.beforePasses.length,
            drawn: app.scene.layers.getLayerById(stage.pc.LAYERID_WORLD).meshInstances.length,
            listeners: [...app._callbacks.values()].flat().length
        });
        const before = measure();
        const collider = stage.collider();
        const emitter = stage.emitter();
        const use = async () => {
            await stage.fire(emitter, 100, 0.1, 60);
            await stage.namesBelow(collider, [0]);
            await stage.settle(collider);
            stage.step(1);
        };
        await use();
        const during = measure();
        emitter.enabled = collider.enabled = false;
        const disabled = measure();
        emitter.enabled = collider.enabled = true;
        await use();
        emitter.entity.destroy();
        // The collider goes in the middle of a build.
        const { scene } = collider.runtime.current;
        const large = stage.solid(stage.shapes.blob(150));
        stage.step(1);
        large.destroy();
        stage.world.removeComponent('script');
        await scene.whenReady(() => null);
        return { before, during, disabled, destroyed: measure() };
    });
    Object.keys(before).forEach((name) => expect(during[name]).toBeGreaterThan(before[name]));
    expect(disabled).toEqual(before);
    expect(destroyed).toEqual(before);
});
