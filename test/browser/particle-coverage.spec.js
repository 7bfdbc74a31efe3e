import { expect, test } from '../support/fixtures.js';

/** In the page: a white unit box that is lit evenly, and a gun that rains red on a square, from z = 2. */
const BOOTH = `
    const { pc } = stage;
    const easel = stage.easel();
    stage.app.scene.ambientLight.set(1, 1, 1);
    const material = new pc.StandardMaterial();
    const panel = (options) => {
        const entity = stage.solid('box', options);
        entity.render.material = material;
        return entity;
    };
    const gun = (coverage, width, height, properties) => {
        const spray = { speed: 30, onHit: 'kill', color: pc.Color.RED, emitterShape: 'box', quality: 0 };
        const spot = { coverage, coverageSize: 0.08, emitterExtents: new pc.Vec3(width, height, 0) };
        return easel.emitter({ ...spray, ...spot, ...properties }, { position: [0, 0, 2] });
    };
    const fire = async (emitter, count) => {
        await emitter.readCounts();
        emitter.burst(count);
        stage.step(3, 1 / 30);
    };
    const shares = async (emitter) => [...(await emitter.readCoverage()).values()];
    return { easel, material, panel, gun, fire, shares };`;

const [RED, WHITE] = [
    [255, 0, 0],
    [255, 255, 255]
];
const share = (value) => expect.closeTo(value, 1.7);

test('hits coat just the side and the area that they strike, without UVs, until it is cleared @conformance', async ({
    run
}) => {
    const result = await run(async (stage, booth) => {
        const { easel, gun, fire, shares } = new Function('stage', booth)(stage);
        // Two squares, 2 mm apart and back to back, with neither UVs nor true normals.
        const face = (z, s) => [-s, -1, z, s, -1, z, s, 1, z, -s, -1, z, s, 1, z, -s, 1, z];
        const panel = stage.solid([...face(0.001, 1), ...face(-0.001, -1)], { scale: [0.8, 0.5, 1] });
        stage.collider();
        const emitter = gun([panel], 0.8, 2);
        const bare = await shares(emitter);
        emitter.entity.setPosition(0.5, 0, 2);
        emitter.coverageOpacity = 0.2;
        await fire(emitter, 6000);
        const look = () => ((at) => [at(0.5, 0), at(-0.5, 0)].map(([, green]) => green))(easel.picture());
        const coated = { shares: await shares(emitter), front: look() };
        panel.setEulerAngles(0, 180, 0);
        const back = look();
        panel.setEulerAngles(0, 0, 180);
        emitter.reset();
        emitter.enabled = false;
        const turned = look();
        emitter.enabled = true;
        const kept = await shares(emitter);
        emitter.clearCoverage();
        return { bare, coated, back, turned, kept, cleared: await shares(emitter), washed: look() };
    }, BOOTH);
    const painted = expect.closeTo(0, -2.3);
    expect(result).toEqual({
        bare: [0],
        coated: { shares: [share(0.7 / 1.6 / 2)], front: [painted, 255] },
        back: [255, 255],
        turned: [255, painted],
        kept: result.coated.shares,
        cleared: [0],
        washed: [255, 255]
    });
});

test('a coat is as thick as its hits make it, however faint each is and however many come at once', async ({ run }) => {
    const opacities = await run(async (stage, booth) => {
        const { easel, panel, gun, fire } = new Function('stage', booth)(stage);
        const wall = panel({ scale: [2, 2, 0.1] });
        stage.collider();
        const opacities = [];
        for (const hits of [1000, 8000, 100000]) {
            // A spot holds half of what a disc of its width and peak would.
            const coverageOpacity = 0.4 / (hits * 0.5 * Math.PI * 0.04 ** 2);
            const emitter = gun([wall], 1, 1, { numParticles: hits, coverageOpacity });
            await fire(emitter, hits);
            const at = easel.picture();
            const greens = Array.from(
                { length: 576 },
                (_, i) => at(((i % 24) - 11.5) / 32, (Math.floor(i / 24) - 11.5) / 32)[1]
            );
            opacities.push(1 - greens.reduce((sum, green) => sum + ((green / 255 + 0.055) / 1.055) ** 2.4, 0) / 576);
            emitter.entity.destroy();
        }
        return opacities;
    }, BOOTH);
    // Blending between slices of the lattice takes up to an eighth off a spot's peak.
    opacities.forEach((opacity) => expect(opacity / 0.4).toBeGreaterThan(0.75));
    opacities.forEach((opacity) => expect(opacity / 0.4).toBeLessThan(1.05));
});

