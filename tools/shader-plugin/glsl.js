import { NagaError, translate } from 'naga-wasm';

import { flatten } from './read-shader.js';

const STORAGE_ARRAY = /^var<storage, (read|read_write)> (\w+): array<vec4u>;/gm;
const WIDE_ARRAY = /^(var<storage, \w+>) (\w+): array<array<vec4u, (\d)>>;/gm;
const RESOURCE = /^var(?:<uniform>)? (\w+):/gm;
const DECLARATION = /^(?:fn|struct|const|var(?:<[^>]+>)?) (\w+)/gm;

/** Makes an array of each texel of a wide field, named as scripts/gpu/gpu-array.ts names its textures. */
function splitWideArrays(code) {
    for (const [declaration, kind, name, width] of [...code.matchAll(WIDE_ARRAY)]) {
        const parts = [...'ABCD'.slice(0, width)].map((letter) => name + letter);
        code = code
            .replace(declaration, parts.map((part) => `${kind} ${part}: array<vec4u>;`).join('\n'))
            .replace(new RegExp(`\\b${name}(\\[[^\\]]+\\])\\[(\\d)\\]`, 'g'), (_, index, part) => parts[part] + index);
    }
    return code;
}

/**
 * WebGL2 has no storage buffers. An array that is only read becomes a texture. One that is written becomes the
 * invocation's own element, which scripts/gpu/fragment-backend.ts loads and stores.
 */
function lowerStorageArrays(code) {
    code = splitWideArrays(code);
    for (const [declaration, access, name] of [...code.matchAll(STORAGE_ARRAY)]) {
        const [variable, element] =
            access === 'read'
                ? [`var ${name}: texture_2d<u32>;`, `textureLoad(${name}, gpuTexel($1), 0)`]
                : [`var<private> ${name}_own: vec4u;`, `${name}_own`];
        code = code.replace(declaration, variable).replace(new RegExp(`\\b${name}\\[([^\\]]+)\\]`, 'g'), element);
    }
    return code;
}

function runNaga(source, path) {
    try {
        return translate({
            from: 'wgsl',
            to: 'glsl',
            // Without the discard, naga silently leaves out functions that only a fragment shader may call.
            source: `${source}\n@fragment fn main() { discard; }`,
            options: { version: '300 es', stage: 'fragment', entryPoint: 'main', flags: { includeUnusedItems: true } }
        });
    } catch (error) {
        throw error instanceof NagaError ? new Error(`${path}\n${error.formatted}`, { cause: error }) : error;
    }
}

/** Naga's output as a map from each top-level name to its declaration. */
function splitDeclarations(glsl) {
    const body = glsl
        .replace(/^(#version|precision) .*/gm, '')
        .replace(/^layout\(std140\) uniform \w+ \{ (.+) \};/gm, 'uniform $1');
    const declarations = [...body.matchAll(/^\w.*(?:;$|\{$[^]*?^\};?)/gm)].map(([text]) => [
        /(\w+)(?:\[\d+\])?(?:\(|;| \{| =)/.exec(text)[1],
        text
    ]);
    return new Map(declarations.filter(([name]) => name !== 'main'));
}

const declaredNames = (code) => [...code.matchAll(DECLARATION)].map((match) => match[1]);

/**
 * A file's own declarations in GLSL ES 3.00. Validates it, together with all that it includes.
 *
 * @param {import('./read-shader.js').ShaderFile} shader - The file.
 * @param {(own: string, whole: string) => string} finish - Makes the result from those, and from all the declarations.
 */
export function toGlsl(shader, finish = (own) => own) {
    const resources = [];
    const whole = lowerStorageArrays(flatten(shader));
    const bound = whole.replace(RESOURCE, (text, name) => `@group(0) @binding(${resources.push(name) - 1}) ${text}`);
    const glsl = runNaga(bound, shader.path).replace(/_group_0_binding_(\d+)_fs/g, (_, binding) => resources[binding]);

    // Files are translated apart and joined at run time, which needs every name as it was written.
    const declarations = splitDeclarations(glsl);
    const written = declaredNames(whole);
    const stranger = [...declarations.keys()].find((name) => !written.includes(name));
    if (stranger) {
        throw new Error(
            `${shader.path}: naga invented the name "${stranger}". ` +
                'Rename a declaration that is reserved in GLSL, ends in a digit or shares its name with a parameter.'
        );
    }
    const own = declaredNames(lowerStorageArrays(shader.code));
    const texts = [...declarations].flatMap(([name, text]) => (own.includes(name) ? [text] : []));
    return finish(texts.join('\n'), [...declarations.values()].join('\n'));
}
