import type { SlicedWork } from '../../geometry/sliced-work.js';

import { eachSliced } from './points.js';
import type { Point } from './points.js';
import { loadPlane, plane } from './triangle-distance.js';
import type { TriangleTree } from './triangle-tree.js';

const STEPS = 127;

/** For each node of a tree, a box round its faces' unit normals. With it a search skips a whole slope at once. */
export function* boundNormals({ corners, skips, firsts }: TriangleTree): SlicedWork<Int8Array> {
    const boxes = new Int8Array(6 * skips.length);
    const include = (node: number, axis: number, low: number, high: number): void => {
        boxes[6 * node + axis] = Math.min(boxes[6 * node + axis], low);
        boxes[6 * node + 3 + axis] = Math.max(boxes[6 * node + 3 + axis], high);
    };
    yield* eachSliced(skips.length, (i) => {
        const node = skips.length - 1 - i;
        boxes.fill(STEPS, 6 * node, 6 * node + 3).fill(-STEPS, 6 * node + 3, 6 * node + 6);
        for (let child = node + 1; child < skips[node]; child = skips[child]) {
            for (let axis = 0; axis < 3; axis++) {
                include(node, axis, boxes[6 * child + axis], boxes[6 * child + 3 + axis]);
            }
        }
        for (let triangle = firsts[node]; triangle < firsts[node + 1]; triangle++) {
            loadPlane(corners, 9 * triangle);
            for (let axis = 0; axis < 3; axis++) {
                include(node, axis, Math.floor(STEPS * plane[axis]), Math.ceil(STEPS * plane[axis]));
            }
        }
    });
    return boxes;
}

/** No normal under a node has a greater cosine with a unit direction. */
export function greatestCosine(boxes: Int8Array, node: number, along: Point): number {
    let sum = 0;
    for (let axis = 0; axis < 3; axis++) {
        sum += along[axis] * boxes[6 * node + axis + (along[axis] > 0 ? 3 : 0)];
    }
    return sum / STEPS;
}
