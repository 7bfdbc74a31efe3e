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
import { beginJob, jobLength } from './job-budget.js';
import type { KernelBackend, KernelDeclaration } from './kernel-declaration.js';
import { assemble } from './shader-module.js';
import { TEXEL_ROW_LENGTH, TILE_SIDE } from './texel-layout.js';

/** What every WebGL2 device has. */
const DRAW_BUFFERS = 4;

/**
 * Runs a kernel, and stores as many of its fields as one pass can, from `first` on. On Direct3D and Metal a fragment
 * runs on after `discard`, so it also returns.
 */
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
    if (!kernelInRange(kernelIndex(texel))) { discard; return; }
    kernelLoad(texel);
    kernelMain(kernelIndex(texel));
    kernelStore();
}`;
    const program = { name: main.name, vertex: COVERING_VERTEX_SHADER, fragment };
    const rows = coveringTriangle();
    const passes = new Map<unknown, RenderPass>();
    return {
        drawRows(top, bottom, width) {
            const pass =
                passes.get(output.resources) ??
                createFragmentPass({ name, folder: main.folder }, program, targets(), rows);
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
    private readonly sieved: boolean;

    constructor(
        name: string,
        private readonly output: GpuArray,
        declaration: KernelDeclaration
    ) {
        const { main, sieve, updates = false, notes = [] } = declaration;
        this.updates = updates;
        this.sieved = Boolean(sieve);
        const length = Math.ceil(output.fields.length / DRAW_BUFFERS);
        this.runners = sieve
            ? [new FragmentSieve(name, output, main, sieve, updates, notes)]
            : Array.from({ length }, (_, i) => singlePass(name, output, declaration, DRAW_BUFFERS * i));
    }

    run(inputs: ReadonlyMap<string, Binding>, first: number, count: number, cost: number): void {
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
            this.draw(first, first + count, cost);
        } else if (first - wrapped < TILE_SIDE * TEXEL_ROW_LENGTH) {
            // The two ends may share a tile, which must be drawn only once.
            this.draw(0, output.length, cost);
        } else {
            this.draw(first, output.length, cost);
            this.draw(0, wrapped, cost);
        }
    }

    destroy(): void {
        this.runners.forEach((runner) => runner.destroy());
    }

    /** Jobs part at multiples of their length, so that no two share a tile. */
    private draw(first: number, end: number, cost: number): void {
        const most = Math.max(jobLength(cost), this.sieved ? TILE_SIDE * TEXEL_ROW_LENGTH : 0);
        for (let from = first; from < end;) {
            const to = Math.min(from - (from % most) + most, end);
            const [top, bottom] = [Math.floor(from / TEXEL_ROW_LENGTH), Math.ceil(to / TEXEL_ROW_LENGTH)];
            for (const runner of this.runners) {
                beginJob(this.output.device, cost * (to - from));
                runner.drawRows(top, bottom, Math.min(to, TEXEL_ROW_LENGTH));
            }
            from = to;
        }
    }
}
