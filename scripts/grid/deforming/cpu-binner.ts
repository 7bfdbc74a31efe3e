import type { MeshPose } from '../../geometry/mesh-pose.js';
import type { IndexedTriangles } from '../../geometry/mesh-triangles.js';
import { binningMargin, packCorners, packNormal, toGridSpace } from '../grid-frame.js';
import { GRID_BOX_STEPS } from '../grid-layout.js';
import { cellCount } from '../lattice-size.js';
import { TRIANGLE_FLOATS } from '../mesh-grid.js';
import type { GridFrame } from '../mesh-grid.js';
import { greatest, least } from '../triangle-rasterizer.js';

import type { Binner } from './binner.js';
import { BOX_LENGTH, BoxLists } from './box-lists.js';

/** Poses and bins on the CPU, for WebGL2, which has no atomics. */
export class CpuBinner implements Binner {
    readonly contents: Uint32Array[];
    overflowed = false;

    private readonly indices: Uint32Array;
    private readonly slots: Float32Array[];

    /** The vertices in grid space, now and at the start of the frame. */
    private readonly now: Float32Array;
    private readonly before: Float32Array;
    private readonly vertexBoxes: Int16Array;
    private readonly triangleBoxes: Int16Array;
    private readonly triangles: Float32Array;
    private rest: Float32Array;
    private lists!: BoxLists;

    constructor(
        { positions, indices }: IndexedTriangles,
        private readonly meshPose: MeshPose | null
    ) {
        const count = indices.length / 3;
        this.rest = positions;
        this.indices = indices;
        this.slots = [positions.slice(), positions.slice()];
        this.now = positions.slice();
        this.before = positions.slice();
        this.vertexBoxes = new Int16Array((BOX_LENGTH * positions.length) / 3);
        this.triangleBoxes = new Int16Array(BOX_LENGTH * count);
        this.triangles = new Float32Array(2 * TRIANGLE_FLOATS * count);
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
        const { lists, contents } = this;
        toGridSpace(this.now, this.slots[slot], frame, 0, this.rest.length / 3);
        toGridSpace(this.before, this.slots[earlierSlot], frame, 0, this.rest.length / 3);
        this.sweepVertices(frame);
        this.sweepTriangles();
        const fits = lists.fill(frame.dimensions);
        this.overflowed ||= !fits;
        contents[1] = lists.cells.subarray(0, cellCount(frame.dimensions));
        contents[2] = lists.references.subarray(0, lists.length);
        return fits;
    }

    reserve(words: number): void {
        this.lists = new BoxLists(this.triangleBoxes, words);
        this.overflowed = false;
    }

    destroy(): void {
        // It holds nothing on the GPU.
    }

    private sweepVertices(frame: GridFrame): void {
        const { now, before, vertexBoxes } = this;
        for (const [axis, margin] of binningMargin(frame).entries()) {
            const [corner, lastStep] = [frame.corner[axis], GRID_BOX_STEPS * frame.dimensions[axis] - 1];
            for (let i = axis; i < now.length; i += 3) {
                const low = GRID_BOX_STEPS * ((now[i] < before[i] ? now[i] : before[i]) - corner - margin);
                const high = GRID_BOX_STEPS * ((now[i] > before[i] ? now[i] : before[i]) - corner + margin);
                vertexBoxes[2 * i] = low > 0 ? (low < lastStep ? low : lastStep) : 0;
                vertexBoxes[2 * i + 1] = high > 0 ? (high < lastStep ? high : lastStep) : 0;
            }
        }
    }

    private sweepTriangles(): void {
        const { triangles, indices, vertexBoxes: ends, triangleBoxes } = this;
        const earlier = triangles.length / 2;
        for (let triangle = 0, at = 0; at < earlier; triangle++, at += TRIANGLE_FLOATS) {
            const a = BOX_LENGTH * indices[3 * triangle];
            const b = BOX_LENGTH * indices[3 * triangle + 1];
            const c = BOX_LENGTH * indices[3 * triangle + 2];
            const box = BOX_LENGTH * triangle;
            for (let i = 0; i < BOX_LENGTH; i += 2) {
                triangleBoxes[box + i] = least(ends[a + i], ends[b + i], ends[c + i]);
                triangleBoxes[box + i + 1] = greatest(ends[a + i + 1], ends[b + i + 1], ends[c + i + 1]);
            }
            packCorners(triangles, at, this.now, indices, triangle);
            packCorners(triangles, earlier + at, this.before, indices, triangle);
            if (!packNormal(triangles, at) && !packNormal(triangles, earlier + at)) {
                triangleBoxes[box + BOX_LENGTH - 1] = -GRID_BOX_STEPS;
            }
        }
    }
}
