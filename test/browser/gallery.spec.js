import { expect } from '@playwright/test';

import { SAMPLES } from '../../tools/rollup-samples.js';

import { test } from './sample-support/site-test.js';

test('the gallery shows every sample with a picture and a line about it', async ({ page, site }) => {
    await page.goto(`${site}/build/site/`);
    const cards = await page.locator('main a').evaluateAll((links) =>
        links.map((link) => ({
            href: link.getAttribute('href'),
            hasPicture: link.querySelector('img').naturalWidth > 0,
            text: link.querySelector('p').textContent
        }))
    );
    expect(cards).toEqual(
        SAMPLES.map((name) => ({ href: `${name}/`, hasPicture: true, text: expect.stringMatching(/\w.*\.$/s) }))
    );
});

test('a sample shows its progress until it has drawn, and links back', async ({ page, site }) => {
    const loadingText = () => page.evaluate(() => getComputedStyle(document.body, '::before').content);
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await page.route('**/lib/gridwork.mjs', (route) => held.then(() => route.continue()));
    const options = `device=${test.info().project.name}&effects=off&particles=1000`;
    await page.goto(`${site}/build/site/foam/?${options}`, { waitUntil: 'commit' });

    await expect(page.locator('.hint')).toBeAttached();
    await expect.poll(loadingText).toBe('"Loading the engine…"');
    release();
    await expect.poll(loadingText, { timeout: 60_000 }).toBe('none');
    await page.getByRole('link', { name: 'Samples' }).click();
    await expect(page).toHaveTitle('Gridwork samples');
});
