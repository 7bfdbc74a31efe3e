import { ROWS as COLLISIONS } from './rows/collisions.js';
import { ROWS as DOCKING } from './rows/docking.js';
import { ROWS as FILES } from './rows/files.js';
import { ROWS as FRAMES } from './rows/frames.js';
import { ROWS as LIGHT } from './rows/light.js';
import { ROWS as PARTICLES } from './rows/particles.js';
import { ROWS as START_UP } from './rows/start-up.js';

/** By their headings on the benchmark's page. */
export const GROUPS = {
    Collisions: COLLISIONS,
    Particles: PARTICLES,
    Docking: DOCKING,
    Light: LIGHT,
    'Whole frames': FRAMES,
    'Start-up': START_UP,
    'Mesh files': FILES
};

/**
 * What is measured. In a row, `work` names a file of work/ and its export, and `smoke` holds the values that make the row
 * just large enough to show that it runs. Targets go by back end: `atLeast` bounds the peer's time over ours, `atMost`
 * our time over the peer's, and `longestTask` the milliseconds for which we may hold the main thread. A row that uses
 * no GPU names its own `backends`.
 */
export const ROWS = Object.assign({}, ...Object.values(GROUPS));
