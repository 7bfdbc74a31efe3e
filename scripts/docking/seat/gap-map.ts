import type { GraphicsDevice } from 'playcanvas';

import closestShader from '#shaders/docking/closest-map.wgsl';
import insertionShader from '#shaders/docking/insertion-map.wgsl';

import type { Affine } from '../../geometry/affine.js';
import { GpuArray } from '../../gpu/gpu-array.js';
import { GpuTable } from '../../gpu/gpu-table.js';
import { Kernel } from '../../gpu/kernel.js';
import type { GapMetric } from '../docking-result.js';

import type { GpuTarget } from './gpu-target.js';
import type { SeatSamples } from './seat-samples.js';

const SHADERS = { insertion: insertionShader, closest: closestShader };

/** One set of seat samples on the GPU, and the passes that measure them. */
export class GapMap {
    private readonly table: GpuTable;
    private readonly readings: GpuArray;
    private readonly kernels: Partial<Record<GapMetric, Kernel>> = {};

    constructor(
        device: GraphicsDevice,
        readonly samples: SeatSamples
    ) {
        this.table = new GpuTable(device, 'seatSamples', 4);
        this.table.assign(new Uint32Array(samples.points.buffer, 0, 4 * samples.count));
        this.readings = new GpuArray(device, ['seatReadings'], samples.count, false);
    }

    /**
     * Records the pass and its read-back. See docking-layout.ts for what it gives.
     *
     * @param placement - From the samples' frame to the target's.
     */
    async measure(target: GpuTarget, placement: Affine, metric: GapMetric, reach: number): Promise<Float32Array> {
        const kernel = (this.kernels[metric] ??= new Kernel('GapMap', this.readings, { main: SHADERS[metric] }));
        target.bind(kernel, placement);
        this.table.bind(kernel);
        kernel.setParameter('closestReach', reach);
        kernel.run(0, this.samples.count);
        const { buffer, byteOffset, length } = await this.readings.read(0, 0, this.samples.count);
        return new Float32Array(buffer, byteOffset, length);
    }

    destroy(): void {
        Object.values(this.kernels).forEach((kernel) => kernel.destroy());
        this.readings.destroy();
        this.table.destroy();
    }
}
