import { flatten } from './read-shader.js';

const UNIFORM = /^var<uniform> (\w+)/gm;

const WIDE_ARRAY = /^(var<storage, \w+> (\w+)): array<array<vec4u, (\d)>>;/gm;

/** Lays a wide field out as one plane for each texel, so that neighbouring threads read neighbouring memory. */
function planarWideArrays(shader) {
    let code = shader.code.replace(WIDE_ARRAY, '$1: array<vec4u>;');
    for (const [, , name, width] of flatten(shader).matchAll(WIDE_ARRAY)) {
        const element = new RegExp(`\\b${name}\\[([^\\]]+)\\]\\[(\\d)\\]`, 'g');
        code = code.replace(element, `${name}[$1 + arrayLength(&${name}) / ${width} * $2]`);
    }
    return code;
}

/** A file's own text in the engine's dialect, which declares `uniform x` and reads it as `uniform.x`. */
export function toEngineWgsl(shader) {
    const uniforms = new Set([...flatten(shader).matchAll(UNIFORM)].map((match) => match[1]));
    return planarWideArrays(shader)
        .replace(UNIFORM, 'uniform $1')
        .replace(/(?<!^uniform |\.)\b\w+/gm, (name) => (uniforms.has(name) ? `uniform.${name}` : name));
}
