import type { SlicedWork } from '../../geometry/sliced-work.js';

import { distance, eachSliced, middle, pointAt } from './points.js';
import type { Corners, Point } from './points.js';

const LEAF_TRIANGLES = 4;
const TRIANGLES_BETWEEN_PAUSES = 100_000;

/**
 * A tree of boxes over triangles, for float64 queries on the CPU. Nodes are in depth-first order: a node's children
 * are `node + 1` and `skips[node + 1]`, and its triangles run from `firsts[node]` to `firsts[skips[node]]`.
 */
export interface TriangleTree {
    readonly corners: Corners;

    /** For each triangle, its place among those that the tree was built from. */
    readonly sources: Uint32Array;

    /** The low corner of each node, then the high one. */
    readonly boxes: Float64Array;

    /** The node after each node's subtree. */
    readonly skips: Uint32Array;
    readonly firsts: Uint32Array;
}

export const treeCentre = ({ boxes }: TriangleTree): Point => middle([pointAt(boxes, 0), pointAt(boxes, 1)]);
export const treeDiameter = ({ boxes }: TriangleTree): number => distance(pointAt(boxes, 0), pointAt(boxes, 1));

export function boxCorners({ boxes }: TriangleTree, node: number): Point[] {
    const ends = [pointAt(boxes, 2 * node), pointAt(boxes, 2 * node + 1)];
    return [0, 1, 2, 3, 4, 5, 6, 7].map((i) => [ends[i & 1][0], ends[(i >> 1) & 1][1], ends[i >> 2][2]]);
}

/** How far a node's box reaches along a direction. */
export function boxEnd(boxes: Float64Array, node: number, x: number, y: number, z: number): number {
    const at = 6 * node;
    return x * boxes[x > 0 ? at + 3 : at] + y * boxes[y > 0 ? at + 4 : at + 1] + z * boxes[z > 0 ? at + 5 : at + 2];
}

/** Splits a range of centres at the middle of its longest side, and gives the start of the second part. */
function partition(centres: Float32Array, sources: Uint32Array, from: number, to: number): number {
    let [axis, longest, split] = [0, 0, 0];
    for (let each = 0; each < 3; each++) {
        let [low, high] = [Infinity, -Infinity];
        for (let i = 3 * from + each; i < 3 * to; i += 3) {
            low = centres[i] < low ? centres[i] : low;
            high = centres[i] > high ? centres[i] : high;
        }
        if (high - low > longest) {
            axis = each;
            longest = high - low;
            split = (low + high) / 2;
        }
    }
    let end = to;
    for (let i = from; i < end; i++) {
        if (centres[3 * i + axis] > split) {
            do {
                end--;
            } while (end > i && centres[3 * end + axis] > split);
            for (let each = 0; each < 3; each++) {
                const value = centres[3 * i + each];
                centres[3 * i + each] = centres[3 * end + each];
                centres[3 * end + each] = value;
            }
            const source = sources[i];
            sources[i] = sources[end];
            sources[end] = source;
        }
    }
    return longest > 0 ? end : (from + to) >> 1;
}

function fitBox({ corners, boxes, skips, firsts }: TriangleTree, node: number): void {
    const leaf = firsts[node + 1] > firsts[node];
    const second = leaf ? 0 : skips[node + 1];
    skips[node] = leaf ? node + 1 : skips[second];
    for (let axis = 0; axis < 3; axis++) {
        let low = leaf ? Infinity : Math.min(boxes[6 * node + 6 + axis], boxes[6 * second + axis]);
        let high = leaf ? -Infinity : Math.max(boxes[6 * node + 9 + axis], boxes[6 * second + 3 + axis]);
        for (let i = 9 * firsts[node] + axis; i < 9 * firsts[node + 1]; i += 3) {
            low = Math.min(low, corners[i]);
            high = Math.max(high, corners[i]);
        }
        boxes[6 * node + axis] = low;
        boxes[6 * node + 3 + axis] = high;
    }
}

export function* buildTree(given: Corners): SlicedWork<TriangleTree> {
    const count = given.length / 9;
    const centres = new Float32Array(3 * count);
    const sources = new Uint32Array(count);
    yield* eachSliced(count, (triangle) => {
        sources[triangle] = triangle;
        for (let axis = 0, i = 9 * triangle; axis < 3; axis++, i++) {
            centres[3 * triangle + axis] = given[i] + given[i + 3] + given[i + 6] - 3 * given[axis];
        }
    });

    const firsts = new Uint32Array(2 * count + 1);
    const ends = count > 0 ? [count] : [];
    let [nodes, from] = [0, 0];
    while (ends.length > 0) {
        for (let work = 0; ends.length > 0 && work < TRIANGLES_BETWEEN_PAUSES;) {
            const to = ends[ends.length - 1];
            firsts[nodes++] = from;
            work += to - from;
            if (to - from > LEAF_TRIANGLES) {
                ends.push(partition(centres, sources, from, to));
            } else {
                from = ends.pop() as number;
            }
        }
        yield;
    }
    firsts[nodes] = count;

    const corners = new Float64Array(given.length);
    yield* eachSliced(count, (triangle) => {
        for (let i = 0; i < 9; i++) {
            corners[9 * triangle + i] = given[9 * sources[triangle] + i];
        }
    });
    const boxes = new Float64Array(6 * Math.max(nodes, 1));
    const tree = { corners, sources, boxes, skips: new Uint32Array(nodes), firsts: firsts.slice(0, nodes + 1) };
    yield* eachSliced(nodes, (i) => fitBox(tree, nodes - 1 - i));
    return tree;
}

/**
 * Visits, nearest first, the triangles of every leaf whose `bound` is under a limit.
 *
 * @param visit - Gives the limit from then on.
 * @returns The last limit.
 */
export function searchTree(
    { skips, firsts }: TriangleTree,
    limit: number,
    bound: (node: number, limit: number) => number,
    visit: (triangle: number, limit: number) => number
): number {
    const descend = (node: number): void => {
        if (skips[node] === node + 1) {
            for (let triangle = firsts[node]; triangle < firsts[node + 1]; triangle++) {
                limit = visit(triangle, limit);
            }
            return;
        }
        const first = bound(node + 1, limit);
        const second = bound(skips[node + 1], limit);
        if (Math.min(first, second) < limit) {
            descend(first < second ? node + 1 : skips[node + 1]);
        }
        if (Math.max(first, second) < limit) {
            descend(first < second ? skips[node + 1] : node + 1);
        }
    };
    if (skips.length > 0 && bound(0, limit) < limit) {
        descend(0);
    }
    return limit;
}
