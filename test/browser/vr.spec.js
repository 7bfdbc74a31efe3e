import { expect, test } from '../support/fixtures.js';

test('in VR the scene steps once a frame, and each eye sees what a camera in its place does', async ({ run }) => {
    const found = await run(async (stage, headsetUrl) => {
        const { Headset } = await import(headsetUrl);
        const { app, pc } = stage;
        const { buildWorkshop, compare } = stage.workshop;
        const shop = buildWorkshop(stage, {
            emitter: {
                coverage: [],
                particleSize: 0.6,
                color: pc.Color.CYAN,
                spreadAngle: 90,
                depthSoftening: 0.3,
                sort: pc.PARTICLESORT_DISTANCE
            },
            analyzer: { showMap: true, showPegs: true, showSection: true },
            volume: { fogDensity: 0.3, stepsPerFrame: 3 }
        });
        const { emitter, analyzer, volume } = shop;
        const rig = stage.entity({ position: [0.3, -1, 1.5], angles: [-10, -10, 5] });
        const camera = stage.camera({ parent: rig }, { farClip: 50 });
        await Promise.all([analyzer.analyze(), volume.converge()]);
        await stage.fire(emitter, 12, 0.1, 30);

        app.timeScale = 0;
        const headset = await Headset.putOn(stage, camera);
        const { pictures, poses } = await headset.look();

        // Now with time running, and light that has to be solved again.
        const runner = stage.emitter({ speed: 1, spreadAngle: 0, gravity: new pc.Vec3(), collide: false, quality: 0 });
        runner.burst(1);
        let elapsed = 0;
        const clock = app.on('update', (seconds) => (elapsed += seconds));
        app.timeScale = 0.1;
        const lamp = shop.root.findByName('Lamp').light;
        let lightSteps = 0;
        const { passes } = await headset.look((frame) => {
            lamp.intensity = 2;
            frame();
            lightSteps = volume.stats.steps;
        });
        app.timeScale = 0;
        const flown = -(await stage.particles(runner))[0].position[2];
        clock.off();
        await headset.takeOff();
        lamp.intensity = 1;
        runner.entity.destroy();
        await volume.converge();

        const plain = poses.map((pose) => headset.pictureFrom(pose));
        const differences = plain.map((picture, eye) => compare(picture, pictures[eye], 4).pixels);
        const without = (script, properties) => {
            const before = headset.pictureFrom(poses[0]);
            Object.assign(script, properties);
            return compare(before, headset.pictureFrom(poses[0]), 4).pixels;
        };
        return {
            plainPasses: stage.passesDuring(() => stage.step(1, 0.01)),
            passes,
            lightSteps,
            flown,
            elapsed,
            differences,
            parallax: compare(...pictures, 4).pixels,
            shown: {
                softEdges: without(emitter, { depthSoftening: 0 }),
                particles: without(emitter, { quality: 0 }),
                overlays: without(analyzer, { showMap: false, showPegs: false, showSection: false }),
                fog: without(volume, { enabled: false })
            },
            passesLeft: camera.beforePasses.map(({ name }) => name)
        };
    }, '/test/support/headset.js');
    const ofParticles = (passes) => passes.filter((name) => /Collide|Sort/.test(name));
    expect(ofParticles(found.plainPasses).length).toBeGreaterThan(1);
    expect(ofParticles(found.passes)).toEqual(ofParticles(found.plainPasses));
    expect(found.lightSteps).toBe(3);
    expect(found.elapsed).toBeGreaterThan(0);
    expect(found.flown).toBeCloseTo(found.elapsed, 5);
    expect(found.differences).toEqual([0, 0]);

    // The pictures could have differed: the eyes do, and each of the four things shows in them.
    for (const pixels of [found.parallax, ...Object.values(found.shown)]) {
        expect(pixels).toBeGreaterThan(500);
    }
    expect(found.passesLeft).toEqual(['Gridwork']);
});
