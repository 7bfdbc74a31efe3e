import type { SlicedWork } from '../../geometry/sliced-work.js';
import {
    distance,
    eachSliced,
    joinCorners,
    middle,
    minus,
    pointAt,
    selectTriangles,
    triangleAt
} from '../solid/points.js';
import type { Corners, Point } from '../solid/points.js';
import { loadPlane, plane } from '../solid/triangle-distance.js';
import { buildTree, treeCentre } from '../solid/triangle-tree.js';
import type { TriangleTree } from '../solid/triangle-tree.js';

import { totalArea } from './area-sampler.js';
import { findSeatFaces } from './seat-faces.js';
import { frontFaces } from './seat-samples.js';

const LATITUDES = 1024;

/** The faces of a part that meet the target, in a frame whose z is the insertion, and their place in the map. */
export interface Seat {
    readonly tree: TriangleTree;
    readonly area: number;
    readonly centre: Point;
    readonly diameter: number;

    /** The length of the map's side; null for a seat that wraps its target. */
    readonly width: number | null;

    /** Across and down the map, from 0 to 1, for each corner. */
    readonly uvs: Float64Array;
}

/** As seen along the insertion. */
function* project(tree: TriangleTree): SlicedWork<Pick<Seat, 'uvs' | 'width'>> {
    const { corners, boxes } = tree;
    const centre = treeCentre(tree);
    const width = Math.max(boxes[3] - boxes[0], boxes[4] - boxes[1]);
    const uvs = new Float64Array((2 * corners.length) / 3);
    yield* eachSliced(uvs.length, (i) => (uvs[i] = 0.5 + (corners[3 * (i >> 1) + (i & 1)] - centre[i & 1]) / width));
    return { uvs, width };
}

/** About the pocket's deepest point, in rings that are spaced so that areas are kept. */
function* unroll({ corners }: TriangleTree, pocket: Point): SlicedWork<Pick<Seat, 'uvs' | 'width'>> {
    const latitude = ([x, y, z]: Point): number => (Math.atan2(Math.hypot(x, y), -z) / Math.PI) * (LATITUDES - 1);
    const below = new Float64Array(LATITUDES + 1);
    const addArea = (triangle: number): void => {
        const ring = Math.floor(latitude(minus(middle(triangleAt(corners, triangle)), pocket)));
        below[ring + 1] += loadPlane(corners, 9 * triangle);
    };
    yield* eachSliced(corners.length / 9, addArea, 2048);
    for (let ring = 1; ring <= LATITUDES; ring++) {
        below[ring] += below[ring - 1];
    }
    const uvs = new Float64Array((2 * corners.length) / 3);
    yield* eachSliced(corners.length / 3, (corner) => {
        const offset = minus(pointAt(corners, corner), pocket);
        const [ring, turn] = [latitude(offset), Math.atan2(offset[1], offset[0])];
        const area = below[Math.floor(ring)] + (ring % 1) * (below[Math.floor(ring) + 1] - below[Math.floor(ring)]);
        const radius = Math.sqrt(area / below[LATITUDES]) / 2;
        uvs[2 * corner] = 0.5 + radius * Math.cos(turn);
        uvs[2 * corner + 1] = 0.5 + radius * Math.sin(turn);
    });
    return { uvs, width: null };
}

/**
 * Finds the seat among some triangles, and gives the others too. The seat is null if no face can meet the target.
 *
 * @param pegs - Triangles that were cut out of them, and that still hide what is behind.
 */
export function* prepareSeat(given: Corners, pegs: Corners): SlicedWork<{ seat: Seat | null; others: Corners }> {
    const all = yield* buildTree(joinCorners(given, pegs));
    const { chosen, pocket, leastCosine } = yield* findSeatFaces(all);
    if (!pocket) {
        // A large face may be hidden at its middle, and still show elsewhere.
        const isFacing = (triangle: number): boolean =>
            loadPlane(all.corners, 9 * triangle) > 0 && Math.abs(plane[2]) > leastCosine;
        const front = yield* frontFaces(all.corners, (yield* project(all)).uvs, 128);
        front.forEach((triangle) => triangle >= 0 && isFacing(triangle) && (chosen[triangle] = 1));
    }
    const select = (flag: number): SlicedWork<Corners> =>
        selectTriangles(all.corners, (i) => chosen[i] === flag && 9 * all.sources[i] < given.length);
    const others = yield* select(0);
    const tree = yield* buildTree(yield* select(1));
    const area = totalArea(tree.corners);
    if (!(area > 0)) {
        return { seat: null, others };
    }
    const centre = treeCentre(tree);
    let radius = 0;
    yield* eachSliced(tree.corners.length / 3, (corner) => {
        radius = Math.max(radius, distance(pointAt(tree.corners, corner), centre));
    });
    const layout = yield* pocket ? unroll(tree, pocket) : project(tree);
    return { seat: { tree, area, centre, diameter: 2 * radius, ...layout }, others };
}
