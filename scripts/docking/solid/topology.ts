import { inChunks } from '../../geometry/sliced-work.js';
import type { SlicedWork } from '../../geometry/sliced-work.js';

import { eachSliced } from './points.js';

// Side 3f + i of face f runs from its ith vertex to the next.

export const nextSide = (side: number): number => (side % 3 === 2 ? side - 2 : side + 1);
export const faceOf = (side: number): number => Math.floor(side / 3);

/** For each key of `width` integers, the index of the first that equals it. */
export function* matchKeys(keys: Int32Array, width: number): SlicedWork<Int32Array> {
    const count = keys.length / width;
    const mask = 2 ** Math.ceil(Math.log2(1.5 * count + 1)) - 1;
    const table = new Int32Array(mask + 1);
    const firsts = new Int32Array(count);

    // Memory is mapped when it is first written. The first few keys would touch all of it, in one long task.
    yield* inChunks(table.length, (from, to) => table.fill(0, from, to), 2 ** 16);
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
