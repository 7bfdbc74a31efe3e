import type { SlicedWork } from '../../geometry/sliced-work.js';

import { eachSliced } from './points.js';
import type { TriangleTree } from './triangle-tree.js';

/** A larger node is seldom flat enough to repay the time that its slab takes. */
const MAX_TRIANGLES = 256;

/**
 * For each node of a tree, a unit normal, and the least and greatest height along it from the middle of the node's box;
 * all 0 for a large node. On a slope, a slab is far snugger than the box.
 *
 * @param normals - From `boundNormals`.
 */
export function* boundSlabs(tree: TriangleTree, normals: Int8Array): SlicedWork<Float32Array> {
    const { corners, boxes, skips, firsts } = tree;
    const slabs = new Float32Array(5 * skips.length);
    const fit = (node: number): void => {
        const at = 6 * node;
        const length = Math.hypot(
            (slabs[5 * node] = normals[at] + normals[at + 3]),
            (slabs[5 * node + 1] = normals[at + 1] + normals[at + 4]),
            (slabs[5 * node + 2] = normals[at + 2] + normals[at + 5])
        );
        const x = (slabs[5 * node] = Math.fround(slabs[5 * node] / (length || 1)));
        const y = (slabs[5 * node + 1] = Math.fround(slabs[5 * node + 1] / (length || 1)));
        const z = (slabs[5 * node + 2] = Math.fround(slabs[5 * node + 2] / (length || 1)));
        const middle =
            x * (boxes[at] + boxes[at + 3]) + y * (boxes[at + 1] + boxes[at + 4]) + z * (boxes[at + 2] + boxes[at + 5]);
        let low = Infinity;
        let high = -Infinity;
        for (let i = 9 * firsts[node], end = 9 * firsts[skips[node]]; i < end; i += 3) {
            const height = x * corners[i] + y * corners[i + 1] + z * corners[i + 2] - middle / 2;
            low = height < low ? height : low;
            high = height > high ? height : high;
        }
        // Rounding to float32 must not narrow it.
        slabs[5 * node + 3] = low - 1e-6 * Math.abs(low);
        slabs[5 * node + 4] = high + 1e-6 * Math.abs(high);
    };
    yield* eachSliced(skips.length, (node) => firsts[skips[node]] - firsts[node] <= MAX_TRIANGLES && fit(node), 2048);
    return slabs;
}

/** How far a node's triangles can reach from the middle of its box, against a direction. */
export function reachAgainst(
    boxes: Float64Array,
    slabs: Float32Array | undefined,
    node: number,
    x: number,
    y: number,
    z: number
): number {
    const halfX = (boxes[6 * node + 3] - boxes[6 * node]) / 2;
    const halfY = (boxes[6 * node + 4] - boxes[6 * node + 1]) / 2;
    const halfZ = (boxes[6 * node + 5] - boxes[6 * node + 2]) / 2;
    const ofBox = Math.abs(x) * halfX + Math.abs(y) * halfY + Math.abs(z) * halfZ;
    if (!slabs) {
        return ofBox;
    }
    // The slab bounds the direction's share along its normal, and the box the rest.
    const at = 5 * node;
    const share = x * slabs[at] + y * slabs[at + 1] + z * slabs[at + 2];
    const rest =
        Math.abs(x - share * slabs[at]) * halfX +
        Math.abs(y - share * slabs[at + 1]) * halfY +
        Math.abs(z - share * slabs[at + 2]) * halfZ;
    return Math.min(ofBox, rest - share * slabs[share > 0 ? at + 3 : at + 4]);
}
