import { transformCoordinate } from '../geometry/affine.js';
import type { Affine } from '../geometry/affine.js';
import { Bounds } from '../geometry/bounds.js';
import { inChunks } from '../geometry/sliced-work.js';
import type { SlicedWork } from '../geometry/sliced-work.js';

import type { Body } from './body.js';
import { FAR, spreadClearance } from './clearance.js';
import { findEmptyCubes } from './empty-cubes.js';
import { cellCount, chooseLattice } from './lattice-size.js';
import type { LatticeSize } from './lattice-size.js';
import { TRIANGLE_FLOATS, gridTriangleCount } from './mesh-grid.js';
import { TriangleRasterizer } from './triangle-rasterizer.js';

const FIELD_CELLS = 2 ** 20;

/** Past this many triangles in all, bodies are marked by their boxes. */
const MAX_MARKED_TRIANGLES = 2 ** 23;

/** A body this many times larger than all the smaller ones together is a ground plane or a sky dome. */
const OUTLIER_RATIO = 16;

/** In cells, for the shader's rounding. */
const MARKING_MARGIN = 2 ** -10;

/** The lattice reaches this many cells past the scene, so that a floor or wall at its edge only just fills a cell. */
const OVERHANG = 15 / 16;

interface FieldLattice extends LatticeSize {
    readonly corner: number[];
}

interface Occupancy extends FieldLattice {
    readonly clearance: Uint8Array;
}

/** For each cell of one lattice over a scene, a cube of empty cells round it. */
export interface ClearanceField extends FieldLattice {
    readonly cubes: Uint32Array;

    /** Holds every body that is not wholly inside the lattice. */
    readonly beyond: Bounds;
}

/** The box round the scene's detail, so that a vast floor does not coarsen every cell. */
function chooseFocus(bodies: readonly Body[]): Bounds {
    const total = bodies.reduce((sum, { grid }) => sum + gridTriangleCount(grid), 0);
    const focus = new Bounds();
    let triangles = 0;
    for (const { bounds, grid } of bodies.toSorted((a, b) => a.bounds.longestExtent - b.bounds.longestExtent)) {
        if (triangles > total / 2 && bounds.longestExtent > OUTLIER_RATIO * focus.longestExtent) {
            const reach = focus.longestExtent / 2;
            focus.addPoint(focus.min[0] - reach, focus.min[1] - reach, focus.min[2] - reach);
            focus.addPoint(focus.max[0] + reach, focus.max[1] + reach, focus.max[2] + reach);
            break;
        }
        focus.add(bounds);
        triangles += gridTriangleCount(grid);
    }
    return focus;
}

function latticeOver(focus: Bounds): FieldLattice {
    const inner = chooseLattice(focus, FIELD_CELLS);
    const dimensions = inner.dimensions.map((dimension) => dimension + 2);
    const cellSize = inner.cellSize.map(
        (size, axis) => (size * inner.dimensions[axis]) / (dimensions[axis] - 2 * OVERHANG)
    );
    return { dimensions, cellSize, corner: focus.min.map((low, axis) => low - OVERHANG * cellSize[axis]) };
}

function markBox({ corner, cellSize, dimensions, clearance }: Occupancy, bounds: Bounds): void {
    const toCells = (point: number[], shift: number): number[] =>
        point.map((value, axis) => {
            const cell = Math.floor((value - corner[axis]) / cellSize[axis] + shift);
            return Math.min(Math.max(cell, 0), dimensions[axis] - 1);
        });
    const low = toCells(bounds.min, -MARKING_MARGIN);
    const high = toCells(bounds.max, MARKING_MARGIN);
    for (let z = low[2]; z <= high[2]; z++) {
        for (let y = low[1]; y <= high[1]; y++) {
            const row = dimensions[0] * (y + dimensions[1] * z);
            clearance.fill(0, row + low[0], row + high[0] + 1);
        }
    }
}

function* markTriangles(field: Occupancy, body: Body, rasterizer: TriangleRasterizer): SlicedWork {
    const { corner, cellSize, clearance } = field;
    const { triangles } = body.grid;
    const gridToField: Affine = body.gridToWorld.map(
        (value, i) => (value - (i < 9 ? 0 : corner[i % 3])) / cellSize[i % 3]
    );
    rasterizer.margin.set(cellSize.map((size) => MARKING_MARGIN + body.margin / size));

    const { corners, found } = rasterizer;
    const count = gridTriangleCount(body.grid);
    // The fewer triangles a body has, the more cells each is likely to cover.
    const chunkLength = Math.min(Math.ceil(count / 16), 512);
    const mark = (from: number, to: number): void => {
        for (let triangle = from; triangle < to; triangle++) {
            for (let i = 0, at = TRIANGLE_FLOATS * triangle; i < 9; i += 3, at += 4) {
                for (let axis = 0; axis < 3; axis++) {
                    corners[i + axis] = transformCoordinate(
                        gridToField,
                        axis,
                        triangles[at],
                        triangles[at + 1],
                        triangles[at + 2]
                    );
                }
            }
            for (let i = rasterizer.rasterize() - 1; i >= 0; i--) {
                clearance[found[2 * i]] = 0;
            }
        }
    };
    yield* inChunks(count, mark, chunkLength);
}

/** @param bodies - At least one, all solid. */
export function* buildClearanceField(bodies: readonly Body[]): SlicedWork<ClearanceField> {
    const focus = chooseFocus(bodies);
    const lattice = latticeOver(focus);
    const field: Occupancy = { ...lattice, clearance: new Uint8Array(cellCount(lattice.dimensions)).fill(FAR) };
    const beyond = new Bounds();
    const rasterizer = new TriangleRasterizer();
    rasterizer.setDimensions(lattice.dimensions);

    let budget = MAX_MARKED_TRIANGLES;
    for (const body of bodies) {
        if (!focus.contains(body.bounds)) {
            beyond.add(body.bounds);
        }
        const count = gridTriangleCount(body.grid);
        if (count > budget || body.grid.deformation || body.bounds.longestExtent < 2 * Math.max(...lattice.cellSize)) {
            markBox(field, body.bounds);
            yield;
        } else {
            budget -= count;
            yield* markTriangles(field, body, rasterizer);
        }
    }
    yield* spreadClearance(field.clearance, lattice.dimensions);
    return { ...lattice, beyond, cubes: yield* findEmptyCubes(field.clearance, lattice.dimensions) };
}
