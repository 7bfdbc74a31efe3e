import { expect, test } from '../support/fixtures.js';
import { WORKING, apartFromLoss } from '../support/workshop-results.js';

// Each test compiles the shaders of all four components, and some do so many times.
test.describe.configure({ timeout: 600_000 });

test('a loss during read-backs takes only the particles, and every call is answered', async ({ run, messages }) => {
    const found = await run(async (stage) => {
        const { buildWorkshop, watch, answers, compare, loseDevice, nextEvent, runUntil } = stage.workshop;
        const { device } = stage;
        watch(stage);
        const shop = buildWorkshop(stage, {
            emitter: { quality: 0, color: stage.pc.Color.RED },
            analyzer: { live: false, showMap: true },
            volume: { stepsPerFrame: 0 }
        });
        const { emitter, analyzer, volume, collider } = shop;
        const before = await shop.examine();
        const plan = analyzer.savePlan();
        const [{ texture }, { result }] = [analyzer.map, analyzer];
        const verdicts = [];
        analyzer.on('verdict', (pass) => verdicts.push(pass));

        // Nobody reads these hits, or the paint that they leave.
        emitter.entity.setPosition(-1, 1, 0);
        emitter.burst(50);
        stage.step(3, 1 / 30);
        emitter.pause();
        const lastFrame = stage.app.frame + 70;
        await runUntil(stage, () => stage.app.frame >= lastFrame);
        const picture = stage.capture();
        const coverage = (await emitter.readCoverage()).get(shop.floor);

        const pending = shop.askAll();
        for (let i = 0; i < 20; i++) {
            await Promise.resolve();
        }
        const restored = loseDevice(stage);
        await nextEvent(device, 'devicelost');
        const whileLost = { result: analyzer.result === result, playing: emitter.isPlaying };
        const askedWhileLost = stage.namesBelow(collider, [0]);
        await restored;
        const after = await answers(pending);
        const difference = compare(picture, stage.capture());

        emitter.unpause();
        return {
            before,
            coverage,
            after,
            whileLost,
            askedWhileLost: await askedWhileLost,
            difference,
            kept: [analyzer.map.texture === texture, analyzer.savePlan() === plan, volume.stepsPerFrame, verdicts],
            again: await shop.examine()
        };
    });
    const { before, coverage, after } = found;
    expect(before).toEqual(WORKING);
    expect(coverage).toBeGreaterThan(1.3 * before.coverage);
    expect(after).toEqual({ ...WORKING, alive: 0, hits: 150, coverage });
    expect(after.light / before.light).toBeCloseTo(1, 2);
    expect(found.whileLost).toEqual({ result: true, playing: false });
    expect(found.askedWhileLost).toEqual(['Floor']);
    expect(found.difference.pixels).toBe(0);
    expect(found.kept).toEqual([true, true, 0, []]);
    expect(found.again).toEqual(WORKING);
    expect(apartFromLoss(messages)).toEqual([]);
});

test('a loss at any stage of the work leaves every call with its answer @full', async ({ run, messages }) => {
    const found = await run(async (stage) => {
        const { buildWorkshop, watch, answers, loseDevice, nextTask } = stage.workshop;
        const { app, shapes, rigs, pc } = stage;
        watch(stage);
        const shop = buildWorkshop(stage);
        const { analyzer, collider } = shop;

        // Each of these takes many slices to prepare: a grid, a docking solid, an emitting surface, a skinned mesh.
        const far = { parent: collider.entity, position: [0, -20, 0] };
        const boulder = stage.solid(shapes.blob(100), far);
        analyzer.keepOut = [boulder];
        const arm = rigs.skinned(stage, shapes.floor(0.2), () => 1, { ...far, name: 'Arm', position: [-2, 0.5, 0] });
        const mossy = stage.emitter({ emitterShape: 'mesh', emitterMesh: boulder, speed: 0, gravity: new pc.Vec3() });
        app.on('update', () => arm.bones[1].rotateLocal(0, 1, 0));

        const rounds = [];
        // Each loss but the first falls into the recovery from the one before.
        const calls = answers(shop.askAll());
        for (const tasks of [0, 3, 30]) {
            for (let i = 0; i < tasks; i++) {
                stage.step();
                await nextTask();
            }
            await loseDevice(stage);
        }
        rounds.push(await calls, await shop.examine());

        // The engine may also be told at once.
        mossy.burst(50);
        stage.device.debugLoseContext(20);
        const [moss, below] = await Promise.all([stage.particles(mossy), stage.namesBelow(collider, [-2])]);
        const onBoulder = moss.filter(({ position }) => Math.abs(position[1] + 20) < 2).length;

        // A loss just as the part has been moved, which must not make it move twice.
        analyzer.entity.setPosition(0, 0.04, 0);
        const { setPosition, setLocalPosition } = analyzer.entity;
        let losses = 0;
        for (const [name, original] of Object.entries({ setPosition, setLocalPosition })) {
            analyzer.entity[name] = (...position) => {
                original.apply(analyzer.entity, position);
                return losses++ || loseDevice(stage);
            };
        }
        const { distance, success } = await analyzer.seatAlongAxis(0.9);
        return { rounds, onBoulder, below, move: { distance, success, lost: losses > 0 } };
    });
    expect(found.rounds).toEqual([{ ...WORKING, alive: 0, hits: 0, coverage: 0, light: expect.any(Number) }, WORKING]);
    expect(found.onBoulder).toBe(50);
    expect(found.below).toEqual(['Arm']);
    expect(found.move).toEqual({ distance: expect.closeTo(2, -0.3), success: true, lost: true });
    expect(apartFromLoss(messages)).toEqual([]);
});

