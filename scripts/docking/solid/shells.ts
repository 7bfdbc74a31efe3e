import type { SlicedWork } from '../../geometry/sliced-work.js';

import { windingCounter } from './crossings.js';
import { areaVector, distance, dot, eachSliced, magnitude, middle, minus, pointAt, triangleAt } from './points.js';
import type { Corners, Point } from './points.js';
import { Groups, faceOf, nextSide } from './topology.js';
import type { Topology } from './topology.js';
import { heightOf, loadPlane } from './triangle-distance.js';
import type { TriangleTree } from './triangle-tree.js';
import type { Faces } from './weld.js';

/** A shell whose holes are a larger share of its area than this encloses nothing. A hemisphere's is a half. */
const MAX_HOLE_SHARE = 0.3;

/** With holes larger than this, a shell that faces inwards is the scan of a hollow, and not inside out. */
const MAX_HOLE_SHARE_INSIDE_OUT = 0.02;

/** How many points of a shell must be in others for it to be taken as enclosed. */
const WITNESSES = 16;

/** Faces that are connected by edges. */
export class Shell {
    area = 0;
    holeArea = 0;
    volume = 0;
    twoSided = true;

    /** 1 if it is wound as the solid needs, -1 if the other way, and 0 for a sheet. */
    sign = 0;
    cavity = false;
    readonly witnesses: Point[] = [];

    get sheet(): boolean {
        return this.holeArea > (this.volume > 0 ? MAX_HOLE_SHARE : MAX_HOLE_SHARE_INSIDE_OUT) * this.area;
    }
}

/** The triangles that would close a loop of open edges. */
export interface Hole {
    readonly shell: Shell;
    readonly centre: Point;
    readonly area: number;
    readonly cap: Point[][];
}

export function flipTriangle(corners: Corners, triangle: number): void {
    for (let i = 9 * triangle; i < 9 * triangle + 3; i++) {
        const value = corners[i];
        corners[i] = corners[i + 6];
        corners[i + 6] = value;
    }
}

/** Winds each patch as most of its area is wound. Gives -1 for each face that it flips, and 1 for the others. */
export function* orientPatches(corners: Corners, faces: Faces, { patches, against }: Topology): SlicedWork<Int8Array> {
    const votes = new Float64Array(patches.length);
    const turns = new Int8Array(patches.length);
    yield* eachSliced(patches.length, (face) => {
        turns[face] = 1 - 2 * against[face];
        votes[patches[face]] += faces.twoSided[face] ? 0 : turns[face] * loadPlane(corners, 9 * face);
    });
    yield* eachSliced(patches.length, (face) => {
        turns[face] *= votes[patches[face]] < 0 ? -1 : 1;
        if (turns[face] < 0) {
            flipTriangle(corners, face);
        }
    });
    return turns;
}

/** The shells, and that of each face. */
export function* findShells(
    corners: Corners,
    faces: Faces,
    { edges, patches }: Topology
): SlicedWork<{ shells: Shell[]; shellOf: Shell[] }> {
    const groups = new Groups(patches.length);
    yield* eachSliced(edges.length, (side) => groups.join(patches[faceOf(side)], patches[faceOf(edges[side])]));
    const shellOf: Shell[] = [];
    yield* eachSliced(patches.length, (face) => {
        const shell = shellOf[groups.of(patches[face])] ?? new Shell();
        const area = loadPlane(corners, 9 * face);
        shellOf.push(shell);
        shell.area += area;
        shell.volume -= (area * heightOf(corners, 0)) / 3 || 0;
        shell.twoSided &&= faces.twoSided[face] === 1;
    });
    const passed = new Map<Shell, number>();
    yield* eachSliced(patches.length, (face) => {
        const shell = shellOf[face];
        const area = (passed.get(shell) ?? 0) + loadPlane(corners, 9 * face);
        passed.set(shell, area);
        if (area * WITNESSES > shell.area * shell.witnesses.length) {
            shell.witnesses.push(middle(triangleAt(corners, face)));
        }
    });
    return { shells: [...passed.keys()], shellOf };
}

/**
 * Closes each loop of open edges with a fan. An edge is open as often as more sides run along it one way than the
 * other, so the result is closed whatever the mesh.
 *
 * @param points - Where the vertices are.
 */
export function* findHoles(
    points: Corners,
    origin: Point,
    { vertices }: Faces,
    { edges }: Topology,
    turns: Int8Array,
    shellOf: Shell[]
): SlicedWork<Hole[]> {
    const surplus = new Int32Array(edges.length);
    yield* eachSliced(edges.length, (side) => {
        surplus[edges[side]] += turns[faceOf(side)] * (vertices[side] === vertices[edges[side]] ? 1 : -1);
    });
    const open: number[] = [];
    const loops = new Groups(points.length / 3);
    yield* eachSliced(edges.length, (side) => {
        for (let i = Math.abs(surplus[side]); i > 0; i--) {
            open.push(side);
            loops.join(vertices[side], vertices[nextSide(side)]);
        }
    });

    const rims = new Map<Shell, Map<number, Point[][]>>();
    yield* eachSliced(open.length, (i) => {
        const side = open[i];
        const [shell, loop] = [shellOf[faceOf(side)], loops.of(vertices[side])];
        const ends = [side, nextSide(side)].map((end) => pointAt(points, vertices[end]));
        const ofShell = rims.get(shell) ?? new Map<number, Point[][]>();
        const rim = ofShell.get(loop) ?? [];
        rim.push(surplus[side] > 0 ? ends.reverse() : ends);
        rims.set(shell, ofShell.set(loop, rim));
    });

    const holes: Hole[] = [];
    for (const [shell, ofShell] of rims) {
        for (const rim of ofShell.values()) {
            const centre = middle(rim.map(([start]) => start));
            const cap = rim.map((ends) => [...ends, centre]);
            const area = cap.reduce((sum, triangle) => sum + magnitude(areaVector(triangle)), 0);
            shell.holeArea += area;
            shell.volume += cap.reduce((sum, each) => sum + dot(areaVector(each), minus(centre, origin)) / 3, 0);
            holes.push({ shell, centre, area, cap });
            yield;
        }
    }
    return holes;
}

/** Whether a hole is only a crack: a seam with more vertices on one side than on the other. */
export function isCrack({ cap, area }: Hole, width: number): boolean {
    return area < width * cap.reduce((sum, [a, b]) => sum + distance(a, b), 0);
}

/**
 * Decides which way each closed shell should face. One that is enclosed by a larger one, and wound against it, is a
 * cavity. Any other holds material, however it is wound.
 */
export function* orientShells(
    tree: TriangleTree,
    shellOf: Shell[],
    shells: Shell[],
    fillCavities: boolean
): SlicedWork {
    const asSolid = windingCounter(tree, (source) => shellOf[source].sign);
    const asGiven = windingCounter(tree, (source) => Math.abs(shellOf[source].sign));
    for (const shell of shells.toSorted((a, b) => Math.abs(b.volume) - Math.abs(a.volume))) {
        if (!shell.sheet) {
            const { witnesses, volume } = shell;
            shell.cavity =
                !fillCavities &&
                !shell.twoSided &&
                witnesses.every((point) => asSolid(point) > 0 && asGiven(point) * volume < 0);
            shell.sign = volume < 0 === shell.cavity ? 1 : -1;
            yield;
        }
    }
}
