import type { GpuArray } from './gpu-array.js';
import type { KernelDeclaration } from './kernel-declaration.js';
import { assemble } from './shader-module.js';
import { TEXEL_ROW_LENGTH } from './texel-layout.js';

// A loop of one turn, which unlike a branch is skipped by every driver.
const BOTH = {
    wgsl: 'fn kernelMain(i: u32) { for (var left = !kernelSieve(i); left; left = false) { kernelFinish(i); } }',
    glsl: 'void kernelMain(uint i) { for (bool left = !kernelSieve(i); left; left = false) { kernelFinish(i); } }'
};

/** For a single row of elements, a sieve's extra passes cost more than they save, so it runs within the main one. */
export function inlineSieveIfSmall(declaration: KernelDeclaration, { length }: GpuArray): KernelDeclaration {
    const { main, sieve } = declaration;
    if (!sieve || length > TEXEL_ROW_LENGTH) {
        return declaration;
    }
    const joined = { name: main.name, includes: [sieve, main], wgsl: '', glsl: '' };
    const text = (language: 'wgsl' | 'glsl'): string =>
        assemble(joined, language).replace('kernelMain(', 'kernelFinish(') + BOTH[language];
    return {
        ...declaration,
        sieve: undefined,
        main: { ...main, includes: [], wgsl: text('wgsl'), glsl: text('glsl') }
    };
}
