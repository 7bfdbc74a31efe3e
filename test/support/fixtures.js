import { fileURLToPath } from 'node:url';

import { test as base, expect } from '@playwright/test';

import { serve } from '../../tools/static-server.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export const MESHES = process.env.GRIDWORK_MESHES;

export const test = base.extend({
    site: [
        // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern
        async ({}, use) => {
            const server = await serve({ ...(MESHES && { '/meshes': MESHES }), '': ROOT });
            await use(server.url);
            server.close();
        },
        { scope: 'worker' }
    ],

    // Loading the engine takes longer than most tests, so a worker keeps its page. Each test has a new app in it.
    stagePage: [
        async ({ browser, site }, use) => {
            const page = await browser.newPage();
            await page.goto(`${site}/test/support/stage.html`);
            await use(page);
            await page.close();
        },
        { scope: 'worker' }
    ],

    /** What the page logged. A test takes the messages that it expects, and any that are left fail it. */
    async messages({ stagePage: page }, use) {
        const logged = [];
        page.on('pageerror', (error) => logged.push(`uncaught: ${error.stack}`));
        page.on('console', (message) => {
            const type = message.type();
            if (type === 'debug') {
                console.log(message.text());
            } else if (
                ['error', 'warning', 'assert'].includes(type) &&
                !/GPU stall due to ReadPixels/.test(message.text())
            ) {
                logged.push(`${type}: ${message.text()}`);
            }
        });
        await use({ take: () => logged.splice(0) });
        page.removeAllListeners('pageerror').removeAllListeners('console');
        expect(logged).toEqual([]);
    },

    /** Runs a function in the page, on a new Stage of this project's back end: `run((stage, argument) => ...)`. */
    async run({ stagePage: page, messages: _messages }, use, { project }) {
        await use(async (body, argument) => {
            const stage = await page.evaluateHandle(
                async ([url, backEnd]) => (await import(url)).Stage.create(backEnd),
                ['/test/support/stage.js', project.name]
            );
            expect(await stage.evaluate(({ device }) => device.deviceType)).toBe(project.name);
            const result = await stage.evaluate(body, argument);
            await stage.evaluate((it) => it.finish());
            return result;
        });
    }
});

export { expect };
