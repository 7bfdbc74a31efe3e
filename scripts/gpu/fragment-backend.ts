import type { RenderPass, Texture } from 'playcanvas';

import type { Binding } from './bindings.js';
import {
    COVERING_VERTEX_SHADER,
    coveringTriangle,
    createFragmentPass,
    destroyFragmentPass,
    elementGlue
} from './fragment-pass.js';
import type { FragmentRunner } from './fragment-pass.js';
import { FragmentSieve } from './fragment-sieve.js';
import type { GpuArray } from './gpu-array.js';
import type { KernelBackend, KernelDeclaration } from './kernel-declaration.js';
import { assemble } from './shader-module.js';
import { TEXEL_ROW_LENGTH, TILE_SIDE } from './texel-layout.js';

/** What every WebGL2 device has. */
const DRAW_BUFFERS = 4;

/** Runs a kernel, and stores as many of its fields as one pass can, from `first` on. */
function singlePass(
    name: string,
    output: GpuArray,
    { main, updates = false, notes = [] }: KernelDeclaration,
    first: number
): FragmentRunner {
    const arrays = [output, ...notes];
    const stored = arrays.flatMap(({ fields }) => fields).slice(first, first + DRAW_BUFFERS);
    const targets = (): Texture[] =>
        arrays.flatMap(({ resources }) => resources as Texture[]).slice(first, first + DRAW_BUFFERS);
    const fragment = `${assemble(main, 'glsl')}
${elementGlue(output.fields, updates, stored)}
void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    if (!kernelInRange(kernelIndex(texel))) discard;
    kernelLoad(texel);
    kernelMain(kernelIndex(texel));
    kernelStore();
}`;
    const program = { name: main.name, vertex: COVERING_VERTEX_SHADER, fragment };
    const rows = coveringTriangle();
    const passes = new Map<unknown, RenderPass>();
    return {
        drawRows(top, bottom, width) {
            const pass = passes.get(output.resources) ?? createFragmentPass(name, program, targets(), rows);
            passes.set(output.resources, pass);
            rows.scissor.set(0, top, width, bottom - top);
            pass.render();
        },
        destroy: () => passes.forEach(destroyFragmentPass)
    };
}

/** A kernel as fragment passes, with a fragment for each element. */
export class FragmentBackend implements KernelBackend {
    private readonly runners: FragmentRunner[];
    private readonly updates: boolean;

    constructor(
        name: string,
        private readonly output: GpuArray,
        declaration: KernelDeclaration
    ) {
        const { main, sieve, updates = false, notes = [] } = declaration;
        this.updates = updates;
        const length = Math.ceil(output.fields.length / DRAW_BUFFERS);
        this.runners = sieve
            ? [new FragmentSieve(name, output, main, sieve, updates, notes)]
            : Array.from({ length }, (_, i) => singlePass(name, output, declaration, DRAW_BUFFERS * i));
    }

    run(inputs: ReadonlyMap<string, Binding>, first: number, count: number): void {
        const { output } = this;
        const { scope } = output.device;
        inputs.forEach((value, name) => scope.resolve(name).setValue(value));
        scope.resolve('kernelFirst').setValue(first);
        scope.resolve('kernelCount').setValue(count);
        scope.resolve('kernelLength').setValue(output.length);

        if (this.updates) {
            output.swapTextures();
        }
        const wrapped = first + count - output.length;
        if (wrapped <= 0) {
            this.draw(first, first + count);
        } else if (first - wrapped < TILE_SIDE * TEXEL_ROW_LENGTH) {
            // The two ends may share a tile, which must be drawn only once.
            this.draw(0, output.length);
        } else {
            this.draw(first, output.length);
            this.draw(0, wrapped);
        }
    }

    destroy(): void {
        this.runners.forEach((runner) => runner.destroy());
    }

    private draw(first: number, end: number): void {
        const top = Math.floor(first / TEXEL_ROW_LENGTH);
        for (const runner of this.runners) {
            runner.drawRows(top, Math.ceil(end / TEXEL_ROW_LENGTH), Math.min(end, TEXEL_ROW_LENGTH));
        }
    }
}
