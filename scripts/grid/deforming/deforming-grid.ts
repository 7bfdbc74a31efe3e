import type { GraphicsDevice } from 'playcanvas';

import { Bounds } from '../../geometry/bounds.js';
import type { MeshPose } from '../../geometry/mesh-pose.js';
import type { IndexedTriangles } from '../../geometry/mesh-triangles.js';
import { PoseBounds } from '../../geometry/pose-bounds.js';
import { runWhole } from '../../geometry/sliced-work.js';
import type { SlicedWork } from '../../geometry/sliced-work.js';
import { GpuArray } from '../../gpu/gpu-array.js';
import type { GridAtlas } from '../grid-atlas.js';
import { chooseFrame } from '../grid-frame.js';
import { TRIANGLE_FLOATS } from '../mesh-grid.js';
import type { Deformation, GridFrame, MeshGrid } from '../mesh-grid.js';
import { GROUP_WORDS } from '../reference-lists.js';
import { firstIndices } from '../word-list.js';

import type { Binner } from './binner.js';
import { CpuBinner } from './cpu-binner.js';
import { GpuBinner } from './gpu-binner.js';

/** Two poses of this many triangles fit the smallest binding that WebGPU allows. */
export const MAX_DEFORMING_TRIANGLES = 1_000_000;

/** A tenth of what a still mesh gets, since every reference is paid for in every frame. */
const CELLS_PER_TRIANGLE = 0.25;

// Room for references, in groups of four. Past the most, fewer cells are quicker than longer lists to build.
const FIRST_GROUPS_PER_TRIANGLE = 2;
const MOST_GROUPS_PER_TRIANGLE = 16;
const MOST_GROUPS = 2 ** 22;

/** The frame of a pose that is not finite, or has no size. No body with it is solid. */
const NOWHERE: GridFrame = {
    anchor: [0, 0, 0],
    cellSize: [0, 0, 0],
    corner: [0, 0, 0],
    dimensions: [1, 1, 1],
    extent: [0, 0, 0]
};

function isUsable({ longestExtent }: Bounds): boolean {
    return longestExtent > 0 && longestExtent < Infinity;
}

/**
 * The grid of a mesh that is skinned, morphed or edited: one lattice over the boxes that its triangles sweep from the
 * start of the frame, rebuilt whenever its shape changes.
 */
export class DeformingGrid implements MeshGrid, Deformation {
    /** @param rest - The triangles before any pose. */
    static *create(device: GraphicsDevice, rest: IndexedTriangles, pose: MeshPose | null): SlicedWork<DeformingGrid> {
        yield* pose?.prepare() ?? [];
        const bounds = yield* PoseBounds.create(rest.positions, pose);
        const deltaWords = (pose?.deltas.length ?? 0) * rest.positions.length;
        const inCompute = device.isWebGPU && deltaWords <= 4 * GpuArray.maxLength(device);
        const binner = inCompute ? new GpuBinner(device, rest, pose) : new CpuBinner(rest, pose);
        return new DeformingGrid(firstIndices(rest.indices.length / 3), pose, bounds, binner);
    }

    frame = NOWHERE;
    readonly triangles = new Float32Array(0);
    readonly cells = new Uint32Array(0);
    readonly references = this.cells;
    readonly deformation: Deformation = this;
    version = 0;
    underWay = false;
    room: readonly number[] = [];

    private readonly slotBounds = [new Bounds(), new Bounds()];
    private readonly swept = new Bounds();
    private groups = 0;
    private slot = 0;
    private earlierSlot = 0;
    private reshaped = false;
    private outdated = true;

    private constructor(
        readonly sources: Uint32Array,
        private readonly pose: MeshPose | null,
        private poseBounds: PoseBounds,
        private readonly binner: Binner
    ) {
        this.grow();
        // A posed mesh starts in the pose that it has when it is first placed; an edited one as it was before the edit.
        if (pose) {
            this.reshaped = true;
        } else {
            this.takePose();
        }
    }

    get wantsRoom(): boolean {
        const most = Math.min(MOST_GROUPS_PER_TRIANGLE * this.sources.length, MOST_GROUPS);
        return this.binner.overflowed && 2 * this.groups <= most;
    }

    /** It must then be added to the atlas again. */
    grow(): void {
        const count = this.sources.length;
        this.groups = 2 * this.groups || FIRST_GROUPS_PER_TRIANGLE * (count + 1);
        const referenceWords = GROUP_WORDS * this.groups;
        this.room = [2 * TRIANGLE_FLOATS * count, count, referenceWords];
        this.binner.reserve(referenceWords);
        this.outdated = true;
    }

    /** Takes the positions of an edit that kept the triangles. */
    edit(positions: Float32Array): void {
        this.binner.setRest(positions);
        this.poseBounds = runWhole(PoseBounds.create(positions, this.pose));
        this.reshaped = true;
    }

    commit(): void {
        if (this.underWay) {
            this.earlierSlot = this.slot;
            this.underWay = false;
            this.version++;
        }
    }

    /** @param atlasChanged - Whether the atlas may have lost its contents. */
    update(atlas: GridAtlas, atlasChanged: boolean): void {
        if (this.pose?.update() || this.reshaped) {
            this.slot = 1 - this.earlierSlot;
            this.takePose();
        }
        const { outdated } = this;
        if (outdated) {
            this.rebuild();
        }
        if ((outdated || atlasChanged) && this.frame !== NOWHERE) {
            atlas.refill(this, this.binner.contents);
        }
    }

    destroy(): void {
        this.binner.destroy();
    }

    private takePose(): void {
        this.binner.pose(this.slot);
        this.poseBounds.measure(this.slotBounds[this.slot]);
        this.reshaped = false;
        this.outdated = true;
    }

    private rebuild(): void {
        const { slot, slotBounds, swept } = this;
        if (!isUsable(slotBounds[this.earlierSlot])) {
            this.earlierSlot = slot;
        }
        this.underWay = this.earlierSlot !== slot;
        this.version++;
        this.outdated = false;
        this.frame = NOWHERE;
        swept.clear().add(slotBounds[slot]).add(slotBounds[this.earlierSlot]);

        // A single cell always fits.
        for (let cells = CELLS_PER_TRIANGLE * this.sources.length; isUsable(swept); cells /= 4) {
            this.frame = chooseFrame(swept, cells);
            if (this.binner.bin(this.frame, this.earlierSlot, slot)) {
                return;
            }
        }
    }
}
