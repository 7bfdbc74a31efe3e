import type { GraphicsDevice } from 'playcanvas';

import { submit } from './engine.js';
import { TEXEL_ROW_LENGTH } from './texel-layout.js';

/**
 * The most work in one dispatch or draw, and between two submissions, in traced segments. A system resets a GPU that
 * spends about two seconds on one job, and a phone that traces five million segments a second spends a tenth of that.
 */
const JOB_WORK = 2 ** 20;

const recorded = /* @__PURE__ */ new WeakMap<GraphicsDevice, { work: number }>();

/** The most elements of some cost in one job: a power of two, and at least a row of a texture. */
export function jobLength(cost: number): number {
    return Math.max(JOB_WORK >> Math.ceil(Math.log2(cost)), TEXEL_ROW_LENGTH);
}

/** Call before recording a job. Submits what came before it, if the two together would be too much. */
export function beginJob(device: GraphicsDevice, work: number): void {
    const tally = recorded.get(device) ?? { work: 0 };
    if (tally.work + work > JOB_WORK) {
        submit(device);
        tally.work = 0;
    }
    tally.work += work;
    recorded.set(device, tally);
}
