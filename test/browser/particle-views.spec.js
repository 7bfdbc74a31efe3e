import { expect, test } from '../support/fixtures.js';

/** Matches colours to within a few steps of 255. */
const about = (...values) => values.map((value) => expect.closeTo(value, -0.7));

test('the sort is exact and stable at odd counts, at edges of workgroups and rows, and with the dead @conformance', async ({
    run
}) => {
    const counts = [1, 2, 3, 4, 5, 7, 127, 511, 512, 513, 1025, 16383, 16384, 16385, 40001];
    const results = await run(async (stage, counts) => {
        const { pc } = stage;
        const easel = stage.easel({ orthoHeight: 100 });
        const emitter = easel.emitter({
            numParticles: 40001,
            sort: pc.PARTICLESORT_DISTANCE,
            emitterShape: 'box',
            emitterExtents: new pc.Vec3(4, 4, 20),
            particleSize: 0.01
        });
        const check = async () => {
            stage.step(1, 0);
            const { count, positions } = await emitter.readParticles();
            const { sorter, sorted, count: drawn } = emitter.runtime.current.system.renderer.order;
            const array = sorter.arrays.find(({ resources }) => resources[1] === sorted);
            const ranks = [...(await array.read(1, 0, Math.ceil(drawn / 4))).subarray(0, count)];
            // Ranks count the dead too, whereas positions are of the living alone.
            const living = new Map(ranks.toSorted((a, b) => a - b).map((rank, i) => [rank, positions[3 * i + 2]]));
            const depths = ranks.map((rank) => living.get(rank));
            const tie = (i) => depths[i - 1] === depths[i];
            const wrong = depths.filter(
                (z, i) => i > 0 && (tie(i) ? ranks[i - 1] > ranks[i] : depths[i - 1] > z + 2e-6)
            );
            return [count, living.size, wrong.length, drawn - count];
        };
        const results = [];
        for (const count of counts) {
            emitter.reset();
            emitter.burst(count);
            results.push(await check());
        }
        // The ring wraps, a third share one depth, and some die.
        Object.assign(emitter, { emitterShape: 'point', lifetime: 1, lifetimeVariation: 0.9 });
        emitter.burst(13000);
        emitter.step(0.5);
        return [...results, await check()];
    }, counts);
    const [alive, ...last] = results.pop();
    expect(results).toEqual(counts.map((count) => [count, count, 0, 0]));
    expect(alive).toBeLessThan(33000);
    expect(last).toEqual([alive, 0, 40001 - alive]);
});

test('two cameras that face each other both see alpha blended in their own order', async ({ run }) => {
    const seen = await run(async (stage) => {
        const { pc } = stage;
        stage.camera({}, { layers: [pc.LAYERID_UI], priority: -1 });
        const easel = stage.easel({ rect: new pc.Vec4(0, 0, 0.5, 1) });
        stage.camera(
            { position: [0, 0, -5], angles: [0, 180, 0] },
            {
                rect: new pc.Vec4(0.5, 0, 0.5, 1),
                toneMapping: pc.TONEMAP_NONE,
                priority: 1,
                clearColorBuffer: false,
                clearDepthBuffer: false
            }
        );
        // The oldest is red, then green, and the youngest blue. Green is in front for the first camera, and red behind.
        const colorGraph = new pc.CurveSet([
            [0, 0, 0.4, 1],
            [0, 0, 0.15, 1, 0.4, 0],
            [0, 1, 0.15, 0]
        ]);
        colorGraph.type = pc.CURVE_STEP;
        const emitter = easel.emitter({ colorGraph, lifetime: 4, opacity: 0.5 });
        for (const z of [-1, 1, 0]) {
            emitter.entity.setPosition(0, 0, z);
            emitter.burst(1);
            emitter.step(z === 0 ? 0 : 1);
        }
        return ['DISTANCE', 'NONE', 'NEWER_FIRST'].map((mode) => {
            emitter.sort = pc[`PARTICLESORT_${mode}`];
            const at = easel.picture();
            return [at(-0.5, 0), at(0.5, 0)];
        });
    });
    expect(seen).toEqual([
        [about(32, 128, 64), about(128, 32, 64)],
        [about(32, 64, 128), about(32, 64, 128)],
        [about(128, 64, 32), about(128, 64, 32)]
    ]);
});

