import type { GraphicsDevice } from 'playcanvas';

import { createArrayTexture } from '../../gpu/array-texture.js';
import type { Binding, BindingTarget } from '../../gpu/bindings.js';
import { GpuArray } from '../../gpu/gpu-array.js';
import { assemble } from '../../gpu/shader-module.js';
import type { ShaderModule } from '../../gpu/shader-module.js';
import { SwitchedKernel } from '../../gpu/switched-kernel.js';

const DECLARATIONS = {
    wgsl: /^(?:uniform|var(?:<storage, read>)?) (\w+): (\w+(?:<\w+)?)/gm,
    glsl: /^uniform (?:highp )?(\w+) (\w+)(\[)?/gm
};

/** About how many rays a node traces to find its surfaces, and to find whether they see one light. */
const NODE_RAYS = 32;
const LIGHT_RAYS = 4;

/** A kernel, the inputs that it declares with what stands in for each, and the switches that it looks at. */
interface Job {
    readonly kernel: SwitchedKernel;
    readonly inputs: Map<string, Binding | undefined>;
    readonly switches: string[];
    readonly traces: boolean;
}

/**
 * A lattice's kernels, which share most of their inputs. Each is compiled when it first runs, and takes what it
 * declares from one set of values. A table that has no value, as in an empty scene, is bound blank.
 */
export class LatticeKernels implements BindingTarget {
    private readonly values = new Map<string, Binding>();
    private readonly jobs = new Map<ShaderModule, Map<GpuArray, Job>>();
    private readonly blankArray: GpuArray;
    private readonly blankTable;

    /** @param switches - Read at each run. */
    constructor(
        private readonly device: GraphicsDevice,
        private readonly switches: Record<string, boolean>
    ) {
        this.blankArray = new GpuArray(device, ['blank'], 1);
        this.blankTable = createArrayTexture(device, 'blank', 1, 4);
    }

    setParameter(name: string, value: Binding): void {
        this.values.set(name, value);
    }

    /** Call before binding afresh, since what was bound may have been destroyed. */
    unbind(): void {
        this.values.clear();
    }

    /** @param updates - As in a KernelDeclaration. */
    run(shader: ShaderModule, output: GpuArray, first: number, count: number, updates = false): void {
        const { kernel, inputs, switches, traces } =
            this.jobs.get(shader)?.get(output) ?? this.add(shader, output, updates);
        for (const name of switches) {
            kernel.setSwitch(name, this.switches[name]);
        }
        for (const [name, blank] of inputs) {
            const value = this.values.get(name) ?? blank;
            if (value !== undefined) {
                kernel.setParameter(name, value);
            }
        }
        const lights = inputs.has('sceneLightCount') ? Number(this.values.get('sceneLightCount') ?? 0) : 0;
        kernel.run(first, count, traces ? Math.max(NODE_RAYS, LIGHT_RAYS * lights) : 1);
        output.bind(this);
    }

    /** Drops the kernels that write an array. */
    forget(output: GpuArray): void {
        for (const jobs of this.jobs.values()) {
            jobs.get(output)?.kernel.destroy();
            jobs.delete(output);
        }
    }

    destroy(): void {
        this.jobs.forEach((jobs) => jobs.forEach(({ kernel }) => kernel.destroy()));
        this.blankArray.destroy();
        this.blankTable.destroy();
    }

    private add(main: ShaderModule, output: GpuArray, updates: boolean): Job {
        const text = assemble(main, this.device.isWebGPU ? 'wgsl' : 'glsl');
        const job = {
            kernel: new SwitchedKernel(`Light-${main.name}`, output, { main, updates }),
            inputs: new Map(this.declaredInputs(text)),
            switches: Object.keys(this.switches).filter((name) => text.indexOf(name) !== text.lastIndexOf(name)),
            traces: text.includes('traceScene')
        };
        this.jobs.set(main, (this.jobs.get(main) ?? new Map<GpuArray, Job>()).set(output, job));
        return job;
    }

    private declaredInputs(text: string): [string, Binding | undefined][] {
        if (!this.device.isWebGPU) {
            return [...text.matchAll(DECLARATIONS.glsl)].map(([, type, name, array]) => [
                array ? `${name}[0]` : name,
                type === 'usampler2D' ? this.blankTable : undefined
            ]);
        }
        const blanks: Record<string, Binding> = {
            'texture_2d<u32': this.blankTable,
            'array<vec4u': this.blankArray.resources[0]
        };
        return [...text.matchAll(DECLARATIONS.wgsl)].map(([, name, type]) => [
            type === 'array<vec4f' ? `${name}[0]` : name,
            blanks[type]
        ]);
    }
}
