import {
    GraphNode,
    LAYERID_WORLD,
    Mesh,
    MeshInstance,
    PRIMITIVE_LINES,
    StandardMaterial,
    VertexBuffer,
    VertexFormat
} from 'playcanvas';
import type { AppBase, Layer } from 'playcanvas';

import { transformCoordinate } from '../geometry/affine.js';

import type { Body } from './body.js';
import { GRID_CELL_EMPTY, GRID_CELL_LIST, GRID_KIND_BITS, GRID_KIND_MASK } from './grid-layout.js';
import type { Lattice } from './lattice-bins.js';
import { cellPosition } from './lattice-bins.js';
import { cellCount } from './lattice-size.js';

/** More cells than this would be a solid wall of lines. */
export const MAX_VIEWED_CELLS = 250_000;

/** Adds the matrix that takes a unit cube to a box in a body's grid space. */
function addBoxMatrix(
    matrices: number[],
    { gridToWorld: m }: Body,
    corner: readonly number[],
    sides: readonly number[]
): void {
    sides.forEach((side, column) => matrices.push(...m.subarray(3 * column, 3 * column + 3).map((x) => x * side), 0));
    matrices.push(...[0, 1, 2].map((axis) => transformCoordinate(m, axis, corner[0], corner[1], corner[2])), 1);
}

/** The same for each occupied cell of a body, down to a number of levels. */
function addCellMatrices(
    matrices: number[],
    body: Body,
    lattice: Omit<Lattice, 'margin'>,
    first: number,
    levels: number
): void {
    const { grid } = body;
    const size = 1 / lattice.cellsPerUnit;
    for (let cell = 0; cell < cellCount(lattice.dimensions) && matrices.length < 16 * MAX_VIEWED_CELLS; cell++) {
        const kind = grid.cells[first + cell] & GRID_KIND_MASK;
        if (kind === GRID_CELL_EMPTY) {
            continue;
        }
        const corner = cellPosition(lattice, cell);
        if (kind !== GRID_CELL_LIST && levels > 1) {
            const children = { corner, dimensions: [kind, kind, kind], cellsPerUnit: kind * lattice.cellsPerUnit };
            addCellMatrices(matrices, body, children, grid.cells[first + cell] >>> GRID_KIND_BITS, levels - 1);
        } else {
            addBoxMatrix(matrices, body, corner, [size, size, size]);
        }
    }
}

/** Draws the occupied cells of some bodies as wire boxes. Only the GPU knows those of a deforming one, so it is one box. */
export class CellView {
    /** Whether cells were left out, past MAX_VIEWED_CELLS. */
    readonly truncated: boolean;

    private readonly meshInstance: MeshInstance;
    private readonly instances: VertexBuffer;
    private readonly layer: Layer | null;

    constructor(app: AppBase, bodies: readonly Body[], levels: number) {
        const device = app.graphicsDevice;
        const matrices: number[] = [];
        for (const body of bodies) {
            const { frame, deformation } = body.grid;
            if (deformation) {
                addBoxMatrix(matrices, body, frame.corner, frame.dimensions);
            } else {
                addCellMatrices(matrices, body, { ...frame, cellsPerUnit: 1 }, 0, levels);
            }
        }
        const count = matrices.length / 16;
        this.truncated = count >= MAX_VIEWED_CELLS;
        const data = new Float32Array(matrices).buffer;
        this.instances = new VertexBuffer(device, VertexFormat.getDefaultInstancingFormat(device), count, { data });

        const corners = [0, 1, 2, 3, 4, 5, 6, 7];
        const cube = new Mesh(device);
        cube.setPositions(corners.flatMap((corner) => [corner & 1, (corner >> 1) & 1, corner >> 2]));
        cube.setIndices(
            corners.flatMap((corner) => [1, 2, 4].flatMap((bit) => (corner & bit ? [] : [corner, corner | bit])))
        );
        cube.update(PRIMITIVE_LINES);

        const material = new StandardMaterial();
        material.diffuse.set(0, 0, 0);
        material.emissive.set(0.1, 1, 0.4);
        material.useLighting = material.useSkybox = material.useTonemap = material.useFog = false;
        material.update();

        this.meshInstance = new MeshInstance(cube, material, new GraphNode('Gridwork cells'));
        this.meshInstance.setInstancing(this.instances);
        this.layer = app.scene.layers.getLayerById(LAYERID_WORLD);
        this.layer?.addMeshInstances([this.meshInstance], true);
    }

    destroy(): void {
        const { material } = this.meshInstance;
        this.layer?.removeMeshInstances([this.meshInstance], true);
        this.meshInstance.destroy();
        this.instances.destroy();
        material?.destroy();
    }
}
