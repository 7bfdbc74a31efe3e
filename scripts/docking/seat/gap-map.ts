import type { GraphicsDevice } from 'playcanvas';

import binnedShader from '#shaders/docking/binned-lines.wgsl';
import closestShader from '#shaders/docking/closest.wgsl';
import walkedShader from '#shaders/docking/walked-lines.wgsl';

import type { Affine } from '../../geometry/affine.js';
import type { SlicedWork } from '../../geometry/sliced-work.js';
import { GpuArray } from '../../gpu/gpu-array.js';
import { GpuTable } from '../../gpu/gpu-table.js';
import { Kernel } from '../../gpu/kernel.js';
import type { ShaderModule } from '../../gpu/shader-module.js';
import { asFloats } from '../../gpu/words.js';
import type { Solid } from '../solid/solid.js';
import { treeDiameter } from '../solid/triangle-tree.js';

import type { SeatSamples } from './seat-samples.js';
import type { SeatRules } from './seat-statistics.js';
import { Shortlists } from './shortlists.js';
import type { TargetGrid } from './target-grid.js';
import type { TargetTree } from './target-tree.js';
import { TriangleBins } from './triangle-bins.js';

/** Of the size of the target and the seat: several roundings of a coordinate. */
const LINE_WIDTH = 2 ** -22;

/** A solid with what the GPU holds of it. */
export interface GpuTarget {
    readonly solid: Solid;
    readonly grid: TargetGrid;
    readonly tree: TargetTree;
}

/** One set of seat samples on the GPU, and the passes that measure them. */
export class GapMap {
    private readonly table: GpuTable;
    private readonly readings: GpuArray;
    private readonly bins: TriangleBins;
    private readonly shortlists: Shortlists;
    private readonly kernels = new Map<ShaderModule, Kernel>();

    constructor(
        device: GraphicsDevice,
        readonly samples: SeatSamples
    ) {
        this.table = new GpuTable(device, 'seatSamples', 4);
        this.table.assign(new Uint32Array(samples.points.buffer, 0, 4 * samples.count));
        this.readings = new GpuArray(device, ['seatReadings'], samples.count, false);
        this.bins = new TriangleBins(device, samples);
        this.shortlists = new Shortlists(device, samples);
    }

    /**
     * Records the passes for a pose. For closest points, the target's tree must have been uploaded.
     *
     * @param placement - From the samples' frame to the target's.
     */
    *measure({ solid, grid, tree }: GpuTarget, placement: Affine, { metric, reach }: SeatRules): SlicedWork {
        const { bins, shortlists, samples } = this;
        const width = LINE_WIDTH * (treeDiameter(solid.whole.tree) + samples.reach);
        const binned = bins.fill(solid.whole, placement, 4 * width);
        const lines = this.kernelOf(binned ? binnedShader : walkedShader);
        (binned ? bins : grid).bind(lines, placement);
        this.table.bind(lines);
        lines.setParameter('seatLineWidth', width);
        lines.run(0, samples.count);

        if (metric === 'closest') {
            yield* shortlists.fill(solid.tree, placement);
            const closest = this.kernelOf(closestShader);
            tree.bind(closest, placement);
            shortlists.bind(closest);
            closest.setParameter('closestReach', reach);
            closest.run(0, samples.count);
        }
    }

    /** See docking-layout.ts for what it gives, and `GpuArray.read` for `prompt`. */
    async read(prompt: boolean): Promise<Float32Array> {
        return asFloats(await this.readings.read(0, 0, this.samples.count, prompt));
    }

    destroy(): void {
        [...this.kernels.values(), this.readings, this.table, this.bins, this.shortlists].forEach((each) =>
            each.destroy()
        );
    }

    private kernelOf(main: ShaderModule): Kernel {
        const updates = main === closestShader;
        const kernel = this.kernels.get(main) ?? new Kernel('GapMap', this.readings, { main, updates });
        this.kernels.set(main, kernel);
        return kernel;
    }
}
