import { flatten } from './read-shader.js';

const UNIFORM = /^var<uniform> (\w+)/gm;

/** A file's own text in the engine's dialect, which declares `uniform x` and reads it as `uniform.x`. */
export function toEngineWgsl(shader) {
    const uniforms = new Set([...flatten(shader).matchAll(UNIFORM)].map((match) => match[1]));
    return shader.code
        .replace(UNIFORM, 'uniform $1')
        .replace(/(?<!^uniform |\.)\b\w+/gm, (name) => (uniforms.has(name) ? `uniform.${name}` : name));
}
