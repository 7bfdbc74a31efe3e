import type { SlicedWork } from '../../geometry/sliced-work.js';

import { areaVector, distance, dot, eachSliced, magnitude, middle, minus, pointAt } from './points.js';
import type { Corners, Point } from './points.js';
import type { Shell } from './shells.js';
import { Groups, faceOf, nextSide } from './topology.js';

/** The triangles that would close a loop of open edges. */
export interface Hole {
    readonly shell: Shell;
    readonly centre: Point;
    readonly area: number;
    readonly cap: Point[][];
}

/**
 * Closes each loop of open edges with a fan, and adds that to its shell. An edge is open as often as its surplus says,
 * so the result is closed whatever the mesh.
 *
 * @param points - Where the vertices are.
 */
export function* findHoles(
    points: Corners,
    vertices: Int32Array,
    surplus: Int32Array,
    shellOf: Shell[]
): SlicedWork<Hole[]> {
    const open: number[] = [];
    const loops = new Groups(points.length / 3);
    yield* eachSliced(surplus.length, (side) => {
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
            const height = minus(centre, pointAt(points, vertices[3 * shell.first]));
            shell.holeArea += area;
            shell.volume += cap.reduce((sum, triangle) => sum + dot(areaVector(triangle), height) / 3, 0);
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
