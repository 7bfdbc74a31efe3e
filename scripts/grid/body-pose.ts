import {
    axisLength,
    cofactor,
    createAffine,
    invertAffine,
    isInReach,
    transformCoordinate
} from '../geometry/affine.js';
import type { Affine } from '../geometry/affine.js';
import { Bounds } from '../geometry/bounds.js';

import type { GridFrame } from './mesh-grid.js';

/** The thickness given to a mesh that is scaled flat, as a share of its size, so that its transform has an inverse. */
const LEAST_THICKNESS = 2 ** -22;

const AXES = [0, 1, 2];

function fitsFloat32(value: number): boolean {
    return Number.isFinite(Math.fround(value));
}

/** Where a grid is at one moment. */
export class BodyPose {
    /** Its translation is the anchor. */
    readonly gridToWorld = createAffine();
    readonly worldToGrid = createAffine();
    readonly bounds = new Bounds();

    /** From the anchor to the furthest corner. */
    radius = 0;

    /** Returns false if the grid is scaled to a line or a point, or its transform is not finite or is huge. */
    set(frame: GridFrame, meshToWorld: Affine): boolean {
        const { anchor, cellSize } = frame;
        const { gridToWorld } = this;
        for (let axis = 0; axis < 3; axis++) {
            for (let column = 0; column < 3; column++) {
                gridToWorld[3 * column + axis] = meshToWorld[3 * column + axis] * cellSize[column];
            }
            gridToWorld[9 + axis] = transformCoordinate(meshToWorld, axis, anchor[0], anchor[1], anchor[2]);
        }
        this.thicken(frame);
        this.measure(frame);
        return gridToWorld.every(isInReach) && invertAffine(this.worldToGrid, gridToWorld).every(fitsFloat32);
    }

    /** Writes its four texels: see grid-layout.ts. */
    write(floats: Float32Array, at: number): void {
        for (let axis = 0; axis < 3; axis++) {
            for (let column = 0; column < 3; column++) {
                floats[at + 4 * axis + column] = this.worldToGrid[3 * column + axis];
            }
            const anchor = this.gridToWorld[9 + axis];
            floats[at + 4 * axis + 3] = anchor;
            floats[at + 12 + axis] = anchor - Math.fround(anchor);
        }
        floats[at + 15] = this.radius;
    }

    private thicken({ dimensions }: GridFrame): void {
        const { gridToWorld } = this;
        const size = Math.max(
            axisLength(gridToWorld, 0) * dimensions[0],
            axisLength(gridToWorld, 1) * dimensions[1],
            axisLength(gridToWorld, 2) * dimensions[2]
        );
        for (let column = 0; column < 3; column++) {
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

    private measure({ corner, extent }: GridFrame): void {
        const { gridToWorld, bounds } = this;
        let squaredRadius = 0;
        for (let axis = 0; axis < 3; axis++) {
            let low = 0;
            let high = 0;
            for (let column = 0; column < 3; column++) {
                const from = gridToWorld[3 * column + axis] * corner[column];
                const to = gridToWorld[3 * column + axis] * (corner[column] + extent[column]);
                low += Math.min(from, to);
                high += Math.max(from, to);
            }
            squaredRadius += Math.max(low * low, high * high);
            bounds.min[axis] = gridToWorld[9 + axis] + low;
            bounds.max[axis] = gridToWorld[9 + axis] + high;
        }
        this.radius = Math.sqrt(squaredRadius);
    }
}
