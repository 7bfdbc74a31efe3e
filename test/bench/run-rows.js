import { ROWS } from './rows.js';
import { formatResult, HEADER } from './table.js';

export const BACKENDS = ['webgpu', 'webgl2'];
export const DEFAULT_RUNS = 5;

/**
 * Measures rows one at a time, for the command and for the page alike, and yields the table as it grows.
 *
 * @param {string} browser - Its name, for the heading.
 * @param {{ rows: string[], backends: string[], runs: number, smoke: boolean }} options - What to run.
 * @param {(row: object, settings: object) => Promise<object>} measure - Runs one row on one back end, in a new page.
 * @yields {{ text: string, failed?: boolean }}
 */
export async function* runRows(browser, { rows, backends, ...options }, measure) {
    yield { text: `${browser}. Timed runs a side: ${options.runs}; times are medians.\n\n${HEADER}` };
    for (const name of rows) {
        const row = { ...ROWS[name], ...(options.smoke && ROWS[name].smoke) };
        for (const backend of row.backends ?? backends) {
            const settings = { ...options, backend };
            yield await measure(row, settings).then(
                (result) => ({ text: formatResult(name, row, settings, result) }),
                (error) => ({ text: `${name} on ${backend} failed: ${error.message}`, failed: true })
            );
        }
    }
}
