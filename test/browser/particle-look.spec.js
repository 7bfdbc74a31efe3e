import { expect, test } from '../support/fixtures.js';

/** Matches colours to within a few steps of 255. */
const about = (...values) => values.map((value) => expect.closeTo(value, -0.7));

test('graphs set colour, alpha and size through a life, and follow edits in place', async ({ run }) => {
    const { early, late, edited, plain } = await run(async (stage) => {
        const easel = stage.easel();
        const colorGraph = new stage.pc.CurveSet([
            [0, 1, 1, 0],
            [0, 0, 1, 1],
            [0, 0.5]
        ]);
        colorGraph.type = stage.pc.CURVE_LINEAR;
        const graphs = { colorGraph, alphaGraph: easel.curve(0, 1, 0.5, 1, 1, 0), scaleGraph: easel.curve(0, 0, 1, 2) };
        const emitter = easel.particle({ lifetime: 2, ...graphs });
        const after = (seconds) => {
            emitter.step(seconds);
            return [stage.litArea().pixels, easel.centre];
        };
        const [early, late] = [after(0.5), after(1)];
        emitter.alphaGraph.keys[2][1] = 1;
        const edited = after(0);
        Object.assign(emitter, { colorGraph: null, alphaGraph: null, scaleGraph: null });
        return { early, late, edited, plain: after(0.3) };
    });
    expect(early).toEqual([16 ** 2, about(191, 64, 128)]);
    expect(late).toEqual([48 ** 2, about(32, 96, 64)]);
    expect(edited).toEqual([48 ** 2, about(64, 191, 128)]);
    expect(plain).toEqual([32 ** 2, about(128, 128, 128)]);
});

test('each particle has its own size, angle, and blend of two colour graphs', async ({ run }) => {
    const seen = await run(async (stage) => {
        const easel = stage.easel();
        const solid = (...rgb) => new stage.pc.CurveSet(rgb.map((value) => [0, value]));
        const emitter = easel.emitter({
            particleSize: 0.8,
            sizeVariation: 0.5,
            startAngleSpread: 45,
            colorGraph: solid(1, 0, 0),
            colorGraph2: solid(0, 0, 1)
        });
        return Array.from({ length: 30 }, (_, seed) => {
            emitter.seed = seed;
            emitter.reset();
            emitter.burst(1);
            const { pixels, left, right } = stage.litArea();
            const side = Math.sqrt(pixels);
            return { size: side / 32, slant: (right + 1 - left) / side, color: easel.centre };
        });
    });
    const range = (of) => [Math.min(...seen.map(of)), Math.max(...seen.map(of))];
    expect(range(({ size }) => size)).toEqual([expect.closeTo(0.44, 0.8), expect.closeTo(1.16, 0.8)]);
    expect(range(({ slant }) => slant)).toEqual([expect.closeTo(1.02, 0.7), expect.closeTo(1.4, 0.7)]);
    const linear = (value) => ((value / 255 + 0.055) / 1.055) ** 2.4;
    expect(range(({ color }) => linear(color[0]))).toEqual([expect.closeTo(0, 0.5), expect.closeTo(1, 0.5)]);
    seen.forEach(({ color }) => expect(linear(color[0]) + linear(color[2])).toBeCloseTo(1, 1.5));
});

test('a flipbook plays from the top left, with its start, length, speed, loop and choice', async ({ run }) => {
    const { plays, chosen } = await run(async (stage) => {
        const easel = stage.easel();
        const colorMap = easel.texture(
            3,
            [1, 2, 3, 4, 5, 6].flatMap((tile) => [40 * tile, 0, 0, 255])
        );
        const flipbook = { colorMap, animTilesX: 3, animTilesY: 2, lifetime: 6, alphaGraph: easel.curve(0, 1) };
        const tile = () => Math.round(easel.centre[0] / 40) - 1;
        const plays = [
            {},
            { animStartFrame: 1, animNumFrames: 4, animSpeed: 1.5 },
            { animNumFrames: 3, animSpeed: 2, animLoop: false },
            { animNumAnimations: 3, animIndex: 2 }
        ].map((properties) => {
            const emitter = easel.particle({ ...flipbook, ...properties });
            const tiles = [0.5, 1, 1, 1, 1, 1].map((seconds) => emitter.step(seconds) ?? tile());
            emitter.entity.destroy();
            return tiles;
        });
        const emitter = easel.emitter({ ...flipbook, animNumAnimations: 3, randomizeAnimIndex: true });
        const chosen = Array.from({ length: 20 }, (_, seed) => {
            emitter.seed = seed;
            emitter.reset();
            return emitter.burst(1) ?? tile();
        });
        return { plays, chosen };
    });
    expect(plays).toEqual([
        [0, 1, 2, 3, 4, 5],
        [1, 2, 3, 4, 1, 2],
        [0, 1, 2, 2, 2, 2],
        [4, 4, 4, 5, 5, 5]
    ]);
    expect(new Set(chosen)).toEqual(new Set([0, 2, 4]));
});

