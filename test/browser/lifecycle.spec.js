import { expect, test } from '../support/fixtures.js';
import { WORKING } from '../support/workshop-results.js';

// Each test compiles the shaders of all four components, and some do so many times.
test.describe.configure({ timeout: 600_000 });

const each = (names, value) => Object.fromEntries(names.map((name) => [name, value]));

/** A call that is cut short either had its answer already, or says why it has none. */
const SETTLED = expect.stringMatching(
    /^answered$|^(Grid|Gpu|Docking|Lbm)\w+ on "\w+": it (was|is) disabled or destroyed/
);

test('all four work after being disabled, cloned, reloaded and replaced with their scene', async ({
    run,
    messages
}) => {
    const found = await run(async (stage) => {
        const { app, gridwork, pc } = stage;
        const { Workshop, buildWorkshop, watch, outcome } = stage.workshop;
        const cutShort = (shop, action) => {
            const calls = Object.values(shop.askAll()).map(outcome);
            action();
            return Promise.all(calls);
        };
        const [results, interrupted, refused] = [{}, [], []];
        let camera = watch(stage);
        let shop = buildWorkshop(stage, {
            emitter: { preset: 'sparks', speedVariation: 0, gravity: new pc.Vec3(0, -1, 0) }
        });
        results.made = await shop.examine();

        for (const [name, owners] of Object.entries({
            scripts: shop.scripts,
            components: shop.scripts.map(({ entity }) => entity.script),
            entity: [shop.root]
        })) {
            interrupted.push(...(await cutShort(shop, () => owners.forEach((owner) => (owner.enabled = false)))));
            stage.step();
            refused.push(...(await cutShort(shop, () => null)));
            owners.forEach((owner) => (owner.enabled = true));
            results[name] = await shop.examine();
        }

        // The engine clones by name, and one class is left out of its registry.
        const { GridCollider, GpuParticleEmitter, DockingAnalyzer, LbmLightVolume } = gridwork;
        [GpuParticleEmitter, DockingAnalyzer, LbmLightVolume].forEach((type) => app.scripts.add(type));
        const original = shop;
        shop = new Workshop(stage, stage.world.addChild(original.root.clone()) ?? stage.world.children.at(-1));
        const { emitter, analyzer } = shop;
        const cloned = {
            references: [analyzer.target, emitter.coverage[0]].map((entity) => entity === shop.floor),
            gravity: [emitter.gravity.y, emitter.gravity === original.emitter.gravity],
            assigned: [...emitter.assigned].join() === [...original.emitter.assigned].join()
        };
        interrupted.push(...(await cutShort(original, () => original.root.destroy())));
        results.clone = await shop.examine();

        app.scripts.add(GridCollider);
        const reloaded = await import('/dist/gridwork.mjs?copy=lifecycle'.toString());
        emitter.pause();
        const overReload = await cutShort(shop, () =>
            shop.scripts.forEach(({ constructor: { name } }) => app.scripts.add(reloaded[name]))
        );
        await stage.workshop.nextTask();
        const afterReload = {
            isNew: new Workshop(stage, shop.root).scripts.map(
                ({ constructor }) => reloaded[constructor.name] === constructor
            ),
            paused: (emitter.burst(1), !emitter.isPlaying)
        };
        emitter.unpause();
        results.reload = await shop.examine();

        const next = app.scenes.add('Next', 'next.json') && app.scenes.find('Next');
        const fog = { fog: 'none', fog_color: [0, 0, 0], fog_start: 1, fog_end: 2, fog_density: 0 };
        const render = { global_ambient: [0, 0, 0], exposure: 1, clusteredLightingEnabled: true, ...fog };
        const root = { name: 'Next', resource_id: 'next', parent: null, children: [], components: {} };
        const pose = { position: [0, 0, 0], rotation: [0, 0, 0], scale: [1, 1, 1] };
        next.data = { settings: { physics: { gravity: [0, 0, 0] }, render }, entities: { next: { ...root, ...pose } } };
        const changing = Promise.withResolvers();
        interrupted.push(...(await cutShort(shop, () => app.scenes.changeScene(next, changing.resolve))));
        await changing.promise;
        const leftOnCamera = camera.beforePasses.length;
        stage.world = app.root.findByName('Next');
        camera = watch(stage);
        shop = buildWorkshop(stage);
        results.scene = await shop.examine();

        // This event comes in the middle of a frame's jobs, ahead of those of the emitter, which now starts last.
        shop.emitter.enabled = false;
        shop.emitter.enabled = true;
        shop.root.findByName('Lamp').light.intensity = 2;
        shop.volume.on('converged', () => shop.root.destroy());
        await stage.workshop.runUntil(stage, () => !shop.root.parent);
        stage.step(2);
        const { passes, drawn } = stage.workshop.holdings(stage);
        return {
            results,
            interrupted,
            refused,
            cloned,
            overReload,
            afterReload,
            left: [leftOnCamera, ...passes, drawn]
        };
    });
    expect(found.results).toEqual(
        each(['made', 'scripts', 'components', 'entity', 'clone', 'reload', 'scene'], WORKING)
    );
    expect(found.interrupted).toEqual(Array(5 * 7).fill(SETTLED));
    expect(found.refused).toEqual(Array(3 * 7).fill(expect.stringMatching(/: it is disabled or destroyed/)));
    expect(found.cloned).toEqual({ references: [true, true], gravity: [-1, false], assigned: true });
    expect(found.overReload).toEqual(Array(7).fill('answered'));
    expect(found.afterReload).toEqual({ isNew: [true, true, true, true], paused: true });
    expect(found.left).toEqual([0, 0, 0]);

    // The debug engine's own remarks on cloning any script that was made in code.
    const remarks = /No schema exists for the script|'gridCollider' is not found/;
    expect(messages.take().filter((message) => !remarks.test(message))).toEqual([]);
});

