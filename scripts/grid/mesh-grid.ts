import { GRID_TRIANGLE_TEXELS } from './grid-layout.js';

export const TRIANGLE_FLOATS = 4 * GRID_TRIANGLE_TEXELS;

/**
 * Grid space: a point of the mesh is `anchor + cellSize * point`, so that a top cell is a unit cube and the lattice
 * spans `corner` to `corner + dimensions`.
 */
export interface GridFrame {
    readonly anchor: readonly number[];
    readonly cellSize: readonly number[];
    readonly corner: readonly number[];
    readonly dimensions: readonly number[];

    /** Where the triangles end, which along a flat axis is short of where the lattice does. */
    readonly extent: readonly number[];
}

/** A mesh's triangles, in grid space, and the cells that list them: see grid-layout.ts. */
export interface MeshGrid {
    readonly frame: GridFrame;
    readonly triangles: Float32Array;

    /** For each triangle, its place among those that the grid was built from. It stays on the CPU. */
    readonly sources: Uint32Array;
    readonly cells: Uint32Array;
    readonly references: Uint32Array;
}

export function gridTriangleCount(grid: MeshGrid): number {
    return grid.triangles.length / TRIANGLE_FLOATS;
}

export function gridBytes({ triangles, cells, references }: MeshGrid): number {
    return triangles.byteLength + cells.byteLength + references.byteLength;
}
