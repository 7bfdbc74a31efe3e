import { fileURLToPath } from 'node:url';

import { chromium } from '@playwright/test';

import { launchOptions } from '../../tools/chromium.js';
import { serve } from '../../tools/static-server.js';

import { readOptions } from './options.js';
import { ROWS } from './rows.js';
import { formatResult, HEADER } from './table.js';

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

const { rows, backends, ...options } = readOptions();
const { args, ...launch } = launchOptions();
const browser = await chromium.launch({
    ...launch,
    args: [...args, '--js-flags=--expose-gc', '--enable-precise-memory-info']
});
const server = await serve({ '': ROOT });

console.log(`Chromium ${browser.version()}. Timed runs a side: ${options.runs}; times are medians.\n\n${HEADER}`);
for (const name of rows) {
    const row = { ...ROWS[name], ...(options.smoke && ROWS[name].smoke) };
    for (const backend of backends) {
        const settings = { ...options, backend };
        try {
            const result = await measureInNewPage(browser, server.url, row, settings);
            console.log(formatResult(name, row, settings, result));
        } catch (error) {
            console.error(`${name} on ${backend} failed: ${error.message}`);
            process.exitCode = 1;
        }
    }
}

await browser.close();
server.close();
