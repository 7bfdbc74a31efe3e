import { expect, test } from '../support/fixtures.js';

test('NaN vertices and bad indices get one warning, and the other triangles work', async ({ run, messages }) => {
    const names = await run(async (stage) => {
        const { floor } = stage.shapes;
        const mesh = new stage.pc.Mesh(stage.device);
        mesh.setPositions([...floor(0.4), NaN, 0, 0, 0, Infinity, 0]);
        mesh.setIndices([0, 1, 2, 3, 4, 5, 0, 1, 6, 0, 1, 7, 0, 1, 99]);
        mesh.update();
        stage.solid(mesh, { name: 'Broken' });
        stage.solid(floor(0.4), { name: 'Sound', position: [1, 0, 0] });
        const collider = stage.collider();
        stage.step(3);
        stage.solid('box', { position: [5, 0, 0] });
        return stage.namesBelow(collider, [0, 1]);
    });
    expect(names).toEqual(['Broken', 'Sound']);
    expect(messages.take()).toEqual([
        expect.stringMatching(
            /^warning: GridCollider on "World": the mesh on "Broken" has 3 of its 5 triangles skipped.*NaN.*Repair/
        )
    ]);
});

test('a NaN transform gets one warning, and the mesh comes back when it is mended', async ({ run, messages }) => {
    const names = await run(async (stage) => {
        const lost = stage.solid('box', { name: 'Lost' });
        stage.solid('box', { name: 'Sound', position: [2, 0, 0] });
        const collider = stage.collider();
        await collider.whenReady();
        lost.setLocalPosition(NaN, 0, 0);
        stage.step(3);
        const broken = await stage.namesBelow(collider, [0, 2]);
        lost.setLocalPosition(0, 0, 0);
        return [broken, await stage.namesBelow(collider, [0, 2])];
    });
    expect(names).toEqual([
        [null, 'Sound'],
        ['Lost', 'Sound']
    ]);
    expect(messages.take()).toEqual([
        expect.stringMatching(/^warning: .*"Lost" is skipped while its transform is NaN/)
    ]);
});

test('an empty collider gets one warning, traces nothing, and takes a mesh that comes later', async ({
    run,
    messages
}) => {
    const result = await run(async (stage) => {
        const collider = stage.collider();
        const [particle] = await stage.fire(stage.emitter({ speed: 0 }), 1, 1, 10);
        const { fractions, normals } = await collider.traceSegments(Float32Array.of(0, 1, 0, 0, -1, 0));
        stage.solid('box', { name: 'Late' });
        return {
            fell: particle.position[1] < -4.9,
            hit: [...fractions, ...normals],
            later: await stage.namesBelow(collider, [0])
        };
    });
    expect(result).toEqual({ fell: true, hit: [-1, 0, 0, 0], later: ['Late'] });
    expect(messages.take()).toEqual([
        expect.stringMatching(/^warning: GridCollider on "World": there is nothing to collide with\. Put it/)
    ]);
});

test('a capacity that the device cannot hold gets one error, and other emitters run on', async ({ run, messages }) => {
    const result = await run(async (stage) => {
        const greedy = stage.emitter({ numParticles: 1e9, particlesPerSecond: 60 }, { name: 'Greedy' });
        const modest = stage.emitter({ particlesPerSecond: 60 });
        stage.step(5);
        const refusal = await greedy.readParticles().catch((error) => error.message);
        greedy.numParticles = 100;
        stage.step(2);
        return { refusal, modest: (await modest.readCounts()).alive, mended: (await greedy.readCounts()).alive };
    });
    expect(result).toEqual({
        refusal: expect.stringMatching(/on "Greedy": numParticles is 1000000000.*Set it from 1 to \d+/),
        modest: 7,
        mended: 2
    });
    expect(messages.take()).toEqual([`error: ${result.refusal}`]);
});

test('each bad attribute gets one warning, and puts no NaN in a particle', async ({ run, messages }) => {
    const particles = await run(async (stage) => {
        stage.room(1);
        stage.collider();
        const bad = {
            speedVariation: NaN,
            bounce: 7,
            drag: -1,
            gravity: new stage.pc.Vec3(0, NaN, 0),
            onHit: 'explode',
            colorMap: 1234,
            color: [1, 0, 0],
            ignore: 'Hand'
        };
        const emitter = stage.emitter({ ...bad, numParticles: 10 });
        emitter.burst(NaN);
        return stage.fire(emitter, 11, 0.5, 60);
    });
    expect(particles).toHaveLength(10);
    expect(particles.flatMap(({ position }) => position).filter((value) => Math.abs(value) < 1)).toHaveLength(30);
    const subjects = messages
        .take()
        .map((message) => /^warning: GpuParticleEmitter on "Emitter": (\S+)/.exec(message)[1]);
    expect(subjects.sort()).toEqual([
        'bounce',
        'burst(11)',
        'burst(NaN)',
        'color',
        'colorMap',
        'drag',
        'gravity',
        'ignore',
        'onHit',
        'speedVariation'
    ]);
});

