import { basename } from 'node:path';

import { compactGlsl, compactWgsl } from './compact.js';
import { isComputeOnly, withoutGlsl } from './compute-only.js';
import { toEngineWgsl } from './engine-wgsl.js';
import { toGlsl } from './glsl.js';
import { readShader } from './read-shader.js';

const literal = (text) =>
    `\`${text
        .replace(/^[ \t]+/gm, '')
        .replace(/\n\s*\n/g, '\n')
        .trim()}\``;

/**
 * A rollup plugin that turns each .wgsl file into a ShaderModule (scripts/gpu/shader-module.ts): the file's own text
 * in both languages, and imports of the files that it includes, so that a bundle holds each file once.
 */
export function wgsl() {
    return {
        name: 'wgsl',
        async load(path) {
            if (!path.endsWith('.wgsl')) {
                return null;
            }
            const shader = await readShader(path);
            const imports = shader.includes.map((file, i) => `import include${i} from ${JSON.stringify(file.path)};`);
            return `${imports.join('\n')}
export default {
    name: '${basename(path, '.wgsl')}',
    includes: [${imports.map((_, i) => `include${i}`).join(', ')}],
    wgsl: ${literal(compactWgsl(toEngineWgsl(shader)))},
    glsl: ${literal(isComputeOnly(path) ? withoutGlsl(shader) : toGlsl(shader, compactGlsl))}
};`;
        }
    };
}
