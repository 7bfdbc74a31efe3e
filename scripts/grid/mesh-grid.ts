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

    /** Only for a grid that is rebuilt as its mesh deforms. Its triangles, cells and references are on the GPU alone. */
    readonly deformation?: Deformation;
}

export interface Deformation {
    /** Counts the changes to its frame, and to whether it is `underWay`. */
    version: number;

    /** Whether its corners at the start of the frame, which follow the present ones in the atlas, are elsewhere. */
    underWay: boolean;

    /** The words that it may fill with triangles, cells and references. */
    room: readonly number[];

    /** Makes its present shape the one at the start of the frame. The cells that it has still serve. */
    commit(): void;
}

export function gridTriangleCount(grid: MeshGrid): number {
    return grid.sources.length;
}

/** The words of GPU memory that its triangles, cells and references take. */
export function gridWords({ triangles, cells, references, deformation }: MeshGrid): readonly number[] {
    return deformation?.room ?? [triangles.length, cells.length, references.length];
}

export function gridBytes(grid: MeshGrid): number {
    return gridWords(grid).reduce((sum, words) => sum + Uint32Array.BYTES_PER_ELEMENT * words, 0);
}