test('an emitter that is scaled to nothing says so once, and emits again when it is mended', async ({
    run,
    messages
}) => {
    const counts = await run(async (stage) => {
        const emitter = stage.emitter({ particlesPerSecond: 60 }, { scale: [0, 0, 0] });
        const none = await stage.fire(emitter, 5, 0.1, 60);
        emitter.entity.setLocalScale(1, 1, 1);
        return [none.length, (await stage.fire(emitter, 5, 0.1, 60)).length];
    });
    expect(counts).toEqual([0, 11]);
    expect(messages.take()).toEqual([
        expect.stringMatching(/^warning: .*"Emitter": it emits nothing while .* scale is zero/)
    ]);
});

test('NaN segments are misses with one warning, and a wrong length is refused', async ({ run, messages }) => {
    const result = await run(async (stage) => {
        stage.solid(stage.shapes.floor(1));
        const collider = stage.collider();
        const segments = Float32Array.of(
            0,
            1,
            NaN,
            0,
            -1,
            0,
            0,
            1,
            0,
            0,
            -3,
            0,
            0,
            Infinity,
            0,
            0,
            -1,
            0,
            0,
            0,
            0,
            0,
            0,
            0
        );
        await collider.traceSegments(segments);
        const { fractions } = await collider.traceSegments(segments);
        return {
            fractions: [...fractions],
            refusal: await collider.traceSegments(new Float32Array(7)).catch((error) => error.message)
        };
    });
    expect(result).toEqual({
        fractions: [-1, expect.closeTo(0.25, 6), -1, -1],
        refusal: expect.stringMatching(/six floats a segment, but its length is 7/)
    });
    expect(messages.take()).toEqual([expect.stringMatching(/^warning: .*2 of 4 segments count as misses/)]);
});

test('promises settle when their component is destroyed during a build or a read', async ({ run }) => {
    const outcomes = await run(async (stage) => {
        const entity = stage.solid(stage.shapes.blob(150));
        const collider = stage.collider(entity);
        const emitter = stage.emitter();
        const outcome = (promise) =>
            promise.then(
                () => 'answered',
                (error) => error.message.split(': ')[1]
            );
        const duringBuild = [collider.whenReady(), stage.namesBelow(collider, [0]), emitter.readCounts()].map(outcome);
        await new Promise((resolve) => setTimeout(resolve));
        entity.destroy();
        const outcomes = await Promise.all([...duringBuild, outcome(collider.whenReady())]);

        emitter.burst(10);
        const duringRead = outcome(emitter.readParticles());
        await new Promise((resolve) => setTimeout(resolve));
        emitter.entity.destroy();
        return [...outcomes, await duringRead];
    });
    const gone = expect.stringMatching(/disabled or destroyed/);
    expect(outcomes).toEqual([gone, gone, 'answered', gone, 'answered']);
});

test('on an engine older than 2.24 the bundle loads, each component says so once, and the scene runs', async ({
    page,
    site
}, { project }) => {
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await page.route('**/playcanvas.dbg.mjs', (route) =>
        route.continue({ url: `${site}/node_modules/playcanvas-2.23/build/playcanvas.dbg.mjs` })
    );
    await page.goto(`${site}/test/support/stage.html`);
    const result = await page.evaluate(
        async ([url, backEnd]) => {
            const stage = await (await import(url)).Stage.create(backEnd, '');
            stage.camera({ position: [0, 0, 3] });
            stage.solid('box');
            stage.app.scene.ambientLight.set(1, 1, 1);
            const [collider, emitter] = [stage.collider(), stage.emitter()];
            emitter.burst(10);
            stage.step(3);
            const refusals = await Promise.all(
                [stage.namesBelow(collider, [0]), emitter.readParticles()].map((it) =>
                    it.catch((error) => error.message)
                )
            );
            return { backEnd: stage.device.deviceType, refusals, drawn: stage.litArea().pixels > 100 };
        },
        ['/test/support/stage.js', project.name]
    );
    const expected = ['GridCollider on "World"', 'GpuParticleEmitter on "Emitter"'].map(
        (who) => `${who}: PlayCanvas 2.23.3 is too old. Switch the project to engine 2.24 or later.`
    );
    expect(result).toEqual({ backEnd: project.name, refusals: expected, drawn: true });
    expect(errors).toEqual(expected);
});
