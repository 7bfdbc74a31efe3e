import { parseArgs } from 'node:util';

import { ROWS } from './rows.js';
import { BACKENDS, DEFAULT_RUNS } from './run-rows.js';

function choose(flag, list, known) {
    const chosen = list?.split(',') ?? known;
    const unknown = chosen.find((name) => !known.includes(name));
    if (unknown !== undefined) {
        throw new Error(`--${flag} takes ${known.join(', ')}; not "${unknown}".`);
    }
    return chosen;
}

/** Reads `--rows a,b`, `--backends a,b`, `--runs N`, `--ours-only` and `--smoke` from the command line. */
export function readOptions() {
    const { values } = parseArgs({
        options: {
            rows: { type: 'string' },
            backends: { type: 'string' },
            runs: { type: 'string' },
            'ours-only': { type: 'boolean', default: false },
            smoke: { type: 'boolean', default: false }
        }
    });
    const runs = Number(values.runs ?? (values.smoke ? 1 : DEFAULT_RUNS));
    if (!Number.isInteger(runs) || runs < 1) {
        throw new Error(`--runs takes a whole number from 1 up; not "${values.runs}".`);
    }
    return {
        rows: choose('rows', values.rows, Object.keys(ROWS)),
        backends: choose('backends', values.backends, BACKENDS),
        runs,
        oursOnly: values['ours-only'],
        smoke: values.smoke
    };
}