test('particles are drawn in the layers that are named, for the cameras that see them', async ({ run, messages }) => {
    const lit = await run(async (stage) => {
        const { pc, app } = stage;
        const easel = stage.easel();
        const effects = new pc.Layer({ name: 'Effects' });
        app.scene.layers.push(effects);
        const emitter = easel.particle({ opacity: 0.5 });
        const seen = (layers, cameraLayers) => {
            emitter.layers = layers;
            easel.camera.layers = cameraLayers;
            return easel.centre[0];
        };
        const [world, both] = [[pc.LAYERID_WORLD], [pc.LAYERID_WORLD, effects.id]];
        const lit = [
            seen([], world),
            seen(['Effects'], world),
            seen(['Effects'], both),
            seen(['World', effects.id], both),
            seen(['Typo'], both)
        ];
        emitter.layers = ['Effects'];
        stage.step(1);
        emitter.entity.destroy();
        return [...lit, effects.meshInstances.length];
    });
    expect(lit).toEqual(about(128, 0, 128, 191, 0, 0));
    expect(messages.take()).toEqual([expect.stringMatching(/^warning: .*layers names "Typo"/)]);
});

test('quality draws a steady share of the particles, and changes no particle', async ({ run }) => {
    const { counts, flickers, same } = await run(async (stage) => {
        const easel = stage.easel();
        // A row of 32 squares, each of two pixels, that moves by one square a frame.
        const row = {
            particlesPerSecond: 60,
            speed: 3.75,
            lifetime: 31.5 / 60,
            particleSize: 1 / 16,
            numParticles: 41
        };
        const emitter = easel.emitter(
            { ...row, alphaGraph: easel.curve(0, 1) },
            { position: [-31 / 32, 0, 0], forward: [1, 0, 0] }
        );
        const squares = () =>
            ((at) => Array.from({ length: 32 }, (_, i) => Number(at((i - 15.5) / 16, 0)[0] > 0)))(easel.picture());
        const [counts, runs] = [[], []];
        let flickers = 0;
        for (const [quality, sort] of [
            [1, 0],
            [0.5, 0],
            [0.25, 1],
            [0.375, 2],
            [0, 0]
        ]) {
            Object.assign(emitter, { quality, sort });
            runs.push(JSON.stringify(await stage.fire(emitter, 0, 0.75, 60)));
            counts.push(squares().filter(Boolean).length);
            for (let i = 0; i < 4; i++) {
                const before = squares();
                stage.step(1);
                flickers += Number(squares().slice(1).join() !== before.slice(0, -1).join());
            }
        }
        return { counts, flickers, same: new Set(runs).size === 1 };
    });
    expect({ counts, flickers, same }).toEqual({ counts: [32, 16, 8, 12, 0], flickers: 0, same: true });
});

