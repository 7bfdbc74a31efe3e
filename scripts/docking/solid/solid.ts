import type { SlicedWork } from '../../geometry/sliced-work.js';
import { FACE_CAP, FACE_CONTESTED, FACE_LITTER, FACE_SHEET, FACE_WALL } from '../docking-layout.js';

import { windingCounter } from './crossings.js';
import { findExposure } from './exposed-faces.js';
import type { Exposure } from './exposed-faces.js';
import { isCrack } from './holes.js';
import type { Hole } from './holes.js';
import { boundNormals } from './normal-boxes.js';
import { eachSliced, middle, plus, selectTriangles } from './points.js';
import type { Corners, Point } from './points.js';
import { repairMesh } from './repair.js';
import type { RepairedMesh } from './repair.js';
import { boundSlabs } from './slabs.js';
import { buildTree } from './triangle-tree.js';
import type { TriangleTree } from './triangle-tree.js';

/** Beside closed shells, a sheet with less than this share of the area is a scanner's litter. */
const LITTER_SHARE = 0.01;

/** Faces that look outwards, each with one of FACE_*. */
export interface Surface {
    readonly tree: TriangleTree;
    readonly kinds: Uint8Array;
}

/** Any triangles, made into something that has an inside. Its surface has no face that is buried, for distances. */
export interface Solid extends Surface {
    /** All its faces, uncut, for lines: counting them tells the side exactly, however nearly two shells coincide. */
    readonly whole: Surface;

    /** See `boundNormals` and `boundSlabs`. */
    readonly normals: Int8Array;
    readonly slabs: Float32Array;

    /** Whether some of it is a sheet. Behind a sheet, `contains` is false. */
    readonly hasSheets: boolean;

    /** Balls round its holes, in which inside and outside are a guess. */
    readonly doubts: readonly { centre: Point; radius: number }[];

    /** A point of each shell, and of each cavity. */
    readonly witnesses: readonly Point[];
    readonly cavities: readonly Point[];

    /** What was repaired, each to follow the mesh's name in a warning. */
    readonly findings: readonly string[];
    contains(point: Point): boolean;
}

/** The kind of each face and cap of a mesh. */
function* findKinds({ shells, shellOf, vertices, holes, cell }: RepairedMesh): SlicedWork<Uint8Array> {
    const closedArea = shells.reduce((sum, shell) => sum + (shell.sheet ? 0 : shell.area), 0);
    const kinds = new Uint8Array(shellOf.length);
    let end = vertices.length / 3;
    yield* eachSliced(end, (face) => {
        const { sheet, area } = shellOf[face];
        kinds[face] = sheet ? (area > LITTER_SHARE * closedArea ? FACE_SHEET : FACE_LITTER) : FACE_WALL;
    });
    holes.forEach((hole) => kinds.fill(isCrack(hole, cell) ? FACE_WALL : FACE_CAP, end, (end += hole.cap.length)));
    return kinds;
}

function* exposedSurface(mesh: RepairedMesh, kinds: Uint8Array, { whole, pieces }: Exposure): SlicedWork<Surface> {
    const kept = new Uint8Array(kinds.length + pieces.length);
    let length = 0;
    yield* eachSliced(kinds.length, (source) => whole[source] && (kept[length++] = kinds[source]));
    const intact = length === kinds.length;
    pieces.forEach(({ source }) => (kept[length++] = kinds[source]));
    const cut = pieces.map(({ corners }) => corners);
    const tree = intact ? mesh.tree : yield* buildTree(yield* selectTriangles(mesh.corners, (i) => whole[i], cut));
    return yield* surfaceOf(tree, (source) => kept[source]);
}

function* surfaceOf(tree: TriangleTree, kindOf: (source: number) => number): SlicedWork<Surface> {
    const kinds = new Uint8Array(tree.sources.length);
    yield* eachSliced(kinds.length, (triangle) => (kinds[triangle] = kindOf(tree.sources[triangle])));
    return { tree, kinds };
}

/** A hole whose cap is buried, like the rim of a stray flap, leaves nothing in doubt. */
function openHoles({ vertices, holes }: RepairedMesh, kinds: Uint8Array, { whole, pieces }: Exposure): Hole[] {
    const partly = new Set(pieces.map(({ source }) => source));
    let end = vertices.length / 3;
    return holes.filter(({ cap }) => {
        end += cap.length;
        return kinds[end - 1] === FACE_CAP && cap.some((_, i) => whole[end - 1 - i] || partly.has(end - 1 - i));
    });
}

/** Gives null for triangles without area. */
export function* prepareSolid(given: Corners, fillCavities: boolean): SlicedWork<Solid | null> {
    const mesh = yield* repairMesh(given, fillCavities);
    const { shells, shellOf, cell, found } = mesh;
    const kinds = yield* findKinds(mesh);
    const winding = windingCounter(mesh.tree, (source) => Number(kinds[source] < FACE_SHEET));
    const contains = (point: Point): boolean => winding(point) > 0;
    const isExposed = (polygon: Point[], source: number, normal: Point): boolean =>
        !contains(plus(middle(polygon), normal, cell / 5)) &&
        (shellOf[source].sheet ? kinds[source] === FACE_SHEET : contains(plus(middle(polygon), normal, -cell / 5)));
    const exposure = yield* findExposure(mesh, isExposed, cell / 4);
    const surface = yield* exposedSurface(mesh, kinds, exposure);
    if (surface.kinds.length === 0) {
        return null;
    }

    const normals = yield* boundNormals(surface.tree);
    const open = openHoles(mesh, kinds, exposure);
    const sheets = shells.filter(({ first }) => kinds[first] === FACE_SHEET);
    const counts: [number, string][] = [
        [found.collapsed, 'collapsed triangles were left out'],
        [found.duplicates, 'duplicate triangles were left out'],
        [found.flipped, 'flipped triangles were turned outwards'],
        [found.innerWalls + exposure.buried, 'triangles that bound no material, in whole or part, were left out'],
        [open.length, 'holes were bridged, and what depends on one is unknown'],
        [sheets.length, 'open surfaces enclose nothing, and are measured as sheets whose front is outside']
    ];
    return {
        ...surface,
        whole: yield* surfaceOf(mesh.tree, (source) => kinds[source] + (exposure.plain[source] ? 0 : FACE_CONTESTED)),
        normals,
        slabs: yield* boundSlabs(surface.tree, normals),
        hasSheets: sheets.length > 0,
        // At this distance from a round hole, a fifth of all directions lead out through it.
        doubts: open.map(({ centre, area }) => ({ centre, radius: 0.75 * Math.sqrt(area / Math.PI) })),
        witnesses: shells.flatMap((shell) => shell.witnesses.slice(0, 1)),
        cavities: shells.filter((shell) => shell.cavity).map((shell) => shell.witnesses[0]),
        findings: counts.filter(([count]) => count > 0).map(([count, what]) => `${what} (${count})`),
        contains
    };
}
