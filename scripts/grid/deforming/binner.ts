import type { StorageBuffer } from 'playcanvas';

import type { GridFrame } from '../mesh-grid.js';

/** Keeps two poses of a mesh, in slots 0 and 1, and lists in cells the boxes that its triangles sweep between them. */
export interface Binner {
    /** The triangles, cells and references of the last run. */
    readonly contents: readonly (Uint32Array | StorageBuffer)[];

    /** Whether some run has had to coarsen its lists for want of room. On WebGPU this is learnt frames later. */
    readonly overflowed: boolean;

    /** Takes new rest positions, as many as before. */
    setRest(positions: Float32Array): void;

    /** Fills a slot with the mesh in its pose as that is now. */
    pose(slot: number): void;

    /** Takes a frame with no more cells than triangles. Returns false if it needs one with fewer. */
    bin(frame: GridFrame, earlierSlot: number, slot: number): boolean;

    /** Makes room for this many words of references. */
    reserve(words: number): void;
    destroy(): void;
}
