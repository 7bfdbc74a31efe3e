import type { MeshPose } from '../../geometry/mesh-pose.js';
import type { IndexedTriangles } from '../../geometry/mesh-triangles.js';
import { runWhole } from '../../geometry/sliced-work.js';
import { CellBuilder } from '../cell-builder.js';
import { packTriangle, toGridSpace } from '../grid-frame.js';
import { TRIANGLE_FLOATS } from '../mesh-grid.js';
import type { GridFrame } from '../mesh-grid.js';

import type { Binner } from './binner.js';

/** Poses and bins by the code that builds still grids, for WebGL2, which has no atomics. */
export class CpuBinner implements Binner {
    readonly contents: Uint32Array[];
    overflowed = false;

    private readonly indices: Uint32Array;
    private readonly slots: Float32Array[];
    private readonly gridVertices: Float32Array[];
    private readonly triangles: Float32Array;

    /** Laid out as triangles, with the low corner of a box first and the high one twice after it. */
    private readonly sweptBoxes: Float32Array;
    private readonly members: Uint32Array;
    private rest: Float32Array;
    private builder!: CellBuilder;

    constructor(
        { positions, indices }: IndexedTriangles,
        private readonly meshPose: MeshPose | null
    ) {
        this.rest = positions;
        this.indices = indices;
        this.slots = [positions.slice(), positions.slice()];
        this.gridVertices = [positions.slice(), positions.slice()];
        this.members = new Uint32Array(indices.length / 3);
        this.sweptBoxes = new Float32Array(TRIANGLE_FLOATS * this.members.length);
        this.triangles = new Float32Array(2 * this.sweptBoxes.length);
        this.contents = [new Uint32Array(this.triangles.buffer)];
    }

    setRest(positions: Float32Array): void {
        this.rest = positions;
    }

    pose(slot: number): void {
        this.slots[slot].set(this.rest);
        this.meshPose?.moveVertices(this.slots[slot], 0, this.rest.length / 3);
    }

    bin(frame: GridFrame, earlierSlot: number, slot: number): boolean {
        const { builder, gridVertices, contents } = this;
        toGridSpace(gridVertices[0], this.slots[slot], frame, 0, this.rest.length / 3);
        toGridSpace(gridVertices[1], this.slots[earlierSlot], frame, 0, this.rest.length / 3);
        const fits = runWhole(builder.build(frame, this.members.subarray(0, this.packTriangles())));
        this.overflowed ||= !fits;
        contents[1] = builder.cells.view();
        contents[2] = builder.references.view();
        return fits;
    }

    reserve(words: number): void {
        this.builder = new CellBuilder(this.sweptBoxes, { leavesPerTriangle: 0, maxWords: words, hurried: true });
        this.overflowed = false;
    }

    destroy(): void {
        // It holds nothing on the GPU.
    }

    /** Returns how many have an area at either end of the frame, and so are members. */
    private packTriangles(): number {
        const { triangles, sweptBoxes, gridVertices, indices, members } = this;
        const earlier = sweptBoxes.length;
        let count = 0;
        for (let triangle = 0, at = 0; at < earlier; triangle++, at += TRIANGLE_FLOATS) {
            const hasArea = packTriangle(triangles, at, gridVertices[0], indices, triangle);
            if (packTriangle(triangles, earlier + at, gridVertices[1], indices, triangle) || hasArea) {
                members[count++] = triangle;
            }
            for (let first = at; first < at + 3; first++) {
                let [low, high] = [Infinity, -Infinity];
                for (let i = first; i < at + TRIANGLE_FLOATS; i += 4) {
                    const [now, before] = [triangles[i], triangles[earlier + i]];
                    low = now < low ? now : low;
                    low = before < low ? before : low;
                    high = now > high ? now : high;
                    high = before > high ? before : high;
                }
                sweptBoxes[first] = low;
                sweptBoxes[first + 4] = sweptBoxes[first + 8] = high;
            }
        }
        return count;
    }
}
