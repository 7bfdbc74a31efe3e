import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

import { minify } from 'terser';
import { expect, test } from 'vitest';

import { MeshFile } from '../../dist/gridwork-files.mjs';
import { parseAttributeSchema } from '../../tools/attribute-schema.js';

const bundle = readFileSync('dist/gridwork-files.mjs', 'utf8');
const { code } = await minify(bundle, { module: true });

test('the files bundle imports only the engine, and leaves no mark of three.js on the page', () => {
    expect(new Set(bundle.match(/(?<=^import .* from ').*(?=';$)/gm))).toEqual(new Set(['playcanvas']));
    expect(code).not.toContain('__THREE__');
});

test('a minified, gzipped copy is under 60 KB, and keeps its licence notices', () => {
    expect(gzipSync(code).length).toBeLessThan(60_000);
    expect(code).toMatch(/three\.js authors.*Permission is hereby granted.*Mapbox.*Permission to use/s);
});

test("the Editor's parser finds MeshFile, with the defaults that it has in code", async () => {
    const schema = await parseAttributeSchema(bundle);
    const script = new MeshFile({ app: {}, entity: { name: 'Entity', script: {} } });
    for (const [name, attribute] of Object.entries(schema.meshFile)) {
        expect(attribute.default ?? null, name).toBe(script[name]);
    }
    await expect(`${JSON.stringify(schema, null, 4)}\n`).toMatchFileSnapshot('__snapshots__/meshFile.json');
});
