import { Bounds } from '../../geometry/bounds.js';
import type { SlicedWork } from '../../geometry/sliced-work.js';
import { FACE_CAP, FACE_SHEET, FACE_WALL } from '../docking-layout.js';

import { windingCounter } from './crossings.js';
import { findExposure } from './exposed-faces.js';
import { boundNormals } from './normal-boxes.js';
import { distance, eachSliced, middle, plus, pointAt, selectTriangles } from './points.js';
import type { Corners, Point } from './points.js';
import { findHoles, findShells, flipTriangle, isCrack, orientPatches, orientShells } from './shells.js';
import type { Shell } from './shells.js';
import { findTopology, withoutInnerWalls } from './topology.js';
import { buildTree } from './triangle-tree.js';
import type { TriangleTree } from './triangle-tree.js';
import { distinctFaces, weldCorners } from './weld.js';

/** Beside closed shells, a sheet with less than this share of the area is a scanner's litter. */
const LITTER_SHARE = 0.01;

/** Any triangles, made into something that has an inside. */
export interface Solid {
    /** Its surface, facing outwards, without any face that is buried. */
    readonly tree: TriangleTree;

    /** One of FACE_* for each triangle of the tree. */
    readonly kinds: Uint8Array;

    /** See `boundNormals`. */
    readonly normals: Int8Array;

    /** Whether some of it is a sheet. Behind a sheet, `contains` is false. */
    readonly hasSheets: boolean;

    /** Balls round its holes, in which inside and outside are a guess. */
    readonly doubts: readonly { centre: Point; radius: number }[];

    /** A point on the wall of each cavity. */
    readonly cavities: readonly Point[];

    /** What was repaired, each to follow the mesh's name in a warning. */
    readonly findings: readonly string[];
    contains(point: Point): boolean;
}

/** The size of the weld's cells: above the rounding of a file's coordinates, and below the accuracy of a gap. */
function* weldSize(corners: Corners): SlicedWork<number> {
    const bounds = new Bounds();
    yield* eachSliced(corners.length / 3, (i) =>
        bounds.addPoint(corners[3 * i], corners[3 * i + 1], corners[3 * i + 2])
    );
    const diameter = distance(bounds.min, bounds.max);
    return Math.max(Math.min(1e-5 * diameter, 0.004), 5e-7 * diameter);
}

/** Gives null for triangles without area. */
export function* prepareSolid(given: Corners, fillCavities: boolean): SlicedWork<Solid | null> {
    const cell = yield* weldSize(given);
    const distinct = yield* distinctFaces(yield* weldCorners(given, cell));
    let topology = yield* findTopology(distinct.vertices);
    const faces = yield* withoutInnerWalls(distinct, topology);
    if (faces !== distinct) {
        topology = yield* findTopology(faces.vertices);
    }
    const { vertices } = faces;
    const count = vertices.length / 3;
    const welded = new Float64Array(9 * count);
    yield* eachSliced(vertices.length, (corner) => {
        for (let axis = 0; axis < 3; axis++) {
            welded[3 * corner + axis] = given[3 * vertices[corner] + axis];
        }
    });

    const turns = yield* orientPatches(welded, faces, topology);
    const { shellOf, shells } = yield* findShells(welded, faces, topology);
    const holes = yield* findHoles(given, pointAt(welded, 0), faces, topology, turns, shellOf);
    const capped = holes.filter((hole) => !hole.shell.sheet);
    const caps = capped.flatMap((hole) => hole.cap);
    const capKinds = capped.flatMap((hole) =>
        Array<number>(hole.cap.length).fill(isCrack(hole, cell) ? FACE_WALL : FACE_CAP)
    );
    capped.forEach(({ cap, shell }) => cap.forEach(() => shellOf.push(shell)));
    const closed = caps.length > 0 ? yield* selectTriangles(welded, () => true, caps) : welded;
    const whole = yield* buildTree(closed);
    yield* orientShells(whole, shellOf, shells, fillCavities);

    let flipped = 0;
    yield* eachSliced(shellOf.length, (triangle) => {
        const source = whole.sources[triangle];
        const sign = shellOf[source].sign || 1;
        flipped += Number(source < count && sign * turns[source] < 0 && !faces.twoSided[source]);
        if (sign < 0) {
            flipTriangle(whole.corners, triangle);
            flipTriangle(closed, source);
        }
    });

    const winding = windingCounter(whole, (source) => Math.abs(shellOf[source].sign));
    const closedArea = shells.reduce((sum, shell) => sum + (shell.sheet ? 0 : shell.area), 0);
    const isKeptSheet = (shell: Shell): boolean => shell.sheet && shell.area > LITTER_SHARE * closedArea;
    const isExposed = (polygon: Point[], source: number, normal: Point): boolean =>
        winding(plus(middle(polygon), normal, cell / 5)) <= 0 &&
        (shellOf[source].sheet ? isKeptSheet(shellOf[source]) : winding(plus(middle(polygon), normal, -cell / 5)) > 0);
    const exposure = yield* findExposure(whole, closed, vertices, topology, isExposed, cell / 4);

    const kindOf = (source: number): number =>
        source >= count ? capKinds[source - count] : shellOf[source].sign ? FACE_WALL : FACE_SHEET;
    const kept = new Uint8Array(shellOf.length + exposure.pieces.length);
    let length = 0;
    yield* eachSliced(shellOf.length, (source) => exposure.whole[source] && (kept[length++] = kindOf(source)));
    const intact = length === shellOf.length;
    exposure.pieces.forEach(({ source }) => (kept[length++] = kindOf(source)));
    const pieces = exposure.pieces.map(({ corners }) => corners);
    const tree = intact ? whole : yield* buildTree(yield* selectTriangles(closed, (i) => exposure.whole[i], pieces));
    const kinds = new Uint8Array(length);
    yield* eachSliced(length, (triangle) => (kinds[triangle] = kept[tree.sources[triangle]]));

    // A hole whose cap is buried, like the rim of a stray flap, leaves nothing in doubt.
    const partly = new Set(exposure.pieces.map(({ source }) => source));
    let end = count;
    const open = capped.filter((hole) => {
        end += hole.cap.length;
        return !isCrack(hole, cell) && hole.cap.some((_, i) => exposure.whole[end - 1 - i] || partly.has(end - 1 - i));
    });
    const sheets = shells.filter(isKeptSheet);
    const counts: [number, string][] = [
        [distinct.collapsed, 'collapsed triangles were left out'],
        [distinct.duplicates, 'duplicate triangles were left out'],
        [flipped, 'flipped triangles were turned outwards'],
        [
            distinct.twoSided.length - count + exposure.buried,
            'triangles that bound no material, in whole or part, were left out'
        ],
        [open.length, 'holes were bridged, and what depends on one is unknown'],
        [sheets.length, 'open surfaces enclose nothing, and are measured as sheets whose front is outside']
    ];
    return length === 0
        ? null
        : {
              tree,
              kinds,
              normals: yield* boundNormals(tree),
              hasSheets: sheets.length > 0,
              // At this distance from a round hole, a fifth of all directions lead out through it.
              doubts: open.map(({ centre, area }) => ({ centre, radius: 0.75 * Math.sqrt(area / Math.PI) })),
              cavities: shells.filter((shell) => shell.cavity).map((shell) => shell.witnesses[0]),
              findings: counts.filter(([found]) => found > 0).map(([found, what]) => `${what} (${found})`),
              contains: (point) => winding(point) > 0
          };
}
