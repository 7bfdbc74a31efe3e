import { measureBuild } from '../work/build.js';
import { measureStep } from '../work/step.js';
import { measureResident, measureTransferred } from '../work/trace.js';

const WORK = { resident: measureResident, transferred: measureTransferred, build: measureBuild, step: measureStep };

/** Resolves to the median milliseconds of `ours` and the `peer`, the `adapter` and `notes` on the work done. */
window.measure = (row, settings) => WORK[row.work](row, settings);