test('what is out of sight is not drawn, and culling changes no particle', async ({ run }) => {
    const { calls, box, extremes, same } = await run(async (stage) => {
        const easel = stage.easel();
        stage.solid(stage.shapes.floor(500), { position: [0, -0.5, 0] });
        await stage.settle(stage.collider());
        const properties = { speed: 2, spreadAngle: 360, gravity: new stage.pc.Vec3(0, -9.81, 0), particleSize: 0.1 };
        const emitter = easel.emitter(properties, { position: [12, 0, 0] });
        const unseen = await stage.fire(emitter, 700, 0.2, 10);
        const calls = [easel.drawCalls()];

        // The forecast grows until it comes into view, and a measurement shrinks it again.
        emitter.step(3);
        calls.push(easel.drawCalls());
        const box = await emitter.readBounds();
        const { positions } = await emitter.readParticles();
        const axes = [0, 1, 2].map((axis) => positions.filter((_, i) => i % 3 === axis));
        calls.push(easel.drawCalls());

        easel.camera.entity.setPosition(12, 0, 5);
        const seen = await stage.fire(emitter, 700, 0.2, 10);
        return {
            calls: [...calls, easel.drawCalls()],
            box: [...box.getMin().toArray(), ...box.getMax().toArray()],
            extremes: [...axes.map((values) => Math.min(...values)), ...axes.map((values) => Math.max(...values))],
            same: JSON.stringify(seen) === JSON.stringify(unseen)
        };
    });
    expect(calls).toEqual([0, 1, 0, 1]);
    expect(box).toEqual(extremes.map((value) => expect.closeTo(value, 5)));
    expect(same).toBe(true);
});

test('nothing in sight is ever culled, whatever brings it there', async ({ run }) => {
    const results = await run(async (stage) => {
        const { pc } = stage;
        const easel = stage.easel();
        const bat = stage.solid('box', { position: [-7, 0, 0] });
        bat.render.layers = [];
        await stage.settle(stage.collider());
        const model = stage.solid('box');
        model.render.layers = [];
        const cases = {
            speed: { speed: 30 },
            gravity: { gravity: new pc.Vec3(60, 0, 0) },
            wind: { wind: new pc.Vec3(30, 0, 0), drag: 5 },
            attractor: { forceFields: [{ entity: stage.entity(), pull: 60 }] },
            size: { particleSize: 3, scaleGraph: easel.curve(0, 4) },
            shape: { emitterShape: 'ring', emitterRadius: 6, speed: 0 },
            mesh: { emitterShape: 'mesh', emitterMesh: model },
            bat: { bounce: 1 }
        };
        const results = {};
        for (const [name, properties] of Object.entries(cases)) {
            const emitter = easel.emitter(
                { particleSize: 0.5, ...properties },
                { position: [-6, 0, 0], forward: name === 'shape' ? [0, 0, -1] : [1, 0, 0] }
            );
            await stage.fire(emitter, 50, 0, 30);
            let [shown, missed] = [0, 0];
            for (let frame = 0; frame < 15; frame++) {
                bat.setPosition(name === 'bat' && frame > 8 ? -5.5 : -7, 0, 0);
                easel.camera.frustumCulling = true;
                const { pixels } = stage.litArea(1 / 30);
                easel.camera.frustumCulling = false;
                missed += Number(stage.litArea().pixels !== pixels);
                shown += Number(pixels > 0);
                await emitter.readCounts();
            }
            results[name] = { shown: shown > 0, missed };
            emitter.entity.destroy();
        }
        return results;
    });
    for (const [name, result] of Object.entries(results)) {
        expect(result, name).toEqual({ shown: true, missed: 0 });
    }
});

test('a feature that is off runs no pass and holds no memory', async ({ run }) => {
    const [plain, busy, again] = await run(async (stage) => {
        const easel = stage.easel();
        const emitter = easel.particle({ particlesPerSecond: 600, particleSize: 0.1 });
        const on = { sort: 1, trailLength: 0.1, spin: 90, turbulence: 1, quality: 0.5 };
        const off = Object.fromEntries(Object.keys(on).map((name) => [name, emitter[name]]));
        return [off, on, off].map((properties) => {
            Object.assign(emitter, properties);
            stage.step(3);
            const { tex, sb, vb } = stage.device._vram;
            return { passes: [...new Set(stage.passesDuring(() => stage.step(1)))], bytes: tex + sb + vb };
        });
    });
    expect(plain.passes).toEqual(['GridworkEmitParticles', 'GridworkFlyParticles']);
    expect(busy.passes).toHaveLength(5);
    expect(busy.bytes).toBeGreaterThan(plain.bytes);
    expect(again).toEqual(plain);
});