test('the built-in pictures are round, and a particle smaller than a pixel keeps its light', async ({ run }) => {
    const { pictures, light } = await run(async (stage) => {
        const easel = stage.easel();
        const emitter = easel.particle({ colorMap: null, particleSize: 2 });
        const pictures = ['droplet', 'glow', 'cloud'].map((sprite) => {
            emitter.sprite = sprite;
            const at = easel.picture();
            return {
                middle: at(0, 0)[0],
                off: [at(0.75, 0.75), at(-0.75, 0.75), at(0.75, -0.75)].flat(),
                all: at(0.5, 0)[0]
            };
        });
        Object.assign(emitter, { sprite: 'droplet', particleSize: 0.6 / 32 });
        const light = [0, 0.2, 0.4, 0.6, 0.8].map((share) => {
            easel.camera.entity.setPosition(share / 32, 0.5 / 32, 5);
            return stage.capture().data.reduce((sum, value, i) => sum + (i % 4 === 0 ? value : 0), 0);
        });
        return { pictures, light };
    });
    for (const { middle, off } of pictures) {
        expect(middle).toBeGreaterThan(80);
        expect(off).toEqual(Array(9).fill(0));
    }
    expect(new Set(pictures.map(({ all }) => all)).size).toBe(3);
    expect(Math.min(...light)).toBeGreaterThan(0.5 * Math.max(...light));
    expect(Math.max(...light)).toBeLessThan(255 * Math.PI * 0.3 ** 2);
});

test('a particle spins anticlockwise, and keeps its angle and heading for 1,000 frames at rest', async ({ run }) => {
    const { turned, landed, rested, resting } = await run(async (stage) => {
        const easel = stage.easel();
        const colorMap = easel.texture(1, [255, 0, 0, 255, 0, 0, 255, 255]);
        const spinning = easel.particle({ colorMap, startAngle: 30, spin: 120 });
        spinning.step(0.5);
        const at = easel.picture();
        const turned = [at(-0.3, 0), at(0.3, 0)];
        spinning.entity.destroy();

        stage.solid(stage.shapes.floor(5));
        await stage.settle(stage.collider());
        const emitter = easel.particle(
            { colorMap, spin: 100, alignToMotion: true, speed: 2, onHit: 'stick' },
            { position: [-0.5, 0.51, 0], forward: [1, -1, 0] }
        );
        emitter.step(10.8 / 30);
        const frame = () => [...stage.capture().data];
        const before = frame();
        emitter.step(0.01);
        const landed = frame();
        easel.camera.enabled = false;
        stage.step(1000);
        easel.camera.enabled = true;
        const changed = (a, b) => a.filter((value, i) => value !== b[i]).length;
        return {
            turned,
            landed: changed(before, landed),
            rested: changed(landed, frame()),
            resting: await emitter.readCounts()
        };
    });
    expect(turned).toEqual([
        [255, 0, 0],
        [0, 0, 255]
    ]);
    expect(resting.stuck).toBe(1);
    expect(landed).toBeLessThan(100);
    expect(rested).toBe(0);
});

test('stretch draws a particle out behind itself, never past its birthplace', async ({ run }) => {
    const { young, old, head } = await run(async (stage) => {
        const easel = stage.easel();
        const colorMap = easel.texture(1, [255, 0, 0, 255, 0, 0, 255, 255]);
        const emitter = easel.particle(
            { colorMap, speed: 2, stretch: 0.25, particleSize: 0.25 },
            { position: [-0.5, 0, 0], forward: [1, 0, 0] }
        );
        emitter.step(0.125);
        const young = stage.litArea();
        emitter.step(0.375);
        return { young, old: stage.litArea(), head: easel.picture()(0.5, 0) };
    });
    expect(young).toMatchObject({ left: 12, right: 27, top: 28, bottom: 35 });
    expect(old).toMatchObject({ left: 28, right: 51, top: 28, bottom: 35 });
    expect(head).toEqual([255, 0, 0]);
});

