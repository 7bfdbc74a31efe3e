import type { Texture } from 'playcanvas';

import surveyShader from '#shaders/particles/coverage/survey.wgsl';

import { GpuArray } from '../../gpu/gpu-array.js';
import { GpuTable } from '../../gpu/gpu-table.js';
import { Kernel } from '../../gpu/kernel.js';

import { SURVEY_RUN_LENGTH } from './coat-layout.js';
import type { SurveyPlan } from './survey-plan.js';

/** In square world units. */
export interface CoveredArea {
    covered: number;
    whole: number;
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
