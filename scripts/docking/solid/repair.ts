import { Bounds } from '../../geometry/bounds.js';
import type { SlicedWork } from '../../geometry/sliced-work.js';

import { findHoles } from './holes.js';
import type { Hole } from './holes.js';
import { withoutInnerWalls } from './inner-walls.js';
import { cornersAt, distance, eachSliced, selectTriangles } from './points.js';
import type { Corners } from './points.js';
import { findShells, flipTriangle, orientPatches, orientShells } from './shells.js';
import type { Shell } from './shells.js';
import { findTopology } from './topology.js';
import type { Topology } from './topology.js';
import { buildTree } from './triangle-tree.js';
import type { TriangleTree } from './triangle-tree.js';
import { distinctFaces, weldSeams } from './weld.js';

/** Shells that are closed and face outwards, and sheets. They may still overlap. */
export interface RepairedMesh {
    /** Its faces, then the caps of `holes` in their order. */
    readonly corners: Corners;
    readonly tree: TriangleTree;
    readonly shellOf: readonly Shell[];

    /** These two describe the faces, and not the caps. */
    readonly vertices: Int32Array;
    readonly topology: Topology;
    readonly shells: readonly Shell[];
    readonly holes: readonly Hole[];

    /** The size of the weld's cells. */
    readonly cell: number;

    /** How many of the given triangles were of each sort. */
    readonly found: Record<'collapsed' | 'duplicates' | 'flipped' | 'innerWalls', number>;
}

/** Above the rounding of a file's coordinates, and below the accuracy of a gap. */
function* weldSize(corners: Corners): SlicedWork<number> {
    const bounds = new Bounds();
    yield* eachSliced(corners.length / 3, (i) =>
        bounds.addPoint(corners[3 * i], corners[3 * i + 1], corners[3 * i + 2])
    );
    const diameter = distance(bounds.min, bounds.max);
    return Math.max(Math.min(1e-5 * diameter, 0.004), 5e-7 * diameter);
}

export function* repairMesh(given: Corners, fillCavities: boolean): SlicedWork<RepairedMesh> {
    const cell = yield* weldSize(given);
    const distinct = yield* distinctFaces(yield* weldSeams(given, cell));
    let topology = yield* findTopology(distinct.vertices);
    const faces = yield* withoutInnerWalls(given, distinct, topology);
    const { vertices } = faces;
    if (faces !== distinct) {
        topology = yield* findTopology(vertices);
    }
    const count = vertices.length / 3;
    const welded = yield* cornersAt(given, vertices);

    const turns = yield* orientPatches(welded, faces, topology);
    const { shellOf, shells, surplus } = yield* findShells(welded, faces, topology, turns);
    const holes = (yield* findHoles(given, vertices, surplus, shellOf)).filter(({ shell }) => !shell.sheet);
    const caps = holes.flatMap(({ cap }) => cap);
    holes.forEach(({ cap, shell }) => cap.forEach(() => shellOf.push(shell)));
    const corners = caps.length > 0 ? yield* selectTriangles(welded, () => true, caps) : welded;
    const tree = yield* buildTree(corners);
    yield* orientShells(tree, shellOf, shells, fillCavities);

    let flipped = 0;
    yield* eachSliced(shellOf.length, (triangle) => {
        const source = tree.sources[triangle];
        const sign = shellOf[source].sign || 1;
        flipped += Number(source < count && sign * turns[source] < 0 && !faces.twoSided[source]);
        if (sign < 0) {
            flipTriangle(tree.corners, triangle);
            flipTriangle(corners, source);
        }
    });
    const { collapsed, duplicates } = distinct;
    const found = { collapsed, duplicates, flipped, innerWalls: distinct.vertices.length / 3 - count };
    return { corners, tree, shellOf, vertices, topology, shells, holes, cell, found };
}
