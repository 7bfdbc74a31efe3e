import { PARTICLESORT_DISTANCE, PARTICLESORT_NEWER_FIRST } from 'playcanvas';
import type { GraphNode } from 'playcanvas';

import type { Binding } from '../../gpu/bindings.js';
import type { SwitchedTarget } from '../../gpu/switched-kernel.js';
import type { EmitterSettings } from '../emitter-settings.js';
import type { ParticlePool } from '../particle-pool.js';

import { DepthSorter } from './depth-sorter.js';
import { QUALITY_STEPS } from './drawing-layout.js';

/** Which of a pool's particles are drawn, and in what order. Supplies thinning.wgsl, and the order of look.wgsl. */
export class DrawOrder {
    /** How many are drawn, counting the dead that lie among the living. */
    count = 0;

    private kept = QUALITY_STEPS;
    private phase = 0;
    private sorter: DepthSorter | null = null;
    private sorted: Binding | null = null;

    constructor(
        private readonly pool: ParticlePool,
        private readonly settings: EmitterSettings
    ) {}

    /** Call when the particles have moved, for each camera in turn. */
    update(camera: GraphNode): void {
        const { device, ring } = this.pool;

        // The nth particle ever to be drawn has the serial number floor(n * QUALITY_STEPS / kept).
        const kept = (this.kept = Math.ceil(this.settings.quality * QUALITY_STEPS));
        const first = Math.ceil((ring.oldest * kept) / QUALITY_STEPS);
        this.count = Math.ceil((ring.next * kept) / QUALITY_STEPS) - first;
        this.phase = first * QUALITY_STEPS - ring.oldest * kept;

        if (this.settings.sort !== PARTICLESORT_DISTANCE) {
            this.destroy();
        } else if (this.count > 0) {
            const sorter = (this.sorter ??= new DepthSorter(device, ring.capacity));
            this.bindThinning(sorter.keys);
            this.sorted = sorter.sort(this.count, camera);
        }
    }

    bind(target: SwitchedTarget): void {
        this.bindThinning(target);
        target.setSwitch('lookIsSorted', this.sorted !== null);
        target.setSwitch('lookIsReversed', this.settings.sort === PARTICLESORT_NEWER_FIRST);
        // WebGPU wants even an array that is not read to be bound.
        target.setParameter('lookOrder', this.sorted ?? this.pool.state.resources[0]);
        target.setParameter('lookCount', this.count);
    }

    destroy(): void {
        this.sorter?.destroy();
        this.sorter = this.sorted = null;
    }

    private bindThinning(target: SwitchedTarget): void {
        this.pool.bindWindow(target);
        target.setSwitch('thinningIsOn', this.kept < QUALITY_STEPS);
        target.setParameter('thinningKept', this.kept);
        target.setParameter('thinningPhase', this.phase);
    }
}
