import type { SlicedWork } from '../../geometry/sliced-work.js';
import { TEXEL_ROW_LENGTH } from '../../gpu/texel-layout.js';
import { eachSliced } from '../solid/points.js';
import type { Corners } from '../solid/points.js';
import { loadPlane, plane } from '../solid/triangle-distance.js';

import { areaSampler } from './area-sampler.js';
import type { Seat } from './seat.js';

/** The middle of a texel, moved a little so that it lies on no edge of a regular mesh. */
const MIDDLE_U = 0.5 + 1.3e-5;
const MIDDLE_V = 0.5 + 0.7e-5;

/** A face on which a texel covers more than this many fair shares of the seat gets samples of its own. */
const MAX_SHARES = 3;

/** Points on a seat. Their weights sum to its true area. */
export interface SeatSamples {
    readonly resolution: number;
    readonly count: number;
    readonly area: number;

    /** A little more than any of them is from the seat's centre, in x or y. */
    readonly reach: number;

    /** Four floats each: the point, from the seat's centre, and how much of its area is seen along the insertion. */
    readonly points: Float32Array;
    readonly weights: Float32Array;

    /** For each texel of the map, its sample; -1 where there is no seat. */
    readonly texels: Int32Array;
}

export const NO_SAMPLES: SeatSamples = {
    resolution: 0,
    count: 0,
    area: 0,
    reach: 0,
    points: /* @__PURE__ */ new Float32Array(),
    weights: /* @__PURE__ */ new Float32Array(),
    texels: /* @__PURE__ */ new Int32Array()
};

const PAIRED_ROWS = 2 * TEXEL_ROW_LENGTH;

/** Fragments run two by two, so four samples that follow each other are put in a square of the array's texture. */
function slotOf(sample: number): number {
    const within = sample % PAIRED_ROWS;
    return sample - within + 2 * (within >> 2) + (within & 1) + (within & 2 ? TEXEL_ROW_LENGTH : 0);
}

/** Twice a triangle's signed area in the map. */
function mapArea(uvs: Float64Array, at: number): number {
    return (
        (uvs[at + 2] - uvs[at]) * (uvs[at + 5] - uvs[at + 1]) - (uvs[at + 3] - uvs[at + 1]) * (uvs[at + 4] - uvs[at])
    );
}

/** The point that `locate` last found. */
const located = /* @__PURE__ */ new Float64Array(3);

/** Finds the point of a triangle that a place in the map shows, and says whether it is within the triangle. */
function locate(corners: Corners, uvs: Float64Array, triangle: number, u: number, v: number): boolean {
    const at = 6 * triangle;
    const area = mapArea(uvs, at);
    const b = ((u - uvs[at]) * (uvs[at + 5] - uvs[at + 1]) - (v - uvs[at + 1]) * (uvs[at + 4] - uvs[at])) / area;
    const c = ((v - uvs[at + 1]) * (uvs[at + 2] - uvs[at]) - (u - uvs[at]) * (uvs[at + 3] - uvs[at + 1])) / area;
    for (let axis = 0, i = 9 * triangle; axis < 3; axis++, i++) {
        located[axis] = corners[i] + b * (corners[i + 3] - corners[i]) + c * (corners[i + 6] - corners[i]);
    }
    return b >= 0 && c >= 0 && b + c <= 1;
}

/**
 * For each texel, the triangle there that is furthest along the insertion; -1 for none.
 *
 * @param overlaps - Is set to 1 for each triangle that shares a texel with another.
 */
export function* frontFaces(
    corners: Corners,
    uvs: Float64Array,
    resolution: number,
    overlaps?: Uint8Array
): SlicedWork<Int32Array> {
    const faces = new Int32Array(resolution ** 2).fill(-1);
    const depths = new Float64Array(resolution ** 2);
    const first = (at: number): number =>
        Math.max(Math.floor(Math.min(uvs[at], uvs[at + 2], uvs[at + 4]) * resolution), 0);
    const end = (at: number): number => Math.min(Math.max(uvs[at], uvs[at + 2], uvs[at + 4]), 1) * resolution;
    const fillRow = (triangle: number, y: number, left: number, right: number): void => {
        for (let x = left, texel = y * resolution + left; x < right; x++, texel++) {
            if (locate(corners, uvs, triangle, (x + MIDDLE_U) / resolution, (y + MIDDLE_V) / resolution)) {
                if (overlaps && faces[texel] >= 0) {
                    overlaps[triangle] = overlaps[faces[texel]] = 1;
                }
                if (faces[texel] < 0 || located[2] > depths[texel]) {
                    faces[texel] = triangle;
                    depths[texel] = located[2];
                }
            }
        }
    };
    for (let triangle = 0, work = 0; triangle < corners.length / 9; triangle++) {
        const [left, right] = [first(6 * triangle), end(6 * triangle)];
        const bottom = end(6 * triangle + 1);
        for (let y = first(6 * triangle + 1); y < bottom; y++) {
            fillRow(triangle, y, left, right);
            work += 8 + right - left;
            if (work > 65536) {
                work = 0;
                yield;
            }
        }
    }
    return faces;
}

/**
 * A sample for each texel, weighted by the area that it covers. Where the map cannot do a face justice, as on a steep
 * wall or under a fold of a pocket, the texel's sample is only for show and the face is sampled evenly by area.
 */
export function* sampleSeat({ tree, uvs, area, centre, width }: Seat, resolution: number): SlicedWork<SeatSamples> {
    const { corners, boxes } = tree;
    const triangles = corners.length / 9;
    const fairShare = (2 * area) / resolution ** 2;
    const byArea = new Uint8Array(triangles);
    const texels = yield* frontFaces(corners, uvs, resolution, width === null ? byArea : undefined);
    const texelArea = (triangle: number): number =>
        (2 * loadPlane(corners, 9 * triangle)) / Math.abs(mapArea(uvs, 6 * triangle) * resolution ** 2);
    yield* eachSliced(triangles, (i) => (byArea[i] |= Number(!(texelArea(i) <= MAX_SHARES * fairShare))));

    const capacity = Math.ceil(1.5 * resolution ** 2) + 2;
    const points = new Float32Array(4 * capacity);
    const weights = new Float32Array(capacity);
    const paired = PAIRED_ROWS * Math.floor(texels.reduce((sum, face) => sum + Number(face >= 0), 0) / PAIRED_ROWS);
    let count = 0;
    // Whatever gives a weight has just loaded the triangle's plane.
    const add = (point: ArrayLike<number>, weight: number): number => {
        const slot = count < paired ? slotOf(count) : count;
        for (let axis = 0; axis < 3; axis++) {
            points[4 * slot + axis] = point[axis] - centre[axis];
        }
        points[4 * slot + 3] = weight && weight * Math.abs(plane[2]);
        weights[slot] = weight;
        count++;
        return slot;
    };

    yield* eachSliced(texels.length, (texel) => {
        const triangle = texels[texel];
        if (triangle >= 0) {
            const [x, y] = [texel % resolution, Math.floor(texel / resolution)];
            locate(corners, uvs, triangle, (x + MIDDLE_U) / resolution, (y + MIDDLE_V) / resolution);
            texels[texel] = add(located, byArea[triangle] ? 0 : texelArea(triangle));
        }
    });
    const spread = areaSampler(corners, fairShare, (point) => add(point, fairShare));
    yield* eachSliced(triangles, (i) => byArea[i] && spread(i), Math.ceil((8192 * triangles) / capacity));
    const reach = 0.50001 * Math.max(boxes[3] - boxes[0], boxes[4] - boxes[1]);
    return { resolution, count, area, reach, points, weights, texels };
}
