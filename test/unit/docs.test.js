import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

import { expect, test } from 'vitest';

import { DOC_PAGES, readSchema, withAttributeTables } from '../../tools/attribute-tables.js';

const schema = await readSchema();
const read = (path) => readFileSync(path, 'utf8');

test.each(DOC_PAGES)('the attribute tables of %s are current: `npm run docs` writes them', (path) => {
    expect(read(path)).toBe(withAttributeTables(read(path), schema));
});

test('every script has an attribute table', () => {
    const pages = DOC_PAGES.map(read).join('\n');
    expect(Object.keys(schema).filter((name) => !pages.includes(`<!-- attributes: ${name} -->`))).toEqual([]);
});

test.each(['README.md', ...DOC_PAGES])('the links in %s lead somewhere', (path) => {
    const anchorsOf = (page) =>
        Array.from(page.matchAll(/^#+ (.*)/gm), ([, title]) =>
            title
                .toLowerCase()
                .replace(/[^\w -]/g, '')
                .replaceAll(' ', '-')
        );
    const broken = [...read(path).matchAll(/\]\((?!http)([^#)]*)#?([^)]*)\)/g)].filter(([, file, anchor]) => {
        const target = file ? join(dirname(path), file) : path;
        return !existsSync(target) || (anchor && !anchorsOf(read(target)).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
});
