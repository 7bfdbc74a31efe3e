import { test as base, expect } from '../../support/fixtures.js';

const DEBUG_ENGINE = 'node_modules/playcanvas/build/playcanvas.dbg.mjs';
const PROBLEM_TYPES = ['error', 'warning', 'assert'];
const DRIVER_CHATTER = /GPU stall due to ReadPixels/;

/** A list that grows with what a page logs, throws, or fetches from another site. */
export function watchForProblems(page, site) {
    const logged = [];
    page.on('pageerror', (error) => logged.push(`uncaught: ${error.stack}`));
    page.on('console', (message) => {
        if (PROBLEM_TYPES.includes(message.type()) && !DRIVER_CHATTER.test(message.text())) {
            logged.push(`${message.type()}: ${message.text()}`);
        }
    });
    page.on('request', (request) => {
        if (request.url().startsWith('http') && !request.url().startsWith(site)) {
            logged.push(`fetched: ${request.url()}`);
        }
    });
    return logged;
}

/** Tests of the built site, each in a page of its own, on the engine's debug build. */
export const test = base.extend({
    /** A test takes the problems that it expects, and any that is left fails it. */
    problems: [
        async ({ page, site }, use) => {
            const logged = watchForProblems(page, site);
            await page.route('**/lib/playcanvas.mjs', (route) => route.fulfill({ path: DEBUG_ENGINE }));
            await use({ take: () => logged.splice(0) });
            expect(logged).toEqual([]);
        },
        { auto: true }
    ]
});

/** The inspector's row for an attribute. */
export const row = (page, name) => page.locator(`[data-attribute="${name}"]`);

/** Types into a PCUI input and commits the value. */
export async function enter(input, text) {
    await input.fill(text);
    await input.press('Enter');
}

/** Picks an entry of the PCUI dropdown in a container. */
export async function choose(container, text) {
    await container.locator('.pcui-select-input-container-value').click();
    await container.locator('.pcui-select-input-list').getByText(text, { exact: true }).click();
}
