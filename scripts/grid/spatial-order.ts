import type { Bounds } from '../geometry/bounds.js';
import type { IndexedTriangles } from '../geometry/mesh-triangles.js';
import { inChunks } from '../geometry/sliced-work.js';
import type { SlicedWork } from '../geometry/sliced-work.js';

const MAX_BITS = 5;

/** Puts two zero bits after each of the five low bits. */
function spreadBits(value: number): number {
    return (value & 1) | ((value & 2) << 2) | ((value & 4) << 4) | ((value & 8) << 6) | ((value & 16) << 8);
}

/** Triangle indices along a coarse Morton curve, so that neighbours in space are neighbours in memory. */
export function* spatialOrder({ positions, indices }: IndexedTriangles, bounds: Bounds): SlicedWork<Uint32Array> {
    const count = indices.length / 3;
    const bits = Math.min(Math.floor(Math.log2(count) / 3), MAX_BITS);
    const scale = (2 ** bits - 0.5) / bounds.longestExtent;
    const [x, y, z] = bounds.min;

    const keys = new Uint16Array(count);
    const starts = new Uint32Array(8 ** bits + 1);
    yield* inChunks(count, (from, to) => {
        for (let triangle = from; triangle < to; triangle++) {
            const corner = 3 * indices[3 * triangle];
            const key =
                spreadBits((positions[corner] - x) * scale) |
                (spreadBits((positions[corner + 1] - y) * scale) << 1) |
                (spreadBits((positions[corner + 2] - z) * scale) << 2);
            keys[triangle] = key;
            starts[key + 1]++;
        }
    });
    for (let key = 1; key < starts.length; key++) {
        starts[key] += starts[key - 1];
    }

    const order = new Uint32Array(count);
    yield* inChunks(count, (from, to) => {
        for (let triangle = from; triangle < to; triangle++) {
            order[starts[keys[triangle]]++] = triangle;
        }
    });
    return order;
}
