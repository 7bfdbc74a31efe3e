import { chromium } from '@playwright/test';

import { launchOptions } from './chromium.js';
import { SAMPLES } from './rollup-samples.js';
import { SITE } from './site-pages.js';
import { serve } from './static-server.js';

/* global requestAnimationFrame */

// Takes the gallery's picture of each sample, or of those that are named as arguments.

const SIMULATED_SECONDS = 4.5;

/** Runs in the page. The app is stepped by hand, since a software GPU would fall ever further behind its own frames. */
async function letItRun(seconds) {
    const { Application } = await import('playcanvas');
    while (!Application.getApplication()?.systems.camera.cameras.length) {
        await new Promise((resolve) => setTimeout(resolve));
    }
    const app = Application.getApplication();
    const { graphicsDevice: device } = app;
    const step = async (dt) => {
        app.update(dt);
        app.render();
        app.fire('frameend');
        await device.clientWaitAsync(0, 0);
    };
    Application.cancelTick(app);

    // Small frames are quick.
    app.setCanvasResolution('FIXED', device.width / 8, device.height / 8);
    for (let left = seconds; left > 0; left -= 1 / 15) {
        await step(1 / 15);
    }
    app.setCanvasResolution('AUTO');
    // The canvas is shown only if it is drawn in an animation frame.
    await new Promise(requestAnimationFrame);
    await step(1 / 60);
}

const server = await serve({ '': SITE });
const browser = await chromium.launch(launchOptions());
for (const name of process.argv.length > 2 ? process.argv.slice(2) : SAMPLES) {
    const page = await browser.newPage({ viewport: { width: 800, height: 500 } });
    page.setDefaultTimeout(0);
    await page.goto(`${server.url}/${name}/?device=webgl2`);
    await page.evaluate(letItRun, SIMULATED_SECONDS);
    const style = 'body::before, body > :not(canvas) { display: none !important }';
    await page.screenshot({ path: `samples/${name}/picture.jpg`, quality: 82, style });
    await page.close();
}
await browser.close();
server.close();