test('a trail follows the true path round a bounce, from the birthplace or for its length @conformance', async ({
    run
}) => {
    const runs = await run(async (stage) => {
        const easel = stage.easel();
        stage.solid(stage.shapes.floor(5), { position: [0, -0.5, 0] });
        await stage.settle(stage.collider());
        const emitter = easel.emitter(
            {
                speed: Math.SQRT2,
                bounce: 1,
                friction: 0,
                particleSize: 0.12,
                trailLength: 1.2,
                trailSegments: 24,
                numParticles: 3
            },
            { position: [-0.8, 0.3, 0], forward: [1, -1, 0] }
        );
        const lit = (at, points) => points.map(([x, y]) => at(x, y)[0] > 0);
        // The ring has wrapped, and each slot has held another particle's history.
        emitter.entity.translate(0, 9, 0);
        emitter.burst(3);
        emitter.step(0.33);
        emitter.entity.translate(0, -9, 0);
        emitter.burst(1);
        emitter.step(0.5);
        const young = lit(easel.picture(), [
            [-0.9, 0.4],
            [-0.75, 0.25],
            [-0.5, 0],
            [-0.15, -0.35]
        ]);
        emitter.step(1.1);
        const at = easel.picture();
        return [
            young,
            lit(at, [
                [-0.5, 0],
                [-0.3, -0.2],
                [0, -0.47],
                [0.4, -0.1],
                [0.2, 0.05]
            ]),
            [at(-0.2, -0.3)[0], at(0.4, -0.1)[0]]
        ];
    });
    expect(runs[0]).toEqual([false, true, true, false]);
    expect(runs[1]).toEqual([false, true, true, true, false]);
    runs[2].forEach((value, i) => expect(Math.abs(value - (255 * [0.2, 0.8][i]) / 1.2)).toBeLessThan(8));
});

test('mesh particles are solid, scaled and pointed, from a Mesh or a render asset', async ({ run, messages }) => {
    const { box, pointed, order, tumbled, empty, intact } = await run(async (stage) => {
        const { pc } = stage;
        const easel = stage.easel();
        const halfExtents = new pc.Vec3(0.25, 0.5, 1);
        const mesh = pc.Mesh.fromGeometry(stage.device, new pc.BoxGeometry({ halfExtents }));
        const emitter = easel.particle({ renderAsset: mesh, particleSize: 0.5, speed: 1 }, { forward: [1, 0, 0] });
        const box = stage.litArea();
        emitter.renderAsset = Object.assign(new pc.Asset('Box', 'render'), {
            resource: { meshes: [mesh] },
            loaded: true
        });
        emitter.alignToMotion = true;
        const pointed = stage.litArea();
        Object.assign(emitter, { alignToMotion: false, spin: 90 });
        emitter.step(0.5);
        const tumbled = stage.litArea().pixels;
        Object.assign(emitter, { spin: 0, renderAsset: new pc.Mesh(stage.device) });
        const empty = stage.litArea().pixels;
        emitter.entity.destroy();

        // The younger is drawn last, but is further away.
        const colorGraph = new pc.CurveSet([
            [0, 0, 1, 1],
            [0, 1, 1, 0],
            [0, 0]
        ]);
        const pair = easel.particle({ renderAsset: mesh, particleSize: 0.5, colorGraph, lifetime: 1 });
        pair.step(0.75);
        pair.entity.setPosition(0, 0, -2);
        pair.burst(1);
        return { box, pointed, tumbled, empty, order: easel.centre, intact: Boolean(mesh.vertexBuffer) };
    });
    expect(box).toEqual({ pixels: 128, left: 28, right: 35, top: 24, bottom: 39 });
    expect(pointed).toEqual({ pixels: 512, left: 16, right: 47, top: 24, bottom: 39 });
    expect(tumbled).toBeGreaterThan(160);
    expect(empty).toBe(256);
    expect(order[0]).toBeGreaterThan(order[1]);
    expect(intact).toBe(true);
    expect(messages.take()).toEqual([expect.stringMatching(/^warning: .*renderAsset has 0 triangles/)]);
});

test('a flat mesh is seen and lit from both sides, also from a mirrored emitter', async ({ run }) => {
    const sides = await run(async (stage) => {
        const { pc } = stage;
        const easel = stage.easel();
        const renderAsset = pc.Mesh.fromGeometry(stage.device, new pc.PlaneGeometry());
        easel.particle({ renderAsset, lighting: true }, { scale: [-1, 1, 1] });
        stage.entity().addComponent('light');
        return [1, -1].map((side) => {
            easel.camera.entity.setPosition(0, 5 * side, 0);
            easel.camera.entity.setEulerAngles(-90 * side, 0, 0);
            stage.app.scene.ambientLight.set(0, 0, 1);
            return easel.centre;
        });
    });
    expect(sides).toEqual([about(255, 255, 255), about(0, 0, 255)]);
});

test('bad attributes of the look get one warning each, and something is still drawn', async ({ run, messages }) => {
    const bad = {
        sprite: 'star',
        renderAsset: 'box',
        alphaGraph: [0, 1],
        colorGraph: 7,
        blendType: 'add',
        sort: 9,
        layers: 'UI',
        quality: NaN,
        preset: 'lava',
        emitterShape: 0
    };
    const pixels = await run(async (stage, bad) => {
        stage.easel().particle(bad);
        stage.step(3, 0);
        return stage.litArea().pixels;
    }, bad);
    expect(pixels).toBe(1024);
    const subjects = messages
        .take()
        .map((message) => /^warning: GpuParticleEmitter on "Emitter": (\S+)/.exec(message)[1]);
    expect(subjects.sort()).toEqual(Object.keys(bad).sort());
});
