import {
    BUFFERUSAGE_COPY_DST,
    BUFFERUSAGE_INDIRECT,
    Compute,
    SHADERLANGUAGE_WGSL,
    Shader,
    StorageBuffer
} from 'playcanvas';
import type { WebgpuGraphicsDevice } from 'playcanvas';

import type { Binding } from './bindings.js';
import { WORKGROUP_SIZE } from './gpu-array.js';
import type { GpuArray } from './gpu-array.js';
import { beginJob, jobLength } from './job-budget.js';
import type { KernelBackend, KernelDeclaration } from './kernel-declaration.js';
import { cachedShader } from './shader-cache.js';
import { assemble } from './shader-module.js';
import type { ShaderModule } from './shader-module.js';

// The backlog holds the three arguments of an indirect dispatch, a count, and then the unfinished indices.
const BACKLOG_HEADER = 4;

function entryPoint(body: string): string {
    return `@compute @workgroup_size(${WORKGROUP_SIZE})
fn main(@builtin(global_invocation_id) thread: vec3u) {
    ${body}
}`;
}

function overRange(statement: string): string {
    return `uniform kernelFirst: u32;
uniform kernelCount: u32;
uniform kernelLength: u32;
${entryPoint(`if (thread.x >= uniform.kernelCount) { return; }
    let unwrapped = uniform.kernelFirst + thread.x;
    let index = select(unwrapped, unwrapped - uniform.kernelLength, unwrapped >= uniform.kernelLength);
    ${statement}`)}`;
}

function sieveIntoBacklog(): string {
    return `var<storage, read_write> kernelBacklog: array<atomic<u32>>;
${overRange(`if (!kernelSieve(index)) {
        let slot = atomicAdd(&kernelBacklog[3], 1u);
        atomicStore(&kernelBacklog[${BACKLOG_HEADER} + slot], index);
        if (slot % ${WORKGROUP_SIZE} == 0) { atomicAdd(&kernelBacklog[0], 1u); }
    }`)}`;
}

function overBacklog(): string {
    return `var<storage, read> kernelBacklog: array<u32>;
${entryPoint(`if (thread.x < kernelBacklog[3]) { kernelMain(kernelBacklog[${BACKLOG_HEADER} + thread.x]); }`)}`;
}

/** A kernel as compute. A sieve lists what it leaves, and the main function is dispatched over that list. */
export class ComputeBackend implements KernelBackend {
    private readonly device: WebgpuGraphicsDevice;
    private readonly shaders: Shader[];
    private readonly backlog: StorageBuffer | null = null;

    // A Compute holds one set of uniforms until it is submitted, so each run before then needs its own.
    private readonly pool: Compute[][] = [];
    private runsInSubmission = 0;
    private submission = -1;

    constructor(
        private readonly name: string,
        private readonly output: GpuArray,
        { main, sieve }: KernelDeclaration
    ) {
        this.device = output.device as WebgpuGraphicsDevice;
        if (sieve) {
            const bytes = 4 * (BACKLOG_HEADER + output.length);
            this.backlog = new StorageBuffer(this.device, bytes, BUFFERUSAGE_INDIRECT | BUFFERUSAGE_COPY_DST);
            this.backlog.write(0, new Uint32Array([0, 1, 1]), 0, 3);
            this.shaders = [this.compile(sieve, sieveIntoBacklog()), this.compile(main, overBacklog())];
        } else {
            this.shaders = [this.compile(main, overRange('kernelMain(index);'))];
        }
    }

    run(inputs: ReadonlyMap<string, Binding>, first: number, count: number, cost: number): void {
        const most = jobLength(cost);
        for (let done = 0; done < count; done += most) {
            const length = Math.min(count - done, most);
            beginJob(this.device, cost * length);
            this.dispatch(inputs, (first + done) % this.output.length, length);
        }
    }

    destroy(): void {
        this.pool.flat().forEach((compute) => compute.destroy());
        this.backlog?.destroy();
    }

    private dispatch(inputs: ReadonlyMap<string, Binding>, first: number, count: number): void {
        const computes = this.nextComputes();
        for (const compute of computes) {
            inputs.forEach((value, name) => compute.setParameter(name, value));
        }
        const [ranged] = computes;
        ranged.setParameter('kernelFirst', first);
        ranged.setParameter('kernelCount', count);
        ranged.setParameter('kernelLength', this.output.length);
        ranged.setupDispatch(Math.ceil(count / WORKGROUP_SIZE), 1, 1);

        this.backlog?.clear(0, 4);
        this.backlog?.clear(12, 4);
        this.device.computeDispatch(computes, this.name);
    }

    private compile(module: ShaderModule, entry: string): Shader {
        const cshader = `${assemble(module, 'wgsl')}\n${entry}`;
        const compile = (name: string): Shader =>
            new Shader(this.device, { name, shaderLanguage: SHADERLANGUAGE_WGSL, cshader });
        return cachedShader(this.device, module.name, cshader, compile);
    }

    private nextComputes(): Compute[] {
        if (this.submission !== this.device.submitVersion) {
            this.submission = this.device.submitVersion;
            this.runsInSubmission = 0;
        }
        return (this.pool[this.runsInSubmission++] ??= this.createComputes());
    }

    private createComputes(): Compute[] {
        const { backlog } = this;
        const computes = this.shaders.map((shader) => new Compute(this.device, shader, this.name));
        if (backlog) {
            computes.forEach((compute) => compute.setParameter('kernelBacklog', backlog));
            computes[1].setupIndirectDispatch(0, backlog);
        }
        return computes;
    }
}
