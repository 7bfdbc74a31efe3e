import type { SlicedWork } from '../../geometry/sliced-work.js';

import { windingCounter } from './crossings.js';
import { eachSliced, middle, triangleAt } from './points.js';
import type { Corners, Point } from './points.js';
import { Groups, faceOf } from './topology.js';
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
    twoSidedArea = 0;

    /** 1 if it is wound as the solid needs, -1 if the other way, and 0 for a sheet. */
    sign = 0;
    cavity = false;
    readonly witnesses: Point[] = [];

    /** @param first - Its first face, from whose first corner its volume is summed. */
    constructor(readonly first: number) {}

    get sheet(): boolean {
        const most = this.volume > 0 || this.twoSided ? MAX_HOLE_SHARE : MAX_HOLE_SHARE_INSIDE_OUT;
        return this.holeArea > most * this.area;
    }

    /** Whether most of it is, so that its winding says nothing. */
    get twoSided(): boolean {
        return 2 * this.twoSidedArea > this.area;
    }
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

/** 1 if a side, once its face is turned, runs as the side that names its edge was given; -1 if not. */
const directionOf = (side: number, vertices: Int32Array, edges: Int32Array, turns: Int8Array): number =>
    turns[faceOf(side)] * (vertices[side] === vertices[edges[side]] ? 1 : -1);

/**
 * Gives a function that names the first face of a face's shell. Where a closed surface branches, each side is paired
 * with one that runs against it. Parts that touch are then shells of their own, each of which can be inside out.
 */
function* groupFaces(
    vertices: Int32Array,
    { edges, valences, patches }: Topology,
    turns: Int8Array,
    surplus: Int32Array
): SlicedWork<(face: number) => number> {
    const [connected, paired] = [new Groups(patches.length), new Groups(patches.length)];
    const branches = new Map<number, number[][]>();
    yield* eachSliced(edges.length, (side) => {
        const edge = edges[side];
        if (valences[edge] > 2) {
            const ways = branches.get(edge) ?? [[], []];
            ways[Number(directionOf(side, vertices, edges, turns) > 0)].push(patches[faceOf(side)]);
            branches.set(edge, ways);
            connected.join(patches[faceOf(side)], patches[faceOf(edge)]);
        }
    });
    const open = new Uint8Array(patches.length);
    yield* eachSliced(edges.length, (side) => surplus[side] && (open[connected.of(patches[faceOf(side)])] = 1));
    for (const [backward, forward] of branches.values()) {
        const unpaired = forward.filter((patch) => {
            const mate = backward.findIndex((other) => paired.of(other) === paired.of(patch));
            backward.splice(mate, Number(mate >= 0));
            return mate < 0;
        });
        unpaired.forEach((patch, i) => paired.join(patch, backward[i] ?? patch));
        yield;
    }
    return (face) => (open[connected.of(patches[face])] ? connected : paired).of(patches[face]);
}

/** The shells; that of each face; and for each edge, how many more of its sides run one way than the other. */
export function* findShells(
    corners: Corners,
    { vertices, twoSided }: Faces,
    topology: Topology,
    turns: Int8Array
): SlicedWork<{ shells: Shell[]; shellOf: Shell[]; surplus: Int32Array }> {
    const { edges, patches } = topology;
    const surplus = new Int32Array(edges.length);
    yield* eachSliced(edges.length, (side) => (surplus[edges[side]] += directionOf(side, vertices, edges, turns)));
    const firstOf = yield* groupFaces(vertices, topology, turns, surplus);
    const shellOf: Shell[] = [];
    yield* eachSliced(patches.length, (face) => {
        const first = firstOf(face);
        const shell = shellOf[first] ?? new Shell(first);
        const area = loadPlane(corners, 9 * face);
        shellOf.push(shell);
        shell.area += area;
        shell.volume -= (area * heightOf(corners, 9 * first)) / 3 || 0;
        shell.twoSidedArea += twoSided[face] * area;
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
    return { shells: [...passed.keys()], shellOf, surplus };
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
