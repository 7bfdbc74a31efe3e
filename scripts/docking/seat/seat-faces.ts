import type { SlicedWork } from '../../geometry/sliced-work.js';
import { firstCrossing, rayCaster } from '../solid/crossings.js';
import {
    areaVector,
    distance,
    dot,
    eachSliced,
    middle,
    minus,
    plus,
    scaled,
    triangleAt,
    unit
} from '../solid/points.js';
import type { Point } from '../solid/points.js';
import { treeDiameter } from '../solid/triangle-tree.js';
import type { TriangleTree } from '../solid/triangle-tree.js';

import { areaSampler, totalArea } from './area-sampler.js';

// Which faces of a part meet the target, when it is inserted along +z. Winding plays no part, so a closed implant
// and a lone surface are treated alike.

// Cosines between a normal and the insertion, under which a face is a side, may be a side with draft, and is a wall.
const SIDE_COSINE = 0.002;
const DRAFT_COSINE = 0.17;
const WALL_COSINE = 0.5;

/** A seat wraps when the walls of its pocket are this share of it. A screw hole's count for a quarter. */
const WRAPPING_SHARE = 0.2;
const SURVEY_POINTS = 2000;

/** Of the part's diameter: how far from a face its air is tested. From there a bevelled rim no longer looks like a wall. */
const AIR_HEIGHT = 0.05;

/** A face that the middle of a pocket sees more edge-on than this is a rim. */
const FACING_COSINE = 0.3;

export interface SeatFaces {
    /** 1 for each triangle of the tree that is seat. */
    readonly chosen: Uint8Array;

    /** The middle of the pocket, for a seat that wraps its target. */
    readonly pocket: Point | null;

    /** For any other seat, the least cosine of a face that may be part of it. */
    readonly leastCosine: number;
}

export function* findSeatFaces(tree: TriangleTree): SlicedWork<SeatFaces> {
    const { corners } = tree;
    const count = corners.length / 9;
    const skin = 1e-5 * treeDiameter(tree);
    const [ahead, behind, ...sideways] = [2, 0, 1].flatMap((axis) =>
        [1, -1].map((sign) =>
            rayCaster(
                tree,
                [0, 1, 2].map((i) => (i === axis ? sign : 0))
            )
        )
    );
    const normalOf = (triangle: number): Point => unit(areaVector(triangleAt(corners, triangle)));
    const sight = (from: Point, along: Point): number => firstCrossing(rayCaster(tree, along), from, skin);
    const isFront = (point: Point, normal: Point, leastCosine: number): boolean =>
        Math.abs(normal[2]) > leastCosine && firstCrossing(ahead, point, skin) === Infinity;
    const isCovered = (point: Point): boolean => firstCrossing(behind, point) < Infinity;
    const isHollow = (point: Point): boolean =>
        firstCrossing(ahead, point) === Infinity && sideways.every((cast) => firstCrossing(cast, point) < Infinity);

    // The air beside a face, if that is walled in on all sides and open to the front.
    const hollowBy = (point: Point, normal: Point): Point | undefined =>
        [normal, scaled(normal, -1)]
            .map((along) => {
                const across = sight(point, along);
                return plus(point, along, across < Infinity ? across / 2 : AIR_HEIGHT * treeDiameter(tree));
            })
            .find(isHollow);

    const hollows: Point[] = [];
    const frontCosines: number[] = [];
    let [candidates, coveredWalls] = [0, 0];
    const survey = areaSampler(corners, totalArea(corners) / SURVEY_POINTS, (point, triangle) => {
        const normal = normalOf(triangle);
        const air = hollowBy(point, normal);
        const front = isFront(point, normal, SIDE_COSINE);
        candidates += Number(air !== undefined || front);
        if (front) {
            frontCosines.push(Math.abs(normal[2]));
        }
        if (air && Math.abs(normal[2]) < WALL_COSINE) {
            hollows.push(air);
            coveredWalls += Number(isCovered(air));
        }
    });
    yield* eachSliced(count, survey, Math.ceil(count / 32));
    const openWalls = hollows.length - coveredWalls;
    const pocket = coveredWalls + openWalls / 4 > WRAPPING_SHARE * candidates ? middle(hollows) : null;

    // Steep faces that meet the rest at a sharp edge are the sides of a plate, unless they are most of it, as on a stem.
    const [drafts, walls] = [DRAFT_COSINE, WALL_COSINE].map(
        (most) => frontCosines.filter((each) => each < most).length
    );
    const hasSides = walls - drafts < drafts / 10 && drafts < (2 / 3) * frontCosines.length;
    const leastCosine = hasSides ? DRAFT_COSINE : SIDE_COSINE;

    const chosen = new Uint8Array(count);
    const isSeat = (point: Point, normal: Point): boolean => {
        if (!pocket) {
            return isFront(point, normal, leastCosine);
        }
        // Near an uneven rim there is no wall opposite, but the middle of the pocket is still in sight.
        const inward = unit(minus(pocket, point));
        if (Math.abs(dot(inward, normal)) > FACING_COSINE && sight(point, inward) >= distance(pocket, point)) {
            return true;
        }
        const air = hollowBy(point, normal);
        return air !== undefined && (openWalls > coveredWalls || isCovered(air));
    };
    const choose = (triangle: number): void => {
        const normal = normalOf(triangle);
        chosen[triangle] = Number(Number.isFinite(normal[0]) && isSeat(middle(triangleAt(corners, triangle)), normal));
    };
    yield* eachSliced(count, choose, 128);
    return { chosen, pocket, leastCosine };
}
