import { fileURLToPath } from 'node:url';

import { chromium } from '@playwright/test';

import { launchOptions } from '../../tools/chromium.js';
import { serve } from '../../tools/static-server.js';

import { readOptions } from './options.js';
import { runRows } from './run-rows.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

// Chromium reports a rejected GPU command as a warning, and the work that it skips would look fast.
const GPU_FAULT = /GL_INVALID|WebGL: |is invalid|While (calling|encoding|validating)/;

/** Rejects at the first sign that the page is not doing the work that it times. */
function firstFault(page) {
    return new Promise((resolve, reject) => {
        page.on('pageerror', reject);
        page.on('console', (message) => {
            if (message.type() === 'error' || GPU_FAULT.test(message.text())) {
                reject(new Error(message.text()));
            }
        });
    });
}

/** Each row gets a new page, so that none inherits another's devices, caches or garbage. */
async function measureInNewPage(browser, url, row, settings) {
    const page = await browser.newPage();
    const measure = async () => {
        await page.goto(`${url}/test/bench/page/index.html`);
        return page.evaluate((args) => window.measure(...args), [row, settings]);
    };
    try {
        return await Promise.race([firstFault(page), measure()]);
    } finally {
        await page.close();
    }
}

const options = readOptions();
const { args, ...launch } = launchOptions();
const browser = await chromium.launch({
    ...launch,
    args: [...args, '--js-flags=--expose-gc', '--enable-precise-memory-info']
});
const server = await serve({ '': ROOT });

const measure = (row, settings) => measureInNewPage(browser, server.url, row, settings);
for await (const { text, failed } of runRows(`Chromium ${browser.version()}`, options, measure)) {
    console[failed ? 'error' : 'log'](text);
    process.exitCode ||= Number(Boolean(failed));
}

await browser.close();
server.close();
