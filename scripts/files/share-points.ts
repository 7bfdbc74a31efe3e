import { inChunks } from '../geometry/sliced-work.js';
import type { SlicedWork } from '../geometry/sliced-work.js';

import { damaged, grouped } from './refusal.js';

/**
 * Gives each distinct point that the corners use, once, and renumbers the corners in place. Only equal points are
 * merged: what is near enough to be one is the analyzer's question.
 */
export function* sharePoints(points: Float32Array, corners: Uint32Array): SlicedWork<Float32Array> {
    const pointCount = points.length / 3;
    const shared = new Float32Array(points.length);
    const bits = new Int32Array(shared.buffer);
    // Open addressing, at most half full. A slot holds an index plus one.
    const slots = new Uint32Array(2 ** Math.ceil(Math.log2(2 * pointCount + 1)));
    let sharedCount = 0;

    const find = (point: number): number => {
        const at = 3 * sharedCount;
        // Adding zero makes -0 and 0 the same bits.
        const x = points[3 * point] + 0;
        const y = points[3 * point + 1] + 0;
        const z = points[3 * point + 2] + 0;
        if (!Number.isFinite(x + y + z)) {
            throw damaged(`vertex ${grouped(point + 1)} has a coordinate that is infinite or not a number`);
        }
        shared[at] = x;
        shared[at + 1] = y;
        shared[at + 2] = z;
        for (let slot = mix(mix(mix(bits[at]) ^ bits[at + 1]) ^ bits[at + 2]); ; slot++) {
            slot &= slots.length - 1;
            const other = 3 * (slots[slot] - 1);
            if (other < 0) {
                return (slots[slot] = ++sharedCount);
            }
            if (shared[other] === x && shared[other + 1] === y && shared[other + 2] === z) {
                return slots[slot];
            }
        }
    };

    const found = new Uint32Array(pointCount);
    yield* inChunks(corners.length, (from, to) => {
        for (let i = from; i < to; i++) {
            const point = corners[i];
            if (point >= pointCount) {
                throw damaged(`a face uses a vertex that is not among its ${grouped(pointCount)}`);
            }
            corners[i] = (found[point] ||= find(point)) - 1;
        }
    });
    return shared.slice(0, 3 * sharedCount);
}

/** Round coordinates differ only in their high bits, so those are folded down before and after the multiplication. */
function mix(word: number): number {
    const product = Math.imul(word ^ (word >>> 16), 0x9e3779b1);
    return product ^ (product >>> 15);
}
