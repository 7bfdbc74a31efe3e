import { readFile } from 'node:fs/promises';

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

test('the benchmark runs as a page of the site, and saves its table', async ({ page, site }) => {
    const backEnd = test.info().project.name;
    await page.goto(`${site}/build/site/`);
    await page.getByRole('link', { name: 'benchmark' }).click();
    await page.locator('summary').click();
    await expect(page.getByLabel('short', { exact: true })).toBeChecked();
    for (const box of await page.locator('legend input, [name=backends]').all()) {
        await box.check();
        await box.uncheck();
    }
    for (const value of ['short', 'obj-2k', backEnd]) {
        await page.locator(`[value="${value}"]`).check();
    }
    await page.getByLabel('Tiny inputs').check();
    await page.getByLabel('Runs', { exact: true }).fill('1');
    await page.getByRole('button', { name: 'Run' }).click();
    await expect(page.getByRole('status')).toHaveText('Done.', { timeout: 100_000 });

    const [file] = await Promise.all([
        page.waitForEvent('download'),
        page.getByRole('button', { name: 'Save' }).click()
    ]);
    const text = await readFile(await file.path(), 'utf8');
    expect(text).toMatch(/^Gridwork benchmark, version 1/);
    expect(text).toMatch(new RegExp(`^short +${backEnd} +[\\d.]+ +[\\d.]+ +[\\d.]+x +>= \\d+x +- +\\w+ \\w+`, 'm'));
    expect(text).toMatch(/^obj-2k +cpu +[\d.]+ /m);
    await expect(page.locator('iframe')).toHaveCount(0);
});
