import type { GraphicsDevice, Mesh } from 'playcanvas';

import type { MeshPose } from '../geometry/mesh-pose.js';
import { runInSlices, runSlice, runWhole, timed } from '../geometry/sliced-work.js';
import type { SlicedWork } from '../geometry/sliced-work.js';

import { DeformingGrid } from './deforming/deforming-grid.js';
import { GridAtlas } from './grid-atlas.js';
import { GridEntry, NO_ROOM } from './grid-entry.js';
import type { MeshGrid } from './mesh-grid.js';

/** Builds and uploads grids in the background, and keeps each for as long as it is used. */
export class GridStore {
    readonly atlas: GridAtlas;

    /** Counts the times that a grid was added to the atlas, or found to have nothing to add. */
    version = 0;

    private readonly entries = new Map<Mesh | MeshPose, GridEntry>();
    private readonly deforming = new Map<DeformingGrid, GridEntry>();
    private readonly queue = new Set<GridEntry>();

    /** Meshes that are edited in every frame would never be ready if their reading were spread over several. */
    private readonly urgent = new Set<GridEntry>();
    private work: SlicedWork | null = null;
    private finished: Promise<void> = Promise.resolve();
    private deformedVersion = 0;

    /** @param live - See GridEntry. */
    constructor(
        private readonly device: GraphicsDevice,
        private readonly live: boolean
    ) {
        this.atlas = new GridAtlas(device);
    }

    /** While it is, the atlas is incomplete and must not be traced. */
    get busy(): boolean {
        return this.work !== null || this.queue.size > 0 || this.urgent.size > 0;
    }

    acquire(mesh: Mesh, pose: MeshPose | null): GridEntry {
        let entry = this.entries.get(pose ?? mesh);
        if (!entry) {
            entry = new GridEntry(mesh, pose, this.live);
            this.entries.set(pose ?? mesh, entry);
            this.queue.add(entry);
        }
        entry.users++;
        return entry;
    }

    release(entry: GridEntry): void {
        if (--entry.users > 0) {
            return;
        }
        this.entries.delete(entry.pose ?? entry.mesh);
        this.queue.delete(entry);
        this.urgent.delete(entry);
        this.discard(entry.grid);
        this.freeIfUnused();
    }

    /** Has a mesh read again. */
    markDirty(entry: GridEntry): void {
        const restless = entry.edits === 'restless' || (entry.edits === 'pending' && this.work !== null);
        entry.edits = restless ? 'restless' : 'pending';
        entry.dirty = true;
        (restless || entry.grid?.deformation ? this.urgent : this.queue).add(entry);
    }

    /** Works for a slice on what has been acquired, which finishes small meshes. The promise waits for the rest. */
    catchUp(): Promise<void> {
        if (this.work) {
            runSlice(this.work);
        } else {
            this.deforming.forEach(this.queueIfCramped);
            if (this.queue.size > 0) {
                this.work = this.drainQueue();
                this.finished = runInSlices(this.work);
            }
        }
        if (!this.work) {
            this.urgent.forEach(this.buildWhole);
        }
        return this.finished;
    }

    /** Brings the deforming grids to their meshes' present shapes. Call only while it is not busy. */
    deform(): void {
        for (const grid of this.deforming.keys()) {
            grid.update(this.atlas, this.deformedVersion !== this.version);
        }
        this.deformedVersion = this.version;
    }

    /** Makes their present shapes those at the start of the frame. */
    commit(): void {
        for (const grid of this.deforming.keys()) {
            grid.commit();
        }
    }

    private readonly queueIfCramped = (entry: GridEntry, grid: DeformingGrid): void => {
        if (grid.wantsRoom) {
            this.queue.add(entry);
        }
    };

    private readonly buildWhole = (entry: GridEntry): void => {
        this.urgent.delete(entry);
        runWhole(this.build(entry));
    };

    private discard(grid: MeshGrid | null): void {
        if (grid) {
            this.atlas.remove(grid);
        }
        if (grid instanceof DeformingGrid && this.deforming.delete(grid)) {
            grid.destroy();
        }
    }

    private freeIfUnused(): void {
        if (this.entries.size === 0) {
            // A build that nobody waits for would go on using a device that may be gone.
            this.work?.return();
            this.atlas.clear();
        }
    }

    private *drainQueue(): SlicedWork {
        try {
            for (const entry of this.queue) {
                this.queue.delete(entry);
                yield* timed(this.build(entry), (milliseconds) => (entry.buildMilliseconds += milliseconds));
                if (entry.edits === 'pending' && !entry.dirty) {
                    entry.edits = 'none';
                }
            }
        } finally {
            this.work = null;
            this.freeIfUnused();
        }
    }

    private *build(entry: GridEntry): SlicedWork {
        const grid = entry.dirty ? yield* entry.read(this.device, this.atlas.roomBeside(entry.grid)) : entry.grid;
        if (grid !== entry.grid || !grid) {
            this.discard(entry.grid);
        } else if (grid instanceof DeformingGrid && grid.wantsRoom && entry.users > 0) {
            this.atlas.remove(grid);
            grid.grow();
        } else {
            return;
        }

        if (grid instanceof DeformingGrid && grid !== entry.grid) {
            this.deforming.set(grid, entry);
        }
        entry.grid = grid;
        if (grid && !((yield* this.atlas.add(grid)) && entry.users > 0)) {
            this.discard(grid);
            entry.grid = null;
            entry.problem = NO_ROOM;
        }
        this.version++;
    }
}
