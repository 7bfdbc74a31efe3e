import { Vec3 } from 'playcanvas';

import type { IndexedTriangles } from './mesh-triangles.js';
import { inChunks } from './sliced-work.js';
import type { SlicedWork } from './sliced-work.js';

/** A surface is taken for closed if its openings are under about this share of its area. */
const MOST_OPEN = 0.01;

/** Whether a surface has an inside. Round one that does, the triangles' areas, taken as vectors, cancel. */
export function* isClosed({ positions, indices }: IndexedTriangles): SlicedWork<boolean> {
    const [corner, first, second, area, sum] = Array.from({ length: 5 }, () => new Vec3());
    let whole = 0;
    yield* inChunks(indices.length / 3, (from, to) => {
        for (let at = 3 * from; at < 3 * to; at += 3) {
            corner.fromArray(positions, 3 * indices[at]);
            first.fromArray(positions, 3 * indices[at + 1]).sub(corner);
            second.fromArray(positions, 3 * indices[at + 2]).sub(corner);
            sum.add(area.cross(first, second));
            whole += area.length();
        }
    });
    return sum.length() <= MOST_OPEN * whole;
}