test('streams, one-shots, bakes and light that was frozen come back by themselves @full', async ({ run, messages }) => {
    const found = await run(async (stage) => {
        const { buildWorkshop, watch, compare, loseDevice, nextEvent, runUntil } = stage.workshop;
        const { pc, gridwork } = stage;
        watch(stage);
        const { volume, analyzer } = buildWorkshop(stage, { volume: { size: new pc.Vec3(2, 4, 4), fogDensity: 0.1 } });
        volume.entity.setPosition(2, 1, 0);
        const url = URL.createObjectURL(new Blob([await volume.saveBake()]));
        volume.entity.setPosition(-2, 1, 0);
        const baked = stage.script(stage.entity({ position: [2, 1, 0] }), gridwork.LbmLightVolume, {
            bake: new pc.Asset('light.bin', 'binary', { url }),
            solve: false
        });
        await Promise.all([baked.converge(), volume.converge(), analyzer.analyze()]);
        volume.solve = false;

        const stream = { particlesPerSecond: 60, collide: false, quality: 0 };
        const emitters = {
            running: stage.emitter(stream),
            stopped: stage.emitter(stream),
            started: stage.emitter({ ...stream, autoPlay: false }),
            stoppedWhileLost: stage.emitter(stream),
            halfDone: stage.emitter({ ...stream, loop: false, duration: 0.5, burstCount: 100 })
        };
        emitters.stopped.stop();
        emitters.started.play();
        stage.step(20);
        const before = stage.capture();

        const restored = loseDevice(stage);
        await nextEvent(stage.device, 'devicelost');
        emitters.stoppedWhileLost.stop();
        await restored;
        let settled = false;
        volume.once('converged', () => (settled = true));
        stage.step(30);
        const alive = {};
        for (const [name, emitter] of Object.entries(emitters)) {
            alive[name] = (await emitter.readCounts()).alive;
        }
        await runUntil(stage, () => settled);
        const passes = stage.passesDuring(() => stage.step(3)).filter((name) => name.includes('Light'));
        const { pixels } = compare(before, stage.capture());
        baked.enabled = volume.enabled = false;
        return { alive, passes, pixels, solve: volume.solve, lit: compare(before, stage.capture()).pixels > 500 };
    });
    expect(found).toEqual({
        alive: { running: 30, stopped: 0, started: 30, stoppedWhileLost: 0, halfDone: 10 },
        passes: [],
        pixels: 0,
        solve: false,
        lit: true
    });
    expect(apartFromLoss(messages)).toEqual([]);
});

test('calls that wait for a device reject if their script stops, or if it stays away', async ({ run, messages }) => {
    const found = await run(async (stage) => {
        const { buildWorkshop, loseDevice, nextEvent, outcome } = stage.workshop;
        const shops = [buildWorkshop(stage), buildWorkshop(stage)];
        const restored = loseDevice(stage);
        await nextEvent(stage.device, 'devicelost');

        // The test keeps the clock.
        const { setInterval } = window;
        const ticks = [];
        window.setInterval = (tick) => void ticks.push(tick);
        const calls = shops.map((shop) => Promise.all(Object.values(shop.askAll()).map(outcome)));
        window.setInterval = setInterval;
        const wait = (seconds) => Array.from({ length: seconds }, () => ticks.forEach((tick) => tick()));

        Object.defineProperty(document, 'hidden', { configurable: true, value: true });
        wait(100);
        delete document.hidden;
        wait(59);
        shops[0].root.destroy();
        wait(1);
        const outcomes = await Promise.all(calls);
        await restored;
        return outcomes;
    });
    expect(found).toEqual([
        Array(7).fill(expect.stringMatching(/ on "\w+": it is disabled or destroyed/)),
        Array(7).fill(expect.stringMatching(/ on "\w+": the graphics device was lost, and has not come back/))
    ]);
    expect(apartFromLoss(messages)).toEqual([]);
});

test('a stream that warms up again counts no hit twice, and calls reject once the engine gives up', async ({
    run,
    messages
}) => {
    const { before, after, alive, late } = await run(async (stage) => {
        const { loseDevice, nextEvent, outcome } = stage.workshop;
        const floor = stage.solid(stage.shapes.floor(5));
        stage.collider();
        const stream = { particlesPerSecond: 100, lifetime: 1, onHit: 'stick', preWarm: true };
        const emitter = stage.emitter(stream, { position: [0, 1, 0], forward: [0, -1, 0] });
        const before = await emitter.readHitTotal(floor);
        await loseDevice(stage);
        const [after, { alive }] = [await emitter.readHitTotal(floor), await emitter.readCounts()];

        const restored = loseDevice(stage);
        await nextEvent(stage.device, 'devicelost');
        stage.device.fire('devicerestorefailed');
        const late = await outcome(emitter.readCounts());
        await restored;
        return { before, after, alive, late };
    });
    expect(before).toBeGreaterThan(50);
    expect(after).toBe(before);
    expect(alive).toBeGreaterThan(95);
    expect(late).toMatch(/the graphics device was lost/);
    expect(apartFromLoss(messages)).toEqual([]);
});
