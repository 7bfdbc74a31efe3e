import type { SlicedWork } from '../../geometry/sliced-work.js';

import { eachSliced } from './points.js';
import type { Corners } from './points.js';

/** For each key of `width` integers, the index of the first that equals it. */
export function* matchKeys(keys: Int32Array, width: number): SlicedWork<Int32Array> {
    const count = keys.length / width;
    const mask = 2 ** Math.ceil(Math.log2(1.5 * count + 1)) - 1;
    const table = new Int32Array(mask + 1);
    const firsts = new Int32Array(count);
    yield* eachSliced(count, (index) => {
        const a = keys[width * index];
        const b = keys[width * index + 1];
        const c = keys[width * index + width - 1];
        const hash = Math.imul(a, 0x9e3779b1) + Math.imul(b, 0x85ebca6b) + Math.imul(c, 0xc2b2ae35);
        for (let slot = Math.imul(hash ^ (hash >>> 15), 0x735a2d97) >>> 4; ; slot++) {
            const other = (table[slot & mask] ||= index + 1) - 1;
            if (keys[width * other] === a && keys[width * other + 1] === b && keys[width * other + width - 1] === c) {
                firsts[index] = other;
                return;
            }
        }
    });
    return firsts;
}

/**
 * For each corner, the one that stands for all in its place. Corners that share a cell of any of four staggered
 * lattices are welded: three axes can part a pair in only three, so none within a quarter of a cell is missed.
 */
export function* weldCorners(corners: Corners, cell: number): SlicedWork<Int32Array> {
    const vertices = new Int32Array(corners.length / 3);
    const left = new Int32Array(vertices.length);
    const keys = new Int32Array(corners.length);
    yield* eachSliced(left.length, (i) => (left[i] = i));
    let count = left.length;
    for (let shift = 0.125; shift < 1; shift += 0.25) {
        yield* eachSliced(count, (i) => {
            for (let axis = 0; axis < 3; axis++) {
                keys[3 * i + axis] = Math.floor((corners[3 * left[i] + axis] - corners[axis]) / cell + shift);
            }
        });
        const firsts = yield* matchKeys(keys.subarray(0, 3 * count), 3);
        yield* eachSliced(count, (i) => (vertices[left[i]] = left[firsts[i]]));
        count = 0;
        yield* eachSliced(firsts.length, (i) => firsts[i] === i && (left[count++] = left[i]));
    }
    // A corner is always welded to an earlier one, which is settled by then.
    yield* eachSliced(vertices.length, (i) => (vertices[i] = vertices[vertices[i]]));
    return vertices;
}

/** Triangles as three vertices each, no two on the same three. */
export interface Faces {
    readonly vertices: Int32Array;

    /** 1 for a face that was given as often from one side as from the other. */
    readonly twoSided: Uint8Array;
}

/** Leaves out collapsed triangles, and makes one face of all that coincide, facing as most of them do. */
export function* distinctFaces(given: Int32Array): SlicedWork<Faces & { collapsed: number; duplicates: number }> {
    const count = given.length / 3;
    const keys = new Int32Array(given.length);
    const turns = new Int8Array(count);
    yield* eachSliced(count, (face) => {
        const a = given[3 * face];
        const b = given[3 * face + 1];
        const c = given[3 * face + 2];
        keys[3 * face] = Math.min(a, b, c);
        keys[3 * face + 2] = Math.max(a, b, c);
        keys[3 * face + 1] = a + b + c - keys[3 * face] - keys[3 * face + 2];
        turns[face] = Math.sign(b - a) * Math.sign(c - b) * Math.sign(c - a);
    });
    const firsts = yield* matchKeys(keys, 3);
    const votes = new Int32Array(count);
    yield* eachSliced(count, (face) => (votes[firsts[face]] += turns[face]));

    const twoSided = new Uint8Array(count);
    let [length, collapsed] = [0, 0];
    yield* eachSliced(count, (face) => {
        collapsed += Number(turns[face] === 0);
        if (turns[face] !== 0 && firsts[face] === face) {
            const step = Math.sign(votes[face]) || turns[face];
            const [a, b, c] = [keys[3 * face + 1 - step], keys[3 * face + 1], keys[3 * face + 1 + step]];
            keys[3 * length] = a;
            keys[3 * length + 1] = b;
            keys[3 * length + 2] = c;
            twoSided[length++] = Number(votes[face] === 0);
        }
    });
    const duplicates = count - collapsed - length;
    return { vertices: keys.subarray(0, 3 * length), twoSided: twoSided.subarray(0, length), collapsed, duplicates };
}
