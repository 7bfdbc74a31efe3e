import { ROWS as COLLISIONS } from './rows/collisions.js';
import { ROWS as DOCKING } from './rows/docking.js';
import { ROWS as FRAMES } from './rows/frames.js';
import { ROWS as LIGHT } from './rows/light.js';
import { ROWS as PARTICLES } from './rows/particles.js';

/**
 * What is measured. In a row, `work` names a file of work/ and its export, and `smoke` holds the values that make the row
 * just large enough to show that it runs. Targets go by back end: `atLeast` bounds the peer's time over ours, `atMost`
 * our time over the peer's, and `longestTask` the milliseconds for which we may hold the main thread.
 */
export const ROWS = { ...COLLISIONS, ...PARTICLES, ...DOCKING, ...LIGHT, ...FRAMES };
