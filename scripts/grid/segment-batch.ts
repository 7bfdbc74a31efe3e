import segmentsSieve from '#shaders/grid/segments-sieve.wgsl';
import segmentsShader from '#shaders/grid/segments-trace.wgsl';

import { GpuArray } from '../gpu/gpu-array.js';
import { GpuTable } from '../gpu/gpu-table.js';
import { Kernel } from '../gpu/kernel.js';

import type { BodyMask } from './body-mask.js';
import type { GridScene } from './grid-scene.js';

export const SEGMENT_FLOATS = 6;

/** The GPU's side of a query: segments in, hits out, as shaders/grid/segments.wgsl lays them out. */
export class SegmentBatch {
    readonly hits: GpuArray;

    private readonly segments: GpuTable;
    private readonly kernel: Kernel;
    private count = 0;

    constructor(
        private readonly scene: GridScene,
        private readonly mask: BodyMask,
        readonly capacity: number
    ) {
        this.segments = new GpuTable(scene.device, 'segmentPoints', 4);
        this.hits = new GpuArray(scene.device, ['segmentHits'], capacity);
        this.kernel = new Kernel('TraceSegments', this.hits, { main: segmentsShader, sieve: segmentsSieve });
    }

    /** @param points - Its buffer must reach to a multiple of four floats. */
    write(points: Float32Array): void {
        this.count = points.length / SEGMENT_FLOATS;
        this.segments.assign(new Uint32Array(points.buffer, points.byteOffset, 4 * Math.ceil(points.length / 4)));
    }

    /** Traces against the marked bodies. The scene must be ready, and not empty. */
    trace(): void {
        this.scene.bind(this.kernel);
        this.mask.bind(this.kernel);
        this.segments.bind(this.kernel);
        this.kernel.run(0, this.count);
    }

    read(): Promise<Uint32Array> {
        return this.hits.read(0, 0, this.count, true);
    }

    destroy(): void {
        this.kernel.destroy();
        this.hits.destroy();
        this.segments.destroy();
    }
}
