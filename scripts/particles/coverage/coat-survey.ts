import { CULLFACE_NONE, Vec3 } from 'playcanvas';
import type { Texture } from 'playcanvas';

import surveyShader from '#shaders/particles/coverage/survey.wgsl';

import { transformCoordinate } from '../../geometry/affine.js';
import { isClosed } from '../../geometry/closed-surface.js';
import { readTriangles } from '../../geometry/mesh-triangles.js';
import { inChunks } from '../../geometry/sliced-work.js';
import type { SlicedWork } from '../../geometry/sliced-work.js';
import { GpuArray } from '../../gpu/gpu-array.js';
import { GpuTable } from '../../gpu/gpu-table.js';
import { Kernel } from '../../gpu/kernel.js';

import type { CoatLattice } from './coat-lattice.js';
import { SURVEY_RUN_LENGTH, SURVEY_RUN_TEXELS } from './coat-layout.js';

/** Runs of samples for a whole sheet, and the most for one mesh. */
const SHEET_RUNS = 2048;
const MOST_RUNS = 512;

/** The steps of Roberts's R2 sequence, which spreads any number of points evenly over a square. */
const STEPS = [0.7548776662466927, 0.5698402909980532];

const RUN_FLOATS = 4 * SURVEY_RUN_TEXELS;

/** In square world units. */
export interface CoveredArea {
    covered: number;
    whole: number;
}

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
        const [u, v] = [(STEPS[0] * i) % 1, (STEPS[1] * i) % 1];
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

/** Measures how much of each of a sheet's meshes is covered. */
export class CoatSurvey {
    private readonly samples: GpuTable;
    private readonly counts: GpuArray;
    private readonly kernel: Kernel;
    private readonly runsEach: number;
    private readonly areas: number[];

    constructor(texture: Texture, { samples, runsEach, areas }: SurveyPlan) {
        this.runsEach = runsEach;
        this.areas = areas;
        this.samples = new GpuTable(texture.device, 'surveySamples', 4);
        this.samples.assign(new Uint32Array(samples.buffer));
        this.counts = new GpuArray(texture.device, ['surveyCounts'], runsEach * areas.length);
        this.kernel = new Kernel('SurveyCoat', this.counts, { main: surveyShader });
        this.kernel.setParameter('coatMap', texture);
    }

    /** For each lattice in turn. */
    async read(): Promise<CoveredArea[]> {
        const { counts, kernel, runsEach } = this;
        this.samples.bind(kernel);
        kernel.run(0, counts.length);
        const words = await counts.read(0, 0, counts.length);
        return this.areas.map((whole, i) => {
            const runs = words.subarray(4 * runsEach * i, 4 * runsEach * (i + 1));
            const covered = runs.reduce((sum, count, word) => sum + (word % 4 === 0 ? count : 0), 0);
            return { covered: (whole * covered) / (runsEach * SURVEY_RUN_LENGTH), whole };
        });
    }

    destroy(): void {
        [this.kernel, this.counts, this.samples].forEach((part) => part.destroy());
    }
}
