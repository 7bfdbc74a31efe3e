import markShader from '#shaders/particles/contacts/mark-runs.wgsl';
import scanShader from '#shaders/particles/contacts/scan-groups.wgsl';
import sumShader from '#shaders/particles/contacts/sum-groups.wgsl';

import type { BindingTarget } from '../../gpu/bindings.js';
import { GpuArray } from '../../gpu/gpu-array.js';
import { Kernel } from '../../gpu/kernel.js';
import type { SwitchedTarget } from '../../gpu/switched-kernel.js';
import type { ParticlePool } from '../particle-pool.js';

import { CONTACT_RUN, TALLY_ENTRY_BITS } from './contact-layout.js';

/** Takes the points of a step's impacts and deaths, through a ContactLog. */
export interface ContactConsumer {
    afterStep(contacts: ContactRecorder): void;
}

/**
 * Holds the notes that particles take in a step, and an index of the few that took any. Everything that learns of hits
 * gathers from these, which is the same work on both back ends.
 */
export class ContactRecorder {
    /** While there are any, notes include the point, normal and speed. */
    readonly consumers = new Set<ContactConsumer>();

    /** What a step's kernel writes besides the particles. It is a new array whenever they change. */
    notes: readonly GpuArray[];

    /** The last step's length, and the share of the frame that had passed at its end. */
    seconds = 0;
    frameShare = 0;

    readonly groupCapacity: number;

    private readonly tallies: GpuArray;
    private details: GpuArray;
    private countBits = 1;
    private readonly index: GpuArray[];
    private readonly kernels: Kernel[];

    constructor(readonly pool: ParticlePool) {
        const { device, ring } = pool;
        const runs = Math.ceil(ring.capacity / CONTACT_RUN);
        this.groupCapacity = Math.ceil(runs / CONTACT_RUN);
        this.tallies = new GpuArray(device, ['noteTallies'], ring.capacity);
        this.details = this.createDetails(false);
        this.notes = [this.tallies];
        this.index = [
            new GpuArray(device, ['runNoted', 'runImpacted', 'runDied', 'runFilters'], runs, false),
            new GpuArray(device, ['groupFilters', 'groupCounts'], this.groupCapacity),
            new GpuArray(device, ['groupEnds'], this.groupCapacity)
        ];
        this.kernels = Object.entries({ MarkHits: markShader, SumHits: sumShader, ScanHits: scanShader }).map(
            ([name, main], i) => new Kernel(name, this.index[i], { main })
        );
    }

    /** Call before a step, and before reading `notes`. */
    prepare(): void {
        const detailed = this.consumers.size > 0;
        if (detailed !== this.notes.length > 1) {
            this.details.destroy();
            this.details = this.createDetails(detailed);
            this.notes = detailed ? [this.tallies, this.details] : [this.tallies];
        }
    }

    /** Supplies shaders/particles/contacts/notes.wgsl. */
    bindNotes(kernel: SwitchedTarget, partCount: number): void {
        this.countBits = Math.max(TALLY_ENTRY_BITS - Math.ceil(Math.log2(partCount + 1)), 1);
        kernel.setParameter('tallyCountBits', this.countBits);
        kernel.setSwitch('noteHasDetails', this.notes.length > 1);
        this.tallies.bind(kernel);
        this.details.bind(kernel);
    }

    /** Call after a step in which there were particles, before any are retired. */
    record(seconds: number, frameShare: number): void {
        const [mark, sum, scan] = this.kernels;
        const runs = Math.ceil(this.pool.ring.count / CONTACT_RUN);
        const detailed = this.notes.length > 1;
        this.seconds = seconds;
        this.frameShare = frameShare;
        this.bind(mark);
        mark.run(0, runs);
        if (detailed || runs > CONTACT_RUN) {
            this.bind(sum);
            sum.run(0, this.groupCapacity);
        }
        if (detailed) {
            this.bind(scan);
            scan.run(0, this.groupCapacity);
            for (const consumer of this.consumers) {
                consumer.afterStep(this);
            }
        }
    }

    /** Supplies the particles, their notes and the index. */
    bind(target: BindingTarget): void {
        this.pool.bindWindow(target);
        this.tallies.bind(target);
        this.details.bind(target);
        for (const array of this.index) {
            array.bind(target);
        }
        target.setParameter('tallyCountBits', this.countBits);
        target.setParameter('groupCount', this.groupCapacity);
    }

    destroy(): void {
        [...this.kernels, ...this.index, this.tallies, this.details].forEach((resource) => resource.destroy());
    }

    // WebGPU wants a binding even for what is switched off.
    private createDetails(used: boolean): GpuArray {
        return new GpuArray(this.pool.device, ['noteDetails'], used ? this.pool.ring.capacity : 1);
    }
}
