import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

import { ESLint } from 'eslint';
import { minify } from 'terser';
import { expect, test } from 'vitest';

const bundle = readFileSync('dist/gridwork.mjs', 'utf8');

test('the bundle imports only the engine', () => {
    expect(new Set(bundle.match(/(?<=^import .* from ').*(?=';$)/gm))).toEqual(new Set(['playcanvas']));
});

test('a minified, gzipped copy of the bundle is no larger than the docs say', { timeout: 60_000 }, async () => {
    const [, kilobytes] = /`gridwork.mjs` \| \*\*(\d+)/.exec(readFileSync('docs/performance.md', 'utf8'));
    const { code } = await minify(bundle, { module: true });
    expect(gzipSync(code).length).toBeLessThan(1000 * kilobytes);
});

test('the bundle holds each shader function once in each language', () => {
    expect(bundle.match(/\b(fn|TraceHit) traceScene\(/gm)).toEqual(['fn traceScene(', 'TraceHit traceScene(']);
});

test.each([
    ['scripts/gpu/probe.ts', '../grid/body.js', 1],
    ['scripts/geometry/probe.ts', '../gpu/kernel.js', 1],
    ['scripts/grid/probe.ts', '../particles/particle-ring.js', 1],
    ['scripts/docking/probe.ts', '../particles/particle-ring.js', 1],
    ['scripts/particles/probe.ts', '../../editor/index.js', 1],
    ['scripts/particles/probe.ts', '../grid/body.js', 0]
])('the linter, when %s imports %s, finds %i faults', async (filePath, target, faults) => {
    const [{ messages }] = await new ESLint().lintText(`import '${target}';\n`, { filePath });
    expect(messages.map(({ ruleId }) => ruleId)).toEqual(Array(faults).fill('import-x/no-restricted-paths'));
});
