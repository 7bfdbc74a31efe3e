import { expect, test } from '../support/light-fixtures.js';

test('input past each limit is refused with one message, before memory is taken', async ({ run, messages }) => {
    const found = await run(async (stage, light) => {
        const { pc, device, workshop } = stage;
        const used = () => device._vram.tex + device._vram.sb;
        const floor = stage.solid(stage.shapes.floor(1), { name: 'Floor' });
        // Only the count that a mesh or an instanced draw claims is read, so none need have the data.
        const claiming = (name, triangles) => {
            const entity = stage.solid(stage.shapes.floor(1), { name, parent: floor });
            entity.render.meshInstances[0].mesh.primitive[0].count = 3 * triangles;
            return entity;
        };
        const collider = stage.collider(floor);
        await stage.settle(collider);
        await stage.namesBelow(collider, [0]);
        const before = used();

        const huge = claiming('Huge', 5_000_001);
        const crowd = claiming('Crowd', 2);
        const matrices = new pc.VertexBuffer(device, pc.VertexFormat.getDefaultInstancingFormat(device), 1);
        crowd.render.meshInstances[0].setInstancing(matrices);
        crowd.render.meshInstances[0].instancingCount = 100_000;
        const results = { below: await stage.namesBelow(collider, [0]) };
        results.segments = await workshop.outcome(collider.traceSegments({ length: 6 * 16_000_001 }));
        results.particles = await workshop.outcome(stage.emitter({ numParticles: 8_000_001 }).readCounts());
        const analyzer = stage.script(
            stage.solid('box', { name: 'Part', parent: stage.app.root }),
            stage.gridwork.DockingAnalyzer,
            { target: huge }
        );
        results.target = await workshop.outcome(analyzer.analyze());
        results.grew = used() - before;

        const volume = light.addVolume(stage, { size: [1, 1, 1], resolution: 129, memoryBudget: 1 });
        await light.sample(volume, []);
        results.points = await workshop.outcome(
            volume.sampleIrradiance({ length: 12_000_003 }, { length: 12_000_003 })
        );
        matrices.destroy();
        return { ...results, lattice: volume.stats.memoryBytes };
    });
    expect(found).toEqual({
        below: ['Floor'],
        segments: expect.stringMatching(/up to 16000000 segments/),
        particles: expect.stringMatching(/numParticles is 8000001.*from 1 to 8000000/),
        target: expect.stringMatching(/"Huge" has 5000001 triangles, over the limit of 4000000/),
        points: expect.stringMatching(/up to 4000000 points/),
        grew: expect.any(Number),
        lattice: expect.any(Number)
    });
    expect(found.grew).toBeLessThan(100_000);
    expect(found.lattice).toBeLessThan(3e6);
    const tooMany = 'over 100000 meshes and instances, so "Crowd"';
    const tooLarge = '"Huge" has 5000001 triangles';
    expect(messages.take().sort()).toEqual(
        [
            `^error: DockingAnalyzer.*${tooLarge}`,
            '^error: GpuParticleEmitter.*numParticles',
            `^warning: GridCollider.*${tooLarge}`,
            `^warning: GridCollider.*${tooMany}`,
            '^warning: LbmLightVolume.*resolution is 129',
            `^warning: LbmLightVolume.*${tooLarge}`,
            `^warning: LbmLightVolume.*${tooMany}`
        ].map((pattern) => expect.stringMatching(pattern))
    );
});