test('batched meshes are coated, and other users of the material are not', async ({ run }) => {
    const { during, after } = await run(async (stage, booth) => {
        const { easel, material, panel, gun, fire, shares } = new Function('stage', booth)(stage);
        const group = stage.app.batcher.addGroup('Panels', false, 100);
        const panels = [-0.6, 0, 0.6].map((x) => panel({ position: [x, 0.4, 0], scale: [0.5, 0.5, 0.5] }));
        panels.forEach(({ render }) => (render.batchGroupId = group.id));
        panel({ position: [0, -0.4, 0], scale: [0.5, 0.5, 0.5] });
        stage.collider();
        stage.step(1);
        const emitter = gun([panels[1]], 2, 1.6, { coverageOpacity: 1 });
        await fire(emitter, 8000);
        const state = () => ({
            colors: ((at) => [at(-0.6, 0.4), at(0, 0.4), at(0.6, 0.4), at(0, -0.4)])(easel.picture()),
            batched: panels.map(({ render }) => render.batchGroupId === group.id),
            same: panels[1].render.meshInstances[0].material === material
        });
        const during = { ...state(), share: (await shares(emitter))[0] };
        emitter.coverage = [];
        stage.step(2);
        return { during, after: { ...state(), patched: material.getDefine('GRIDWORK_COAT') } };
    }, BOOTH);
    expect(during).toMatchObject({ colors: [WHITE, RED, WHITE, WHITE], batched: [true, false, true], same: true });
    // One face of six, and what creeps round its edges.
    expect(during.share).toBeGreaterThan(1 / 6 - 0.005);
    expect(during.share).toBeLessThan(1 / 6 + 0.03);
    expect(after).toEqual({ colors: Array(4).fill(WHITE), batched: [true, true, true], same: true, patched: false });
});

test('shares go by area, over parts that are added, hidden, mirrored or shared between emitters', async ({ run }) => {
    const log = await run(async (stage, booth) => {
        const { gun, fire, shares } = new Function('stage', booth)(stage);
        const model = stage.entity();
        const sheet = (x, scale) =>
            stage.solid('plane', { parent: model, position: [x, 0, 0], angles: [90, 0, 0], scale });
        const small = sheet(0, [-1, 1, 1]);
        stage.collider();
        const [first, second] = [gun([model, small], 1.2, 1.2), gun([model], 3.2, 1.2)];
        await fire(first, 8000);
        const log = [await shares(first)];
        const large = sheet(3, [3, 1, 1]);
        log.push(await shares(first));
        small.enabled = false;
        second.entity.setPosition(3, 0, 2);
        second.coverageOpacity = 1;
        await fire(second, 8000);
        first.entity.destroy();
        log.push(await shares(second));
        large.destroy();
        second.clearCoverage();
        return [...log, await shares(second)];
    }, BOOTH);
    expect(log).toEqual([[share(1), share(1)], [share(0.25), share(1)], [share(1)], [0]]);
});

test('a spot lands where a moving mesh was struck, in any substep', async ({ run }) => {
    const marks = await run(async (stage, booth) => {
        const { easel, panel, gun } = new Function('stage', booth)(stage);
        const door = panel({ scale: [2, 2, 0.1] });
        stage.collider();
        const emitter = gun([door], 0, 0, { speed: 39, coverageOpacity: 1, coverageSize: 0.2 });
        await emitter.readCounts();
        stage.step(1);
        // It strikes halfway through a frame of three steps, in which the door slides by 0.9.
        emitter.burst(5);
        door.setPosition(0.9, 0, 0);
        stage.step(1, 0.1);
        door.setPosition(0, 0, 0);
        const at = easel.picture();
        return [-0.9, -0.65, -0.45, -0.25, 0].map((x) => at(x, 0));
    }, BOOTH);
    expect(marks).toEqual([WHITE, WHITE, RED, WHITE, WHITE]);
});

test('a huge mesh gets coarser cells, a morphed one a warning, and all memory comes back', async ({
    run,
    messages
}) => {
    const { colors, memory } = await run(async (stage, booth) => {
        const { easel, panel, gun, fire } = new Function('stage', booth)(stage);
        const wall = panel({ scale: [300, 300, 0.1] });
        const morphed = stage.solid(stage.shapes.floor(1), { name: 'Flag', position: [0, 9, 0] });
        const [meshInstance] = morphed.render.meshInstances;
        meshInstance.mesh.morph = new stage.pc.Morph(
            [new stage.pc.MorphTarget({ deltaPositions: new Float32Array(18) })],
            stage.device
        );
        meshInstance.morphInstance = new stage.pc.MorphInstance(meshInstance.mesh.morph);
        await stage.settle(stage.collider(wall));
        const emitter = gun([], 2, 2, { coverageOpacity: 1 });
        await fire(emitter, 1);
        const megabytes = () => stage.device._vram.tex / 2 ** 20;
        const before = megabytes();
        emitter.coverage = [wall, morphed, null];
        await fire(emitter, 8000);
        const [colors, during] = [easel.centre, megabytes()];
        emitter.coverage = [];
        stage.step(2);
        return { colors, memory: [during - before, megabytes() - before] };
    }, BOOTH);
    expect(colors).toEqual(RED);
    expect(memory[0]).toBeLessThan(18);
    expect(memory[1]).toBeLessThan(0.001);
    expect(messages.take()).toEqual([
        expect.stringMatching(/^warning: .*coverage skips "Flag", which is skinned, morphed/)
    ]);
});
