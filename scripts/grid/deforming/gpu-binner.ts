import type { GraphicsDevice, StorageBuffer } from 'playcanvas';

import allocateShader from '#shaders/grid/deforming/allocate.compute.wgsl';
import countShader from '#shaders/grid/deforming/count.compute.wgsl';
import placeShader from '#shaders/grid/deforming/place.compute.wgsl';
import scatterShader from '#shaders/grid/deforming/scatter.compute.wgsl';

import type { MeshPose } from '../../geometry/mesh-pose.js';
import type { IndexedTriangles } from '../../geometry/mesh-triangles.js';
import type { Binding } from '../../gpu/bindings.js';
import { GpuArray } from '../../gpu/gpu-array.js';
import { Kernel } from '../../gpu/kernel.js';
import { createStorage, storageOf } from '../../gpu/storage.js';
import { binningMargin } from '../grid-frame.js';
import { DEFORM_ALLOWANCE, DEFORM_CELL_COUNTERS, DEFORM_FULL_LEVELS, GRID_GROUP_TEXELS } from '../grid-layout.js';
import { cellCount } from '../lattice-size.js';
import { TRIANGLE_FLOATS } from '../mesh-grid.js';
import type { GridFrame } from '../mesh-grid.js';

import type { Binner } from './binner.js';
import { GpuPoser } from './gpu-poser.js';

/** Asking whether a run overflowed takes a submission, and only an overflow that lasts is worth growing for. */
const RUNS_PER_CHECK = 8;

/** Poses and bins in compute. The CPU sends a pose, and waits for nothing. */
export class GpuBinner implements Binner {
    readonly contents: StorageBuffer[];
    overflowed = false;

    private readonly poser: GpuPoser;
    private readonly boxes: GpuArray;
    private readonly indices: StorageBuffer;
    private readonly counters: StorageBuffer;
    private readonly kernels: Kernel[];
    private readonly space = new Float32Array(9);
    private readonly lattice = new Float32Array(9);
    private runs = 0;

    constructor(
        private readonly device: GraphicsDevice,
        { positions, indices }: IndexedTriangles,
        pose: MeshPose | null
    ) {
        const count = indices.length / 3;
        this.poser = new GpuPoser(device, positions, pose);
        this.boxes = new GpuArray(device, ['deformBoxes'], count);
        this.kernels = Object.entries({
            PlaceTriangles: placeShader,
            CountReferences: countShader,
            AllocateLists: allocateShader,
            ScatterReferences: scatterShader
        }).map(([name, main]) => new Kernel(name, this.boxes, { main }));

        this.indices = storageOf(device, 'deformIndices', indices);
        this.counters = createStorage(device, 'deformCounters', DEFORM_CELL_COUNTERS + 2 * count);
        this.contents = [
            createStorage(device, 'deformTriangles', 2 * TRIANGLE_FLOATS * count),
            createStorage(device, 'deformCells', count)
        ];
        this.bind('deformIndices', this.indices);
        this.bind('deformCounters', this.counters);
        this.bind('deformTriangles', this.contents[0]);
        this.bind('deformCells', this.contents[1]);
        this.bind('deformTriangleCount', count);
        this.bind('deformSpace', this.space);
        this.bind('deformLattice', this.lattice);
    }

    setRest(positions: Float32Array): void {
        this.poser.setRest(positions);
    }

    pose(slot: number): void {
        this.poser.run(slot);
    }

    bin(frame: GridFrame, earlierSlot: number, slot: number): boolean {
        const { space, lattice, boxes } = this;
        const cells = cellCount(frame.dimensions);
        space.set([...frame.anchor, ...frame.cellSize.map((size) => 1 / size), ...frame.corner]);
        lattice.set([...frame.dimensions, ...binningMargin(frame)]);
        this.bind('deformVertices', this.poser.slots[slot].resources[0]);
        this.bind('deformEarlierVertices', this.poser.slots[earlierSlot].resources[0]);

        // Each list may end in three references that are unused.
        const references = this.contents[2].byteSize / (GRID_GROUP_TEXELS * Uint32Array.BYTES_PER_ELEMENT);
        this.bind('deformSpareReferences', references - DEFORM_ALLOWANCE * boxes.length - 3 * cells);
        this.counters.clear();
        const [place, count, allocate, scatter] = this.kernels;
        place.run(0, boxes.length);
        count.run(0, boxes.length);
        allocate.run(0, cells);
        scatter.run(0, boxes.length);

        if (++this.runs % RUNS_PER_CHECK === 0) {
            void this.checkForOverflow();
        }
        return true;
    }

    reserve(words: number): void {
        this.contents[2]?.destroy();
        this.contents[2] = createStorage(this.device, 'deformReferences', words);
        this.bind('deformReferences', this.contents[2]);
        this.overflowed = false;
    }

    destroy(): void {
        [...this.kernels, ...this.contents, this.poser, this.boxes, this.indices, this.counters].forEach((resource) =>
            resource.destroy()
        );
    }

    private bind(name: string, value: Binding): void {
        this.kernels.forEach((kernel) => kernel.setParameter(name, value));
    }

    private async checkForOverflow(): Promise<void> {
        const references = this.contents[2];
        const levels = new Uint32Array(1);
        // A read fails only with its device, and nothing is then left to grow.
        await this.counters
            .read(levels.byteLength * DEFORM_FULL_LEVELS, levels.byteLength, levels, true)
            .catch(() => null);
        this.overflowed ||= levels[0] !== 0 && references === this.contents[2];
    }
}
