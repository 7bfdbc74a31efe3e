import { Earcut } from 'three/src/extras/Earcut.js';

import type { SlicedWork } from '../geometry/sliced-work.js';

import { BATCH_LENGTH } from './polygon-list.js';
import type { PolygonList } from './polygon-list.js';

/** Three indices for each triangle of the faces, wound as the faces are. */
export function* triangulate(positions: Float32Array, polygons: PolygonList): SlicedWork<Uint32Array> {
    const corners = polygons.corners.view();
    const sizes = polygons.sizes.view();
    if (sizes.length === polygons.triangleCount) {
        return corners.slice();
    }

    const indices = new Uint32Array(3 * polygons.triangleCount);
    let length = 0;
    for (let face = 0, first = 0, nextPause = 0; face < sizes.length; first += sizes[face++]) {
        const outline = flatten(positions, corners.subarray(first, first + sizes[face]));
        for (const corner of isConvex(outline) ? fan(sizes[face]) : Earcut.triangulate(outline)) {
            indices[length++] = corners[first + corner];
        }
        if (first >= nextPause) {
            nextPause = first + BATCH_LENGTH;
            yield;
        }
    }
    return indices.slice(0, length);
}

/** A face seen along the axis nearest its normal, so that it runs anticlockwise as Earcut's triangles do. */
function flatten(positions: Float32Array, corners: Uint32Array): number[] {
    const at = (corner: number, axis: number): number =>
        positions[3 * corners[corner % corners.length] + (axis % 3)] - positions[3 * corners[0] + (axis % 3)];
    const areas = [0, 1, 2].map((axis) =>
        corners.reduce(
            (sum, _, i) => sum + at(i, axis + 1) * at(i + 1, axis + 2) - at(i, axis + 2) * at(i + 1, axis + 1),
            0
        )
    );
    const axis = areas.map(Math.abs).indexOf(Math.max(...areas.map(Math.abs)));
    const side = areas[axis] < 0 ? -1 : 1;
    const outline: number[] = [];
    corners.forEach((_, i) => outline.push(side * at(i, axis + 1), at(i, axis + 2)));
    return outline;
}

/** Whether no corner turns right. A repeated corner could hide such a turn, so it counts as one. */
function isConvex(outline: number[]): boolean {
    const at = (i: number): number => outline[i % outline.length];
    for (let i = 0; i < outline.length; i += 2) {
        const [inX, inY] = [at(i + 2) - at(i), at(i + 3) - at(i + 1)];
        const [outX, outY] = [at(i + 4) - at(i + 2), at(i + 5) - at(i + 3)];
        if (inX * outY < inY * outX || (inX === 0 && inY === 0)) {
            return outline.length === 6;
        }
    }
    return true;
}

function fan(size: number): number[] {
    const corners = [];
    for (let i = 2; i < size; i++) {
        corners.push(0, i - 1, i);
    }
    return corners;
}