test('all four work with any cameras, without rendering, in a hidden tab and while time stands still @full', async ({
    run
}) => {
    const found = await run(async (stage) => {
        const { app, pc } = stage;
        const { buildWorkshop, watch, nextEvent } = stage.workshop;
        const shop = buildWorkshop(stage);
        const { emitter, analyzer, volume } = shop;
        const lamp = shop.root.findByName('Lamp').light;
        const until = async (isDone) => {
            while (!isDone()) {
                await nextEvent(app, 'frameend');
            }
        };
        let elapsed = 0;
        app.on('update', (seconds) => (elapsed += seconds));
        const pass = (seconds, start = elapsed) => until(() => elapsed >= start + seconds);

        // Nothing is asked for here, so the frames alone must do the work.
        const followScene = async () => {
            lamp.intensity = lamp.intensity === 1 ? 2 : 1;
            analyzer.entity.setPosition(0, 0.1, 0);
            await Promise.all([nextEvent(volume, 'converged'), until(() => analyzer.result?.seat.contact === 0)]);
            analyzer.entity.setPosition(0, 0, 0);
        };
        const results = {};
        const examine = async (name, advance = () => pass(0.1)) => {
            await followScene();
            results[name] = await shop.examine(advance);
        };

        stage.resize(16, 16);
        app.start();
        await examine('noCamera');
        [1, 2, 3].forEach(() => watch(stage));
        await examine('cameras');
        app.autoRender = false;
        await examine('noRendering');
        app.autoRender = true;

        app.timeScale = 0;
        let heights;
        await examine('timeStill', async () => {
            await nextEvent(app, 'frameend').then(() => nextEvent(app, 'frameend'));
            heights = [...new Set((await stage.particles(emitter)).map(({ position }) => position[1]))];
            emitter.step(0.1);
        });
        app.timeScale = 1;

        // A hidden tab gets no frames.
        const show = (visible) => {
            Object.defineProperty(document, 'hidden', { configurable: true, value: !visible });
            document.dispatchEvent(new Event('visibilitychange'));
        };
        pc.AppBase.cancelTick(app);
        show(false);
        const { frame } = app;
        lamp.intensity = 5;
        results.hidden = await shop.examine(() => emitter.step(0.1));
        const framesWhileHidden = app.frame - frame;
        show(true);
        delete document.hidden;
        app.requestAnimationFrame();
        await examine('shownAgain');
        pc.AppBase.cancelTick(app);
        return { results, heights, framesWhileHidden };
    });
    expect(found).toEqual({
        results: each(['noCamera', 'cameras', 'noRendering', 'timeStill', 'hidden', 'shownAgain'], WORKING),
        heights: [1],
        framesWhileHidden: 0
    });
});

test('two apps on a page share nothing, and one may be destroyed in the middle of its work @full', async ({ run }) => {
    const found = await run(async (stage) => {
        const { buildWorkshop, watch, outcome, nextTask } = stage.workshop;
        const other = await stage.constructor.create(
            stage.device.deviceType,
            ':bare',
            document.createElement('canvas')
        );
        const shops = [stage, other].map((it) => watch(it) && buildWorkshop(it));
        other.solid('box', { name: 'Only here', parent: shops[1].collider.entity, position: [-2, 0, 0] });
        const together = await Promise.all(shops.map((shop) => shop.examine()));
        const below = await Promise.all(shops.map(({ collider }) => stage.namesBelow(collider, [-2])));

        shops[1].root.findByName('Lamp').light.intensity = 2;
        const reading = Object.values(shops[1].askAll()).map(outcome);
        await nextTask();
        other.solid(stage.shapes.blob(150), { parent: shops[1].floor });
        const building = Object.values(shops[1].askAll()).map(outcome);
        await nextTask();
        other.app.destroy();
        const interrupted = await Promise.all([...reading, ...building]);
        return { together, below, interrupted, alone: await shops[0].examine() };
    });
    expect(found).toEqual({
        together: [WORKING, WORKING],
        below: [['Floor'], ['Only here']],
        interrupted: Array(14).fill(SETTLED),
        alone: WORKING
    });
});
