import { expect, test } from '../support/fixtures.js';
import { WORKING } from '../support/workshop-results.js';

// Each test compiles the shaders of all four components, and some do so many times.
test.describe.configure({ timeout: 600_000 });

/**
 * Lets the page count its living objects, and the items in its arrays, sets and maps. The size of the heap would not
 * do, since it grows with the code that the browser compiles.
 */
async function exposeCensus(page, name) {
    const session = await page.context().newCDPSession(page);
    const objectGroup = 'census';
    await page.exposeFunction(name, async () => {
        const prototype = await session.send('Runtime.evaluate', { expression: 'Object.prototype', objectGroup });
        const prototypeObjectId = prototype.result.objectId;
        const { objects } = await session.send('Runtime.queryObjects', { prototypeObjectId, objectGroup });
        const { result } = await session.send('Runtime.callFunctionOn', {
            objectId: objects.objectId,
            functionDeclaration: String(function () {
                const items = (it) =>
                    Array.isArray(it) ? it.length : (it instanceof Map || it instanceof Set) && it.size;
                const instances = this.filter((it) => !Object.hasOwn(it, 'constructor'));
                return instances.reduce((sum, it) => sum + 1 + items(it), 0);
            })
        });
        await session.send('Runtime.releaseObjectGroup', { objectGroup });
        return result.value;
    });
}

test('after 200 lives, GPU memory, listeners and passes are where they began @full', async ({ run, stagePage }) => {
    await exposeCensus(stagePage, 'censusOfLives');
    const found = await run(async (stage) => {
        const { buildWorkshop, watch, holdings, outcome, quiet } = stage.workshop;
        const { pc } = stage;
        stage.resize(8, 8);
        watch(stage);
        const live = async (number) => {
            const shop = buildWorkshop(stage, {
                emitter: { depthSoftening: 0.1, sort: pc.PARTICLESORT_DISTANCE, trailLength: 0.1 },
                analyzer: { showMap: true, showPegs: true, showSection: true },
                volume: { fogDensity: 0.1, stepsPerFrame: 1 }
            });
            let calls = [];
            // A few lives run their whole course. The others end after a frame or two, with calls under way.
            if (number % 20 === 0) {
                calls = [await shop.examine()];
                stage.step();
            } else {
                shop.emitter.burst(10);
                stage.step(1 + (number % 2));
                calls = Object.values(shop.askAll()).map(outcome);
                await (number % 3 && calls[number % 5]);
            }
            const busy = holdings(stage);
            shop.root.enabled = number % 4 > 0;
            shop.root.destroy();
            const [result] = await Promise.all(calls);
            stage.step(2);
            await quiet(stage);
            return { busy, result };
        };

        // The first life leaves what the engine caches: shaders, primitives, and the lights' tables.
        await live(0);
        const before = holdings(stage);
        const marks = [];
        let last;
        for (let number = 1; number <= 200; number++) {
            last = await live(number);
            if (number % 100 === 0) {
                marks.push({ held: holdings(stage), objects: await window.censusOfLives() });
            }
        }
        return { before, last, marks };
    });
    const { before, last } = found;
    const [half, whole] = found.marks;
    expect(last.result).toEqual(WORKING);
    expect(last.busy.bytes).toBeGreaterThan(before.bytes + 100_000);
    expect(whole.held).toEqual({ ...before, shaders: half.held.shaders });
    expect(before.passes).toEqual([0]);

    // Less than one for each life.
    expect(whole.objects - half.objects).toBeLessThan(100);
});

test('a run of 10,000 frames does not grow @full', async ({ run, stagePage }) => {
    await exposeCensus(stagePage, 'censusOfRun');
    const found = await run(async (stage) => {
        const { buildWorkshop, watch, holdings, quiet } = stage.workshop;
        stage.resize(4, 4);
        watch(stage);
        const shop = buildWorkshop(stage, {
            emitter: { numParticles: 100, particlesPerSecond: 60, lifetime: 0.2 },
            analyzer: { showMap: true, showPegs: true }
        });
        const { emitter, analyzer, volume } = shop;
        const lamp = shop.root.findByName('Lamp');
        const heard = { hits: 0, hittotals: 0, result: 0, converged: 0 };
        for (const name in heard) {
            [emitter, analyzer, volume].forEach((script) => script.on(name, () => heard[name]++));
        }
        const marks = [];
        for (let round = 1; round <= 20; round++) {
            lamp.setPosition(round % 2, 2, 0);
            analyzer.entity.setPosition(0.1 * (round % 2), 0, 0);
            for (let frame = 0; frame < 500; frame += 50) {
                emitter[frame < 100 ? 'play' : 'stop']();
                stage.step(50);
                await quiet(stage);
            }
            if (round % 10 === 0) {
                await Promise.all([volume.converge(), analyzer.analyze(), emitter.readHitTotals()]);
                await quiet(stage);
                marks.push({ held: holdings(stage), objects: await window.censusOfRun() });
            }
        }
        return { marks, heard, frames: stage.app.frame, hits: await emitter.readHitTotal(shop.floor) };
    });
    const [half, whole] = found.marks;
    expect(found.frames).toBe(10_000);
    expect(found.hits).toBe(2000);
    expect(Math.min(...Object.values(found.heard))).toBeGreaterThanOrEqual(10);
    expect(whole.held).toEqual(half.held);

    // Less than one for every ten frames in which it emits.
    expect(whole.objects - half.objects).toBeLessThan(100);
});
