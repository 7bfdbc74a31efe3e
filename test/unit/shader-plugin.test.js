import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { parseAst } from 'rollup/parseAst';
import { afterAll, expect, test } from 'vitest';

import { compactGlsl, compactWgsl } from '../../tools/shader-plugin/compact.js';
import { toEngineWgsl } from '../../tools/shader-plugin/engine-wgsl.js';
import { toGlsl } from '../../tools/shader-plugin/glsl.js';
import { dropParentheses } from '../../tools/shader-plugin/parentheses.js';
import { readShader } from '../../tools/shader-plugin/read-shader.js';
import { random as seededRandom } from '../support/shapes.js';

const folder = mkdtempSync(join(tmpdir(), 'gridwork-shaders-'));
afterAll(() => rmSync(folder, { recursive: true }));

function write(name, text) {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
}

const read = (text) => readShader(write('main.wgsl', text));

write('base.wgsl', 'var<uniform> baseGain: f32;\nfn baseScale(x: f32) -> f32 { return baseGain * x; }');

test('each file keeps only its own text, and can use the uniforms of those that it includes', async () => {
    const shader = await read('#include "base.wgsl"\nfn mainValue() -> f32 { return baseScale(baseGain); } // Note');
    expect(toEngineWgsl(shader).trim()).toBe('fn mainValue() -> f32 { return baseScale(uniform.baseGain); }');
    expect(toGlsl(shader)).toMatch(/^float mainValue\(\) \{[^{}]*baseGain[^{}]*baseScale[^{}]*\}$/);
    expect(toEngineWgsl(shader.includes[0])).toMatch(/^uniform baseGain: f32;/);
    expect(toGlsl(shader.includes[0])).toMatch(/^uniform float baseGain;\nfloat baseScale/);
});

test('constants come from TypeScript', async () => {
    write('layout.ts', 'export const ROW_BITS: number = 3;\nexport const ROW = 2 ** ROW_BITS;');
    const shader = await read('#constants "layout.ts"\nfn mainRow(i: u32) -> u32 { return i * ROW + ROW_BITS; }');
    expect(toEngineWgsl(shader)).toContain('i * 8 + 3');
    expect(toGlsl(shader)).toContain('((i * 8u) + 3u)');
});

test('invalid WGSL fails the build, naming the file', async () => {
    const shader = await read('fn mainValue() -> f32 { return missing; }');
    expect(() => toGlsl(shader)).toThrow(/main\.wgsl[^]*missing/);
});

test('a name that translation would change fails the build', async () => {
    const shader = await read('fn blur2(x: f32) -> f32 { return x; }');
    expect(() => toGlsl(shader)).toThrow(/naga invented the name "blur2_"/);
});

test('a marked line is repeated with literal indices', async () => {
    const shader = await read('fn mainSum() -> i32 {\nvar sum = 0;\n#unroll i 3 sum += i * 5;\nreturn sum; }');
    expect(toEngineWgsl(shader)).toContain('sum += 0 * 5;\nsum += 1 * 5;\nsum += 2 * 5;\nreturn');
});

test('a wide field is planes of one buffer in WGSL, and a texture for each texel in GLSL', async () => {
    const shader = await read(`fn gpuTexel(i: u32) -> vec2u { return vec2u(i); }
var<storage, read> wide: array<array<vec4u, 3>>;
fn mainLast(i: u32) -> vec4u { return wide[i][2]; }`);
    expect(toEngineWgsl(shader)).toContain('wide[i + arrayLength(&wide) / 3 * 2]');
    expect(toGlsl(shader)).toMatch(/usampler2D wideA;[^]*texelFetch\(wideC,/);
});

test('compacting shortens locals, and moves no load past a call that writes', async () => {
    const shader = await read(`var<private> mainCount: f32;
fn mainBump() -> f32 { mainCount += 1.0; return mainCount; }
fn mainValue(distance: f32) -> f32 {
    let twice = mainCount + mainBump();
    return twice - -distance;
}`);
    expect(compactWgsl(toEngineWgsl(shader))).toContain(
        'fn mainValue(a:f32)->f32{let b=mainCount+mainBump();return b- -a;}'
    );
    const glsl = toGlsl(shader, (own, whole) => compactGlsl(own, whole, toEngineWgsl(shader)));
    expect(glsl).toContain('float c=mainCount;float d=mainBump();float b=c+d;return b- -a;');
});

test('dropping parentheses regroups nothing, in 2,000 expressions of seed 1', () => {
    const random = seededRandom(1);
    const pick = (items) => items[Math.floor(random() * items.length)];
    const operators = '|| && | ^ & == != < <= > >= << >> + - * / %'.split(' ');
    const forms = [
        (part) => `(${part()} ${pick(operators)} ${part()})`,
        (part) => `(${part()} ${pick(operators)} ${part()})`,
        (part) => `(${part()} ? ${part()} : ${part()})`,
        (part) => `${pick('-!~')}(${part()})`,
        (part) => `f(${part()}, ${part()})`,
        (part) => `(${part()} + a).x[${part()}]`
    ];
    const expression = (depth) => (random() * depth < 0.5 ? pick('abc') : pick(forms)(() => expression(depth - 1)));

    // JavaScript gives these operators the precedence that GLSL does.
    const tree = (code) => JSON.stringify(parseAst(code), (key, value) => (/^(?:start|end)$/.test(key) ? 0 : value));
    for (let i = 0; i < 2000; i++) {
        const code = `x = ${expression(4)};`;
        expect(tree(dropParentheses(code)), code).toBe(tree(code));
    }
    expect(dropParentheses('if ((a < ((b * c) + (d - -(e))))) {')).toBe('if (a < b * c + (d - -e)) {');
});
