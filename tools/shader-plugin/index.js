import { readdirSync } from 'node:fs';
import { basename, resolve } from 'node:path';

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
            const code = toEngineWgsl(shader);
            const compact = (own, whole) => compactGlsl(own, whole, code);
            return `${imports.join('\n')}
export default {
    name: '${basename(path, '.wgsl')}',
    folder: '${/shaders[\\/](\w+)[\\/]/.exec(path)?.[1]}',
    includes: [${imports.map((_, i) => `include${i}`).join(', ')}],
    wgsl: ${literal(compactWgsl(code))},
    glsl: ${literal(isComputeOnly(path) ? withoutGlsl(shader) : toGlsl(shader, compact))}
};`;
        }
    };
}

/**
 * A rollup plugin that starts a bundle with every shader in a folder. The script is then in one piece, and gzip, which
 * looks back only 32 KB, finds like text beside like.
 */
export function shadersFirst(folder) {
    return {
        name: 'shaders-first',
        transform(code, id) {
            if (!this.getModuleInfo(id).isEntry) {
                return null;
            }
            const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.wgsl'));
            const imports = files.sort().map((file) => `import ${JSON.stringify(resolve(folder, file))};\n`);
            return imports.join('') + code;
        }
    };
}
