import type { SlicedWork } from '../../geometry/sliced-work.js';

import { windingCounter } from './crossings.js';
import { cornersAt, eachSliced, middle, selectTriangles, triangleAt } from './points.js';
import type { Corners } from './points.js';
import { faceOf } from './topology.js';
import type { Topology } from './topology.js';
import { buildTree } from './triangle-tree.js';
import type { Faces } from './weld.js';

/** Whether each of some faces is inside the surface that the faces which are not doubled make up. */
function* areEnclosed(points: Corners, { vertices, doubled }: Faces, asked: number[]): SlicedWork<boolean[]> {
    const corners = yield* cornersAt(points, vertices);
    const winding = windingCounter(yield* buildTree(yield* selectTriangles(corners, (face) => !doubled[face])));
    const answers: boolean[] = [];
    yield* eachSliced(asked.length, (i) => answers.push(winding(middle(triangleAt(corners, asked[i]))) % 2 !== 0), 64);
    return answers;
}

/**
 * Leaves out the walls between parts that touch: patches that are doubled throughout, and that stand as a third face on
 * an edge. Such a wall is two-sided, unless one of the parts is inside out. Gives the same object if there is none.
 *
 * @param points - Where the vertices are.
 */
export function* withoutInnerWalls(points: Corners, faces: Faces, topology: Topology): SlicedWork<Faces> {
    const { vertices, doubled, twoSided } = faces;
    const { edges, valences, patches } = topology;
    if (!doubled.includes(1)) {
        return faces;
    }
    const oddSingles = new Uint8Array(edges.length);
    yield* eachSliced(edges.length, (side) => (oddSingles[edges[side]] ^= 1 - doubled[faceOf(side)]));
    const [single, oneSided, walls] = [0, 1, 2].map(() => new Uint8Array(patches.length));
    yield* eachSliced(edges.length, (side) => {
        const [face, edge] = [faceOf(side), edges[side]];
        single[patches[face]] |= 1 - doubled[face];
        oneSided[patches[face]] |= 1 - twoSided[face];
        walls[patches[face]] |= Number(valences[edge] > 2 && valences[edge] % 2 === 1 && !oddSingles[edge]);
    });
    if (!oneSided.includes(1)) {
        return faces;
    }

    // One that faces a single way may instead be the outside of a part that was given twice.
    const doubtful: number[] = [];
    yield* eachSliced(patches.length, (patch) => {
        walls[patch] &= 1 - single[patch];
        return walls[patch] && oneSided[patch] && doubtful.push(patch);
    });
    const enclosed = doubtful.length > 0 ? yield* areEnclosed(points, faces, doubtful) : [];
    enclosed.forEach((isWall, i) => (walls[doubtful[i]] = Number(isWall)));

    let length = 0;
    yield* eachSliced(patches.length, (face) => {
        if (!walls[patches[face]]) {
            vertices.copyWithin(3 * length, 3 * face, 3 * face + 3);
            doubled[length] = doubled[face];
            twoSided[length++] = twoSided[face];
        }
    });
    return length < patches.length ? { vertices: vertices.subarray(0, 3 * length), doubled, twoSided } : faces;
}
