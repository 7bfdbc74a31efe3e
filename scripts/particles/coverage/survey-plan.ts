import { CULLFACE_NONE, Vec3 } from 'playcanvas';

import { transformCoordinate } from '../../geometry/affine.js';
import { isClosed } from '../../geometry/closed-surface.js';
import { EVEN_STEP_U, EVEN_STEP_V } from '../../geometry/even-steps.js';
import { readTriangles } from '../../geometry/mesh-triangles.js';
import { inChunks } from '../../geometry/sliced-work.js';
import type { SlicedWork } from '../../geometry/sliced-work.js';

import type { CoatLattice } from './coat-lattice.js';
import { SURVEY_RUN_LENGTH, SURVEY_RUN_TEXELS } from './coat-layout.js';

/** Runs of samples for a whole sheet, and the most for one mesh. */
const SHEET_RUNS = 2048;
const MOST_RUNS = 512;

const RUN_FLOATS = 4 * SURVEY_RUN_TEXELS;

/** Places spread evenly over some lattices' surfaces, as shaders/particles/coverage/survey.wgsl reads them. */
export interface SurveyPlan {
    readonly samples: Float32Array;
    readonly runsEach: number;
    readonly areas: number[];
}

/** Fills in one lattice's runs, and gives the area of its surface. */
function* sampleSurface(lattice: CoatLattice, out: Float32Array): SlicedWork<number> {
    const { positions, indices } = yield* readTriangles(lattice.mesh, null);
    const [corner, first, second, normal] = Array.from({ length: 4 }, () => new Vec3());
    const place = (point: Vec3, index: number): Vec3 => {
        const { x, y, z } = point.fromArray(positions, 3 * indices[index]);
        const along = (axis: number): number => transformCoordinate(lattice.fromMesh, axis, x, y, z);
        return point.set(along(0), along(1), along(2));
    };
    const load = (triangle: number): Vec3 => {
        place(corner, 3 * triangle);
        return normal.cross(place(first, 3 * triangle + 1).sub(corner), place(second, 3 * triangle + 2).sub(corner));
    };

    const ends = new Float64Array(indices.length / 3);
    let whole = 0;
    yield* inChunks(ends.length, (from, to) => {
        for (let triangle = from; triangle < to; triangle++) {
            ends[triangle] = whole += load(triangle).length();
        }
    });

    // The inside of a closed surface can never be reached.
    const eitherSide =
        lattice.meshInstance.material?.cull === CULLFACE_NONE && !(yield* isClosed({ positions, indices }));
    const count = whole > 0 ? (out.length / RUN_FLOATS) * SURVEY_RUN_LENGTH : 0;
    for (let i = 0, triangle = 0; i < count; i++) {
        const run = RUN_FLOATS * Math.floor(i / SURVEY_RUN_LENGTH);
        if (i % SURVEY_RUN_LENGTH === 0) {
            out.set([...lattice.block, ...lattice.slices, Number(eitherSide)], run);
        }
        while (ends[triangle] < (whole * (i + 0.5)) / count) {
            triangle++;
        }
        const at = run + 8 * (1 + (i % SURVEY_RUN_LENGTH));
        load(triangle)
            .normalize()
            .toArray(out, at + 4);

        // The far half of the parallelogram folds back on to the triangle.
        const [u, v] = [(EVEN_STEP_U * i) % 1, (EVEN_STEP_V * i) % 1];
        corner
            .addScaled(first, u + v > 1 ? 1 - u : u)
            .addScaled(second, u + v > 1 ? 1 - v : v)
            .toArray(out, at);
    }
    return (whole * lattice.cellSize ** 2) / 2;
}

export function* planSurvey(lattices: readonly CoatLattice[]): SlicedWork<SurveyPlan> {
    const runsEach = Math.min(Math.ceil(SHEET_RUNS / lattices.length), MOST_RUNS);
    const floatsEach = RUN_FLOATS * runsEach;
    const samples = new Float32Array(floatsEach * lattices.length);
    const areas: number[] = [];
    for (const [i, lattice] of lattices.entries()) {
        const out = samples.subarray(floatsEach * i, floatsEach * (i + 1));
        // A mesh may have been destroyed since the last slice.
        areas.push(lattice.mesh.vertexBuffer ? yield* sampleSurface(lattice, out) : 0);
    }
    return { samples, runsEach, areas };
}
