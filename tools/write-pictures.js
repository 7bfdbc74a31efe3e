import { chromium } from '@playwright/test';

import { launchOptions } from './chromium.js';
import { SAMPLES } from './rollup-samples.js';
import { SITE } from './site-pages.js';
import { serve } from './static-server.js';

// Takes the gallery's picture of each sample, or of those that are named as arguments.

const SIMULATED_SECONDS = 4;

/** Runs in the page. A software GPU draws a frame a second or so, so time is counted on the app's own clock. */
async function letItRun(seconds) {
    const app = (await import('playcanvas')).Application.getApplication();
    const { graphicsDevice: device } = app;
    // Small frames are quick. Drawing none would let the simulation queue work faster than the GPU does it.
    app.setCanvasResolution('FIXED', device.width / 8, device.height / 8);
    await new Promise((resolve) => app.on('update', (dt) => (seconds -= dt) <= 0 && resolve()));
    app.setCanvasResolution('AUTO');
    await new Promise((resolve) => app.once('postrender', resolve));
}

const server = await serve({ '': SITE });
const browser = await chromium.launch(launchOptions());
for (const name of process.argv.length > 2 ? process.argv.slice(2) : SAMPLES) {
    const page = await browser.newPage({ viewport: { width: 800, height: 500 } });
    page.setDefaultTimeout(0);
    await page.goto(`${server.url}/${name}/`);
    await page.locator('body.loaded').waitFor({ state: 'attached' });
    await page.evaluate(letItRun, SIMULATED_SECONDS);
    const style = 'body > :not(canvas) { display: none !important }';
    await page.screenshot({ path: `samples/${name}/picture.jpg`, quality: 82, style });
    await page.close();
}
await browser.close();
server.close();
