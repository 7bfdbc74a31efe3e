import { expect, test } from '../support/fixtures.js';
import { WORKING, apartFromLoss } from '../support/workshop-results.js';

test('a loss during read-backs takes only the particles, and every call is answered', async ({ run, messages }) => {
    const found = await run(async (stage) => {
        const { buildWorkshop, watch, answers, compare, loseDevice, nextEvent, runUntil } = stage.workshop;
        const { device } = stage;
        watch(stage);
        const shop = buildWorkshop(stage, {
            emitter: { quality: 0, color: stage.pc.Color.RED, coverageSize: 0.3 },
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
