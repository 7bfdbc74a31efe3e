import type { GraphicsDevice, Mesh } from 'playcanvas';

import type { MeshPose } from '../geometry/mesh-pose.js';
import { readTriangles, triangleCount } from '../geometry/mesh-triangles.js';
import type { IndexedTriangles } from '../geometry/mesh-triangles.js';
import { whileWanted } from '../geometry/sliced-work.js';
import type { SlicedWork } from '../geometry/sliced-work.js';

import { buildGrid } from './build-grid.js';
import { DeformingGrid, MAX_DEFORMING_TRIANGLES } from './deforming/deforming-grid.js';
import type { MeshGrid } from './mesh-grid.js';

const MAX_MESH_TRIANGLES = 5_000_000;

export const NO_ROOM = "is skipped, because the scene's triangles exceed what this device can hold. Simplify it.";

function haveSameValues(a: Float32Array | Uint32Array, b: Float32Array | Uint32Array): boolean {
    let same = a.length === b.length;
    for (let i = 0; same && i < a.length; i++) {
        same = Object.is(a[i], b[i]);
    }
    return same;
}

/** The grid of one mesh, shared by all that draw it, or of one mesh instance that has a pose. */
export class GridEntry {
    /** Null until it is built, and afterwards if there is nothing to hit. */
    grid: MeshGrid | null = null;

    /** What was left out, and the cure, to follow the mesh's name in a warning. */
    problem: string | null = null;

    /** Main-thread time, without the pauses between slices. */
    buildMilliseconds = 0;
    users = 0;

    /** Whether the mesh may have been edited since it was read. */
    dirty = true;

    /** Whether an edit is still to be built. It is restless for good once edits have come faster than that. */
    edits: 'none' | 'pending' | 'restless' = 'none';

    /** What the grid was made from, in a live scene, to tell what an edit has changed. */
    private source: IndexedTriangles | null = null;

    /** @param live - Whether an edit that keeps the triangles deforms its grid. Otherwise the grid is built again. */
    constructor(
        readonly mesh: Mesh,
        readonly pose: MeshPose | null,
        private readonly live: boolean
    ) {}

    /**
     * Reads the mesh, and gives the grid for it: the present one, if that can serve.
     *
     * @param room - How many triangles the device can hold beside those of the scene's other meshes.
     */
    *read(device: GraphicsDevice, room: number): SlicedWork<MeshGrid | null> {
        const { mesh, pose, live } = this;
        const count = triangleCount(mesh);
        const limit = pose ? MAX_DEFORMING_TRIANGLES : MAX_MESH_TRIANGLES;
        this.dirty = false;
        this.problem = null;
        if (count > limit) {
            this.problem = `has ${count} triangles, over the limit of ${limit}, and is skipped. Simplify it.`;
        } else if (count > room) {
            this.problem = NO_ROOM;
        }

        // It has none if it was destroyed while it waited.
        const wanted = (): boolean => this.users > 0 && count > 0 && count <= Math.min(limit, room);
        const triangles = yield* whileWanted(readTriangles(mesh, null), wanted);
        if (triangles?.invalidCount) {
            this.problem =
                `has ${triangles.invalidCount} of its ${count} triangles skipped, because a vertex is NaN, huge ` +
                'or missing. Repair the mesh and export it again.';
        }
        const before = this.grid && this.source;
        this.source = live ? triangles : null;
        return triangles?.indices.length ? yield* whileWanted(this.gridFor(device, triangles, before), wanted) : null;
    }

    private *gridFor(
        device: GraphicsDevice,
        triangles: IndexedTriangles,
        before: IndexedTriangles | null
    ): SlicedWork<MeshGrid | null> {
        const { positions, indices } = triangles;
        const sameFaces = before?.positions.length === positions.length && haveSameValues(before.indices, indices);
        if (sameFaces && haveSameValues(before.positions, positions)) {
            return this.grid;
        }
        if (sameFaces && indices.length <= 3 * MAX_DEFORMING_TRIANGLES) {
            const grid =
                this.grid instanceof DeformingGrid ? this.grid : yield* DeformingGrid.create(device, before, null);
            grid.edit(positions);
            return grid;
        }
        return yield* this.pose ? DeformingGrid.create(device, triangles, this.pose) : buildGrid(triangles);
    }
}
