import type { Affine } from '../../geometry/affine.js';
import { FACE_CAP, GAP_NONE, READING_FLOATS } from '../docking-layout.js';
import type { GapMetric } from '../docking-result.js';
import { rayCaster } from '../solid/crossings.js';
import { nearestToPoint } from '../solid/nearest.js';
import { pointAt, transformed } from '../solid/points.js';
import type { Solid } from '../solid/solid.js';

import type { SeatSamples } from './seat-samples.js';

/**
 * The twin of shaders/docking/line.wgsl, for the pose search: it tries hundreds of poses in turn with a few samples
 * each, and a round trip to the GPU takes longer than those.
 */
export function cpuReadings(
    { tree, kinds }: Solid,
    { count, points }: SeatSamples,
    placement: Affine,
    metric: GapMetric
): Float32Array {
    const cast = rayCaster(tree, pointAt(placement, 2));
    const readings = new Float32Array(READING_FLOATS * count);
    for (let i = 0; i < count; i++) {
        const point = transformed(placement, [points[4 * i], points[4 * i + 1], points[4 * i + 2]]);
        let behind = { triangle: -1, distance: -GAP_NONE, entering: -1 };
        let ahead = { triangle: -1, distance: GAP_NONE, entering: 1 };
        cast(point, -Infinity, Infinity, (triangle, distance, entering) => {
            if (distance > 0 && distance < ahead.distance) {
                ahead = { triangle, distance, entering };
            } else if (distance <= 0 && distance > behind.distance) {
                behind = { triangle, distance, entering };
            }
        });
        const inside = behind.entering > 0;
        const along = inside ? behind : ahead;
        const nearest = metric === 'closest' ? nearestToPoint(tree, point) : along;
        const gap = (inside ? -1 : 1) * Math.abs(nearest.distance);
        const unknown =
            kinds[along.triangle] === FACE_CAP || kinds[nearest.triangle] === FACE_CAP || along.entering < 0;
        const blocked = !inside && behind.triangle >= 0;
        readings.set([along.distance, gap, Number(unknown), Number(blocked)], READING_FLOATS * i);
    }
    return readings;
}
