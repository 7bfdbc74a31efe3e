import { readFileSync } from 'node:fs';

import { expect } from '@playwright/test';

import { DOC_PAGES } from '../../tools/attribute-tables.js';

import { test } from './sample-support/site-test.js';

/** The examples of a page as one function body. Each is nested in the last, so it may use or reuse its names. */
function programOf(path) {
    const blocks = [...readFileSync(path, 'utf8').matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) =>
        code.replace(/^import (\{.*?\}) from ('.*?');/gms, 'const $1 = await import($2);')
    );
    return blocks.map((code) => `{\n${code}`).join('') + '}'.repeat(blocks.length);
}

for (const path of ['README.md', ...DOC_PAGES].filter(programOf)) {
    test(`the examples in ${path} run`, async ({ page, site }) => {
        const backEnd = test.info().project.name;
        await page.goto(`${site}/test/browser/sample-support/app.html`);
        const ranOn = await page.evaluate(
            async ([backEnd, program]) => (await import(new URL('docs-scope.js', location.href))).run(backEnd, program),
            [backEnd, programOf(path)]
        );
        // Whatever the examples throw or log fails the test too.
        expect(ranOn).toBe(backEnd);
    });
}
