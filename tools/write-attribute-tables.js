import { readFileSync, writeFileSync } from 'node:fs';

import { DOC_PAGES, readSchema, withAttributeTables } from './attribute-tables.js';

const schema = await readSchema();
for (const path of DOC_PAGES) {
    writeFileSync(path, withAttributeTables(readFileSync(path, 'utf8'), schema));
}
