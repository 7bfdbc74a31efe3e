import { SCENES } from '../inputs/scenes.js';
import { randomSegments } from '../inputs/segments.js';
import { buildBvh } from '../peer/bvh.js';

import { Referee } from './referee.js';

/** A row's geometries and segments, the peer's trees over them, and the referee of the answers. */
export function poseProblem(row) {
    const { model, geometries } = SCENES[row.scene](row.triangles);
    const segments = randomSegments(model, row.segments);
    const bvhs = geometries.map((geometry) => buildBvh(geometry.clone()));
    return { geometries, segments, bvhs, referee: new Referee(bvhs, segments) };
}
