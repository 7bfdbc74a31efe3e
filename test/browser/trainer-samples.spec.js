import { expect } from '@playwright/test';

import { test } from './sample-support/site-test.js';

test.use({ viewport: { width: 1100, height: 500 }, deviceScaleFactor: 0.2 });
test.describe.configure({ timeout: 300_000 });

/** Opens a trainer and takes over its clock, so that a slow machine gives the same run as a quick one. */
async function openTrainer(page, site, name, particles) {
    const device = test.info().project.name;
    await page.goto(`${site}/build/site/${name}/?device=${device}&particles=${particles}&effects=off`);
    await page.locator('body.loaded').waitFor({ state: 'attached' });
    const app = await page.evaluateHandle(async () => {
        const { Application } = await import('playcanvas');
        Application.cancelTick(Application.getApplication());
        return Application.getApplication();
    });
    expect(await app.evaluate(({ graphicsDevice }) => graphicsDevice.deviceType)).toBe(device);

    const run = (seconds) =>
        app.evaluate(async (app, seconds) => {
            for (let frame = 0; frame < 10 * seconds; frame++) {
                app.update(0.1);
                app.fire('frameend');
                await app.root.findScript('gpuParticleEmitter').readCounts();
            }
        }, seconds);
    const pointAt = async (point) => {
        const place = await app.evaluate(({ root }, point) => {
            const { x, y } = root.findComponent('camera').worldToScreen(
                root
                    .getPosition()
                    .clone()
                    .set(...point)
            );
            return [x, y];
        }, point);
        await page.mouse.move(...place);
    };
    return {
        run,
        read: (row) => page.locator(`[data-readout="${row}"]`).textContent(),
        async spray(points, seconds) {
            await pointAt(points[0]);
            await page.mouse.down();
            for (const point of points) {
                await pointAt(point);
                await run(seconds);
            }
            await page.mouse.up();
            await run(1);
        }
    };
}

test('fire drill: foam at the flames does nothing, foam at the base puts fires out, and the run is scored', async ({
    page,
    site
}) => {
    const drill = await openTrainer(page, site, 'fire-drill', 3000);
    await drill.spray([[1.6, 1.45, 4.05]], 2.5);
    expect(parseFloat((await drill.read('Table')).replace('burning,', ''))).toBeGreaterThan(85);
    await expect(page.locator('#notice')).toBeHidden();

    await drill.spray([[1.6, 0.77, 4.05]], 3.5);
    expect([await drill.read('Table'), await drill.read('Rug')]).toEqual(['out', 'burning, 100%']);
    await drill.spray(
        [
            [1.9, 0.48, 0.72],
            [3.15, 0.03, 2.35]
        ],
        4.5
    );
    await expect(page.locator('#notice')).toContainText('All fires are out');
    await expect(page.locator('#notice')).toContainText(/Score: [3-8]\d/);

    await page.getByRole('button', { name: 'Restart' }).click();
    await drill.run(0.1);
    expect([await drill.read('Table'), await drill.read('Foam left')]).toEqual(['burning, 100%', '100%']);
});

test('paint booth: the score is the door that is covered, less the glass', async ({ page, site }) => {
    const booth = await openTrainer(page, site, 'paint-booth', 1500);
    const numbers = async () =>
        (await Promise.all(['Door covered', 'Glass covered', 'Score'].map(booth.read))).map(parseFloat);
    await booth.run(11);
    expect((await numbers())[0]).toBeGreaterThan(85);
    await expect(page.locator('#notice')).toContainText('Now you try');

    const stroke = (y, from) => Array.from({ length: 8 }, (_, i) => [from + 0.06 * i, y, 0.07]);
    await booth.spray(stroke(0.9, -0.4), 0.1);
    const [door, glass, score] = await numbers();
    expect(door).toBeGreaterThan(6);
    expect(door).toBeLessThan(20);
    expect([glass, score]).toEqual([0, door]);

    await booth.spray(stroke(1.45, -0.1), 0.1);
    const spoiled = await numbers();
    expect(spoiled[1]).toBeGreaterThan(15);
    expect(spoiled[2]).toBeLessThan(score);
});
