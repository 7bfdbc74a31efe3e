import type { SlicedWork } from '../../geometry/sliced-work.js';

import { distance, eachSliced, pointAt } from './points.js';
import type { Corners, Point } from './points.js';
import { Groups, faceOf, matchKeys, nextSide } from './topology.js';

/**
 * For each corner, the one that stands for all in its place. Corners that share a cell of any of four staggered
 * lattices are welded: three axes can part a pair in only three, so none within a quarter of a cell is missed.
 *
 * @param finer - The result of a finer weld, to go on from.
 */
export function* weldCorners(corners: Corners, cell: number, finer?: Int32Array): SlicedWork<Int32Array> {
    const vertices = new Int32Array(corners.length / 3);
    const left = new Int32Array(vertices.length);
    let count = 0;
    yield* eachSliced(left.length, (i) => (vertices[i] = finer ? finer[i] : i) === i && (left[count++] = i));
    const keys = new Int32Array(3 * count);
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

/** A corner of each piece of some triangles that is joined to no other. */
export function* findPieces(corners: Corners): SlicedWork<Point[]> {
    const vertices = yield* weldCorners(corners, 1e-4);
    const pieces = new Groups(vertices.length);
    yield* eachSliced(vertices.length, (side) => pieces.join(vertices[side], vertices[nextSide(side)]));
    const points: Point[] = [];
    yield* eachSliced(
        vertices.length,
        (i) => vertices[i] === i && pieces.of(i) === i && points.push(pointAt(corners, i))
    );
    return points;
}

/** For each face, its vertices in rising order, the sign of that ordering (0 if it is collapsed), and its first copy. */
function* matchFaces(vertices: Int32Array): SlicedWork<{ keys: Int32Array; turns: Int8Array; firsts: Int32Array }> {
    const keys = new Int32Array(vertices.length);
    const turns = new Int8Array(vertices.length / 3);
    yield* eachSliced(turns.length, (face) => {
        const a = vertices[3 * face];
        const b = vertices[3 * face + 1];
        const c = vertices[3 * face + 2];
        keys[3 * face] = Math.min(a, b, c);
        keys[3 * face + 2] = Math.max(a, b, c);
        keys[3 * face + 1] = a + b + c - keys[3 * face] - keys[3 * face + 2];
        turns[face] = Math.sign(b - a) * Math.sign(c - b) * Math.sign(c - a);
    });
    return { keys, turns, firsts: yield* matchKeys(keys, 3) };
}

/**
 * Welds only where a seam is open, or a face has a copy that differs by no more than rounding. Any other vertex stays
 * where it is, however near its neighbour: moving it could close a slit between two shells.
 */
export function* weldSeams(corners: Corners, cell: number): SlicedWork<Int32Array> {
    const same = yield* weldCorners(corners, cell / 256);
    const near = yield* weldCorners(corners, cell, same);

    // Round a vertex that is on no open edge, each neighbour comes up an even number of times.
    const unpaired = new Int32Array(same.length);
    const wide = new Uint8Array(same.length);
    yield* eachSliced(same.length, (side) => {
        const next = nextSide(side);
        unpaired[same[side]] ^= Math.imul(same[next] + 1, 0x9e3779b1);
        unpaired[same[next]] ^= Math.imul(same[side] + 1, 0x9e3779b1);
        if (same[side] !== near[side] && distance(pointAt(corners, side), pointAt(corners, near[side])) > cell / 8) {
            wide[near[side]] = 1;
        }
    });
    const { turns, firsts } = yield* matchFaces(near);
    const wanted = new Uint8Array(same.length);
    yield* eachSliced(same.length, (corner) => {
        const face = faceOf(corner);
        const copied = turns[face] !== 0 && firsts[face] !== face && !wide[near[corner]];
        wanted[near[corner]] |= Number(copied || unpaired[corner] !== 0);
    });
    yield* eachSliced(same.length, (corner) => wanted[near[corner]] && (same[corner] = near[corner]));
    return same;
}

/** Triangles as three vertices each, no two on the same three. */
export interface Faces {
    readonly vertices: Int32Array;

    /** 1 for a face that was given an even number of times. */
    readonly doubled: Uint8Array;

    /** 1 for a face that was given as often from one side as from the other. */
    readonly twoSided: Uint8Array;
}

/** Leaves out collapsed triangles, and makes one face of all that coincide, facing as most of them do. */
export function* distinctFaces(given: Int32Array): SlicedWork<Faces & { collapsed: number; duplicates: number }> {
    const count = given.length / 3;
    const { keys, turns, firsts } = yield* matchFaces(given);
    const votes = new Int32Array(count);
    yield* eachSliced(count, (face) => (votes[firsts[face]] += turns[face]));

    const [doubled, twoSided] = [new Uint8Array(count), new Uint8Array(count)];
    let [length, collapsed] = [0, 0];
    yield* eachSliced(count, (face) => {
        collapsed += Number(turns[face] === 0);
        if (turns[face] !== 0 && firsts[face] === face) {
            const step = Math.sign(votes[face]) || turns[face];
            const [a, b, c] = [keys[3 * face + 1 - step], keys[3 * face + 1], keys[3 * face + 1 + step]];
            keys[3 * length] = a;
            keys[3 * length + 1] = b;
            keys[3 * length + 2] = c;
            doubled[length] = 1 - (votes[face] & 1);
            twoSided[length++] = Number(votes[face] === 0);
        }
    });
    const duplicates = count - collapsed - length;
    return { vertices: keys.subarray(0, 3 * length), doubled, twoSided, collapsed, duplicates };
}
