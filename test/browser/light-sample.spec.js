import { expect } from '@playwright/test';

import { enter, test } from './sample-support/site-test.js';

test('the light sample follows its door, torch, smoke and switch @full', async ({ page, site }) => {
    test.setTimeout(240_000);
    await page.setViewportSize({ width: 720, height: 400 });
    await page.goto(`${site}/build/site/light/?device=${test.info().project.name}&effects=off&resolution=20`);
    await page.locator('#volume').waitFor();
    const volume = await page.evaluateHandle(async () => {
        const app = (await import('playcanvas')).Application.getApplication();

        // A software GPU would spend most of the test drawing.
        app.autoRender = false;
        return app.root.findByName('Light volume').script.lbmLightVolume;
    });

    /** On the floor of the room that has no window. */
    const innerLight = () =>
        volume.evaluate(async (it) => {
            await it.converge();
            return (await it.sampleIrradiance(new Float32Array([2, 0, 0]), new Float32Array([0, 1, 0])))[0];
        });
    const torchX = () => volume.evaluate(({ app }) => app.root.findByName('Torch').getPosition().x);

    const withTorch = await innerLight();
    await page.mouse.click(200, 220);
    expect(await torchX()).toBeLessThan(0);
    await page.locator('#torch').click();
    const throughDoor = await innerLight();
    await enter(page.locator('#door input'), '0');
    const shut = await innerLight();
    expect(throughDoor).toBeLessThan(withTorch);
    expect(shut).toBeLessThan(0.01 * throughDoor);

    const clearBytes = await volume.evaluate(({ stats }) => stats.memoryBytes);
    await page.locator('#smoke').click();
    await expect
        .poll(() => volume.evaluate(({ stats }) => stats.memoryBytes), { timeout: 60_000 })
        .toBeGreaterThan(clearBytes);
    await page.locator('#volume').click();
    await expect(page.locator('[data-readout="Settled"]')).toHaveText('off');
});
