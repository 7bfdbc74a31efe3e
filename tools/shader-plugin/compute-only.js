import { NagaError, parseWgsl, validate } from 'naga-wasm';

import { flatten } from './read-shader.js';

const RESOURCE = /^var(?:<(?:uniform|storage)[^>]*>)? \w+:/gm;

/** Whether a file needs atomics or scattered writes, which WebGL2 lacks, and so gets no GLSL. */
export const isComputeOnly = (path) => path.endsWith('.compute.wgsl');

/** Validates such a file, together with all that it includes, and gives its empty GLSL. */
export function withoutGlsl(shader) {
    let binding = 0;
    try {
        validate(parseWgsl(flatten(shader).replace(RESOURCE, (text) => `@group(0) @binding(${binding++}) ${text}`)));
        return '';
    } catch (error) {
        throw error instanceof NagaError ? new Error(`${shader.path}\n${error.formatted}`, { cause: error }) : error;
    }
}
