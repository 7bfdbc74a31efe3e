import { readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';

import { nodeResolve } from '@rollup/plugin-node-resolve';

import { MODULES, SITE, writePage } from './site-pages.js';

/** A row imports its file of work/ by name, so each stays a file of its own. */
const ENTRIES = ['site/main.js', 'page/main.js', ...readdirSync('test/bench/work').map((file) => `work/${file}`)];

async function writePages() {
    await writePage('benchmark', await readFile('test/bench/site/index.html', 'utf8'));
    await writePage('benchmark/page', '<script type="module" src="main.js"></script>\n');
}

/** The rollup configuration of the benchmark as a page of the samples' site. It needs build/internals.mjs. */
export const benchmark = {
    input: Object.fromEntries(ENTRIES.map((path) => [path, `test/bench/${path}`])),
    external: Object.keys(MODULES),
    // Shaking takes seconds, and what is timed should run as it does for `npm run bench`.
    treeshake: false,
    onLog: (level, log, handle) => log.code === 'CIRCULAR_DEPENDENCY' || handle(level, log),
    output: { dir: `${SITE}/benchmark`, entryFileNames: '[name]', chunkFileNames: 'common/[name].js' },
    plugins: [nodeResolve(), { name: 'write-pages', writeBundle: writePages }]
};
