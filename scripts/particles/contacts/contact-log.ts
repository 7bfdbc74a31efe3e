import type { GraphicsDevice } from 'playcanvas';

import gatherShader from '#shaders/particles/contacts/gather-log.wgsl';

import type { BindingTarget } from '../../gpu/bindings.js';
import { GpuArray } from '../../gpu/gpu-array.js';
import { SwitchedKernel } from '../../gpu/switched-kernel.js';

import type { ContactRecorder } from './contact-recorder.js';

/** Its multiples, less their whole parts, spread evenly from 0 to 1. */
const GOLDEN_RATIO = 0.618033988749895;

/**
 * A step's impacts or deaths as a list on the GPU, at most one for each particle. If there are more than it holds, it
 * has an even sample of them. Shaders read it through shaders/particles/contacts/log.wgsl.
 */
export class ContactLog {
    readonly entries: GpuArray;

    /** The even and the odd origin, as they were when it was gathered. */
    readonly origins = new Float32Array(9);

    private readonly kernel: SwitchedKernel;
    private phase = 0;

    constructor(device: GraphicsDevice, length: number) {
        this.entries = new GpuArray(device, ['contactEntries[3]'], length, false);
        this.kernel = new SwitchedKernel('LogHits', this.entries, { main: gatherShader });
    }

    /** @param length - How many of its entries to use. */
    gather(contacts: ContactRecorder, length = this.entries.length, deaths = false): void {
        const { kernel } = this;
        const { points } = contacts.pool.origins;
        this.origins.set(points[0]);
        this.origins.set(points[1], 3);
        this.phase = (this.phase + GOLDEN_RATIO) % 1;
        contacts.bind(kernel);
        kernel.setSwitch('logTakesDeaths', deaths);
        kernel.setParameter('logLength', length);
        kernel.setParameter('logPhase', this.phase);
        kernel.run(0, length);
    }

    bind(target: BindingTarget): void {
        this.entries.bind(target);
        target.setParameter('contactOrigins', this.origins);
    }

    destroy(): void {
        this.kernel.destroy();
        this.entries.destroy();
    }
}
