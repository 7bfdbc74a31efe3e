import type { SlicedWork } from '../../geometry/sliced-work.js';

import { eachSliced } from './points.js';
import { matchKeys } from './weld.js';
import type { Faces } from './weld.js';

// Side 3f + i of face f runs from its ith vertex to the next.

export const nextSide = (side: number): number => (side % 3 === 2 ? side - 2 : side + 1);
export const faceOf = (side: number): number => Math.floor(side / 3);

/** Sets of integers that can be joined. Each is named by its least member. */
export class Groups {
    /** How far below each member its parent is, so that zeros need no filling in. */
    private readonly drops: Int32Array;

    constructor(count: number) {
        this.drops = new Int32Array(count);
    }

    of(member: number): number {
        const { drops } = this;
        while (drops[member] > 0) {
            drops[member] += drops[member - drops[member]];
            member -= drops[member];
        }
        return member;
    }

    join(a: number, b: number): void {
        const [first, second] = [this.of(a), this.of(b)];
        this.drops[Math.max(first, second)] = Math.abs(first - second);
    }
}

export interface Topology {
    /** For each side, the first that joins the same two vertices. That one names the edge. */
    readonly edges: Int32Array;

    /** For each edge, how many sides it has. */
    readonly valences: Int32Array;

    /** For each face, the first of its patch: the faces that it reaches over edges with two sides. */
    readonly patches: Int32Array;

    /** 1 for each face that is wound against that first one. */
    readonly against: Uint8Array;
}

export function* findTopology(vertices: Int32Array): SlicedWork<Topology> {
    const keys = new Int32Array(2 * vertices.length);
    yield* eachSliced(vertices.length, (side) => {
        keys[2 * side] = Math.min(vertices[side], vertices[nextSide(side)]);
        keys[2 * side + 1] = Math.max(vertices[side], vertices[nextSide(side)]);
    });
    const edges = yield* matchKeys(keys, 2);
    const valences = new Int32Array(edges.length);
    yield* eachSliced(edges.length, (side) => valences[edges[side]]++);

    // Each face is in twice, as wound and reversed, and neighbours join the versions that agree.
    const count = vertices.length / 3;
    const versions = new Groups(2 * count);
    yield* eachSliced(edges.length, (side) => {
        const other = edges[side];
        if (other !== side && valences[other] === 2) {
            const clash = Number(vertices[side] === vertices[other]);
            versions.join(2 * faceOf(side), 2 * faceOf(other) + clash);
            versions.join(2 * faceOf(side) + 1, 2 * faceOf(other) + 1 - clash);
        }
    });
    const patches = new Int32Array(count);
    const against = new Uint8Array(count);
    yield* eachSliced(count, (face) => {
        const first = versions.of(2 * face);
        patches[face] = first >> 1;
        against[face] = first & 1;
    });
    return { edges, valences, patches, against };
}

/**
 * Leaves out the walls between parts that touch: patches that are two-sided throughout, and that stand as a third
 * face on an edge. Any other two-sided face is the only surface there, and stays.
 */
export function* withoutInnerWalls(faces: Faces, { edges, valences, patches }: Topology): SlicedWork<Faces> {
    const [oneSided, third] = [new Uint8Array(patches.length), new Uint8Array(patches.length)];
    yield* eachSliced(edges.length, (side) => {
        const valence = valences[edges[side]];
        oneSided[patches[faceOf(side)]] |= 1 - faces.twoSided[faceOf(side)];
        third[patches[faceOf(side)]] |= Number(valence > 2 && valence % 2 === 1);
    });
    if (!oneSided.includes(1)) {
        return faces;
    }
    const { vertices, twoSided } = faces;
    let length = 0;
    yield* eachSliced(patches.length, (face) => {
        if (oneSided[patches[face]] || !third[patches[face]]) {
            for (let i = 0; i < 3; i++) {
                vertices[3 * length + i] = vertices[3 * face + i];
            }
            twoSided[length++] = twoSided[face];
        }
    });
    return length < patches.length
        ? { vertices: vertices.subarray(0, 3 * length), twoSided: twoSided.subarray(0, length) }
        : faces;
}
