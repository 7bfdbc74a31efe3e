import { axisLength, cofactor, createAffine, invertAffine, transformCoordinate } from '../geometry/affine.js';
import type { Affine } from '../geometry/affine.js';
import { Bounds } from '../geometry/bounds.js';

import { GRID_DIMENSION_BITS } from './grid-layout.js';
import type { MeshGrid } from './mesh-grid.js';

/** The thickness given to a mesh that is scaled flat, as a share of its size, so that its transform has an inverse. */
const LEAST_THICKNESS = 2 ** -22;

/** More than the skin that shaders/grid/trace-body.wgsl puts round a body, as a share of its radius. */
const SKIN_BOUND = 2 ** -18;

/** More than rounding a coordinate to float32 can move it, as a share of its size. */
const ROUNDING_BOUND = 2 ** -22;

const AXES = [0, 1, 2];

/** One placed copy of a mesh's grid. */
export class Body {
    /** Its translation is the anchor. */
    readonly gridToWorld = createAffine();

    /** Holds the triangles with `margin` to spare. */
    readonly bounds = new Bounds();
    margin = 0;

    /** False while it is scaled to a line or a point, or its transform is not finite. */
    solid = false;

    private readonly worldToGrid = createAffine();
    private radius = 0;

    constructor(readonly grid: MeshGrid) {}

    place(meshToWorld: Affine): void {
        const { anchor, cellSize } = this.grid.frame;
        const { gridToWorld } = this;
        for (const axis of AXES) {
            for (const column of AXES) {
                gridToWorld[3 * column + axis] = meshToWorld[3 * column + axis] * cellSize[column];
            }
            gridToWorld[9 + axis] = transformCoordinate(meshToWorld, axis, anchor[0], anchor[1], anchor[2]);
        }
        this.thicken();
        this.solid = invertAffine(this.worldToGrid, gridToWorld).every((value) => Number.isFinite(Math.fround(value)));
        this.measure();
    }

    /** Writes its BODY_TEXELS texels, through two views of one buffer. */
    write(floats: Float32Array, words: Uint32Array, at: number, atlasOffsets: readonly number[]): void {
        const { corner, dimensions } = this.grid.frame;
        for (const axis of AXES) {
            for (const column of AXES) {
                floats[at + 4 * axis + column] = this.worldToGrid[3 * column + axis];
            }
            const anchor = this.gridToWorld[9 + axis];
            floats[at + 4 * axis + 3] = anchor;
            floats[at + 12 + axis] = anchor - Math.fround(anchor);
            floats[at + 16 + axis] = corner[axis];
            words[at + 20 + axis] = atlasOffsets[axis];
        }
        floats[at + 15] = this.radius;
        words[at + 19] =
            dimensions[0] | (dimensions[1] << GRID_DIMENSION_BITS) | (dimensions[2] << (2 * GRID_DIMENSION_BITS));
    }

    private thicken(): void {
        const { gridToWorld } = this;
        const { dimensions } = this.grid.frame;
        const size = Math.max(
            axisLength(gridToWorld, 0) * dimensions[0],
            axisLength(gridToWorld, 1) * dimensions[1],
            axisLength(gridToWorld, 2) * dimensions[2]
        );
        for (const column of AXES) {
            const least = (LEAST_THICKNESS * size) / dimensions[column];
            if (axisLength(gridToWorld, column) < least) {
                const normal = AXES.map((axis) => cofactor(gridToWorld, column, axis));
                const scale = least / Math.hypot(...normal);
                gridToWorld.set(
                    normal.map((component) => component * scale),
                    3 * column
                );
            }
        }
    }

    private measure(): void {
        const { gridToWorld, bounds } = this;
        const { corner, extent } = this.grid.frame;
        bounds.clear();
        if (!this.solid) {
            return;
        }
        let squaredRadius = 0;
        let furthest = 0;
        for (const axis of AXES) {
            let low = 0;
            let high = 0;
            for (const column of AXES) {
                const from = gridToWorld[3 * column + axis] * corner[column];
                const to = gridToWorld[3 * column + axis] * (corner[column] + extent[column]);
                low += Math.min(from, to);
                high += Math.max(from, to);
            }
            squaredRadius += Math.max(low * low, high * high);
            bounds.min[axis] = gridToWorld[9 + axis] + low;
            bounds.max[axis] = gridToWorld[9 + axis] + high;
            furthest = Math.max(furthest, -bounds.min[axis], bounds.max[axis]);
        }
        this.radius = Math.sqrt(squaredRadius);
        this.margin = SKIN_BOUND * this.radius + ROUNDING_BOUND * furthest;
        for (const axis of AXES) {
            bounds.min[axis] -= this.margin;
            bounds.max[axis] += this.margin;
        }
    }
}
