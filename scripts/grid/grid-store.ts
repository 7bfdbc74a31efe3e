import type { GraphicsDevice, Mesh } from 'playcanvas';

import type { MeshPose } from '../geometry/mesh-pose.js';
import { readTriangles, triangleCount } from '../geometry/mesh-triangles.js';
import { runInSlices, runSlice, timed, whileWanted } from '../geometry/sliced-work.js';
import type { SlicedWork } from '../geometry/sliced-work.js';

import { buildGrid } from './build-grid.js';
import { GridAtlas } from './grid-atlas.js';
import type { MeshGrid } from './mesh-grid.js';

const MAX_MESH_TRIANGLES = 5_000_000;

/** The grid of one mesh, shared by all that draw it. */
export class GridEntry {
    /** Null until it is built, and afterwards if there is nothing to hit. */
    grid: MeshGrid | null = null;

    /** What was left out, and the cure, to follow the mesh's name in a warning. */
    problem: string | null = null;

    /** Main-thread time, without the pauses between slices. */
    buildMilliseconds = 0;
    users = 0;

    constructor(
        readonly mesh: Mesh,
        readonly pose: MeshPose | null
    ) {}
}

/** Builds and uploads grids in the background, and keeps each for as long as it is used. */
export class GridStore {
    readonly atlas: GridAtlas;

    /** Counts the grids that have been finished. */
    version = 0;

    private readonly entries = new Map<Mesh | MeshPose, GridEntry>();
    private readonly queue = new Set<GridEntry>();
    private work: SlicedWork | null = null;
    private finished: Promise<void> = Promise.resolve();

    constructor(device: GraphicsDevice) {
        this.atlas = new GridAtlas(device);
    }

    /** While it is, the atlas is incomplete and must not be traced. */
    get busy(): boolean {
        return this.work !== null || this.queue.size > 0;
    }

    acquire(mesh: Mesh, pose: MeshPose | null): GridEntry {
        let entry = this.entries.get(pose ?? mesh);
        if (!entry) {
            entry = new GridEntry(mesh, pose);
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
        if (entry.grid) {
            this.atlas.remove(entry.grid);
        }
        this.freeIfUnused();
    }

    /** Works for a slice on what has been acquired, which finishes small meshes. The promise waits for the rest. */
    catchUp(): Promise<void> {
        if (this.work) {
            runSlice(this.work);
        } else if (this.queue.size > 0) {
            this.work = this.drainQueue();
            this.finished = runInSlices(this.work);
        }
        return this.finished;
    }

    private freeIfUnused(): void {
        if (this.entries.size === 0 && !this.work) {
            this.atlas.clear();
        }
    }

    private *drainQueue(): SlicedWork {
        try {
            for (const entry of this.queue) {
                this.queue.delete(entry);
                yield* timed(this.build(entry), (milliseconds) => (entry.buildMilliseconds += milliseconds));
                this.version++;
            }
        } finally {
            this.work = null;
            this.freeIfUnused();
        }
    }

    private *build(entry: GridEntry): SlicedWork {
        const count = triangleCount(entry.mesh);
        if (count === 0) {
            // It was destroyed while it waited.
            return;
        }
        if (count > MAX_MESH_TRIANGLES) {
            entry.problem = `has ${count} triangles, over the limit of ${MAX_MESH_TRIANGLES}, and is skipped. Simplify it.`;
            return;
        }
        const wanted = (): boolean => entry.users > 0;
        const triangles = yield* whileWanted(readTriangles(entry.mesh, entry.pose), wanted);
        const grid = triangles && (yield* whileWanted(buildGrid(triangles), wanted));
        if (triangles?.invalidCount) {
            entry.problem =
                `has ${triangles.invalidCount} of its ${count} triangles skipped, because a vertex is NaN, infinite ` +
                'or missing. Repair the mesh and export it again.';
        }
        if (!grid) {
            return;
        }
        const added = yield* this.atlas.add(grid);
        if (added && wanted()) {
            entry.grid = grid;
        } else {
            this.atlas.remove(grid);
            entry.problem = "is skipped, because the scene's triangles exceed what this device can hold. Simplify it.";
        }
    }
}