test('meshes past what the device holds in all are refused before they are read', async ({ run, messages }) => {
    const names = await run(async (stage) => {
        const { device, shapes } = stage;
        const { maxTextureSize } = device;
        stage.solid(shapes.blob(16), { name: 'First' });
        const collider = stage.collider(stage.world.children[0]);
        await collider.whenReady();
        // One row of texels holds 1,365 triangles.
        device.maxTextureSize = 1;
        const second = stage.solid(shapes.blob(16), { name: 'Second', parent: collider.entity, position: [5, 0, 0] });
        second.render.meshInstances[0].mesh.vertexBuffer.lock = () => console.error('It was read.');
        await collider.whenReady().finally(() => (device.maxTextureSize = maxTextureSize));
        return stage.namesBelow(collider, [0.5, 5.5]);
    });
    expect(names).toEqual(['First', null]);
    expect(messages.take()).toEqual([
        expect.stringMatching(/"Second" is skipped, because the scene's triangles exceed/)
    ]);
});

test('a draw of too many triangles is cut short, with one warning', async ({ run, messages }) => {
    const drawn = await run(async (stage) => {
        const renderAsset = stage.mesh(stage.shapes.blob(50));
        const emitter = stage.emitter({ renderAsset, collide: false });
        const camera = stage.camera({ position: [0, 0, 3] });
        const { device } = stage;
        let triangles = 0;
        emitter.burst(8000);
        await emitter.readCounts();
        device.draw = ({ count }, _, instances) => {
            triangles = Math.max(triangles, (count / 3) * (instances ?? 1));
            device.clearVertexBuffer();
        };
        stage.step(1);
        delete device.draw;
        camera.entity.destroy();
        return triangles;
    });
    expect(drawn).toBe(32_000_000);
    expect(messages.take()).toEqual([expect.stringMatching(/renderAsset makes over 32000000 triangles, so only 3200/)]);
});

test('long work is cut into short jobs that are submitted apart, and no element is lost between them @full', async ({
    run
}) => {
    test.setTimeout(400_000);
    const { particles, lattice, onFloor } = await run(async (stage, light) => {
        const { device } = stage;
        // The most elements that a kernel ran on between two submissions, and in all.
        const measure = async (pattern, action) => {
            const found = { largest: 0, total: 0 };
            let [pending, running] = [0, ''];
            const add = (elements) => {
                pending += pattern.test(running) ? elements : 0;
                found.total += pattern.test(running) ? elements : 0;
                found.largest = Math.max(found.largest, pending);
            };
            const hooks = [
                [device, 'submit', () => (pending = 0)],
                [
                    device,
                    device.isWebGPU ? 'startComputePass' : 'startRenderPass',
                    (pass) => (running = pass.name ?? pass)
                ],
                device.isWebGPU
                    ? [GPUComputePassEncoder.prototype, 'dispatchWorkgroups', (groups) => add(128 * groups)]
                    : [
                          device.gl,
                          'drawArrays',
                          (mode) => add(mode === device.gl.TRIANGLES && device.sw > 512 ? device.sw * device.sh : 0)
                      ]
            ].map(([owner, name, hook]) => {
                const original = owner[name];
                owner[name] = function (...values) {
                    hook(...values);
                    return original.apply(this, values);
                };
                return () => (owner[name] = original);
            });
            await action().finally(() => hooks.forEach((undo) => undo()));
            return found;
        };

        await stage.settle(stage.collider(stage.solid(stage.shapes.floor(100))));
        const emitter = stage.emitter(
            { numParticles: 1.2e6, speed: 100, onHit: 'stick' },
            { position: [0, 1, 0], forward: [0, -1, 0] }
        );
        // The ring wraps.
        emitter.burst(300_000);
        emitter.burst(1.2e6);
        await emitter.readCounts();
        const results = { particles: await measure(/(?:Sweep|Collide)Particles/, async () => stage.step()) };
        results.onFloor = await stage.tally(emitter, (x, y) => Math.abs(y) < 1e-3);
        emitter.entity.destroy();
        const volume = light.addVolume(stage, { size: [4, 4, 4], resolution: 48 });
        return { ...results, lattice: await measure(/Light-links/, () => light.sample(volume, [])) };
    });
    expect(onFloor).toEqual({ count: 1.2e6, passed: 1.2e6 });
    expect(particles.total).toBeGreaterThanOrEqual(1.2e6);
    expect(particles.largest).toBeLessThanOrEqual(2 ** 20);
    expect(lattice.total).toBeGreaterThanOrEqual(48 ** 3);
    expect(lattice.largest).toBeLessThanOrEqual(2 ** 15);
});
