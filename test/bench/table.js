/** Each column's title and width; a negative width aligns to the right. */
const COLUMNS = [
    ['row', 22],
    ['back end', 8],
    ['peer ms', -8],
    ['ours ms', -8],
    ['ratio', -7],
    ['target', -8],
    ['result', 6],
    ['adapter', 18],
    ['notes', 0]
];

const NONE = '-';

function line(cells) {
    const padded = COLUMNS.map(([, width], i) => (width < 0 ? cells[i].padStart(-width) : cells[i].padEnd(width)));
    return padded.join('  ').trimEnd();
}

const milliseconds = (time) => time?.toFixed(time < 10 ? 2 : 1) ?? NONE;

/** A speed-up over the peer, or for a row with `atMost`, a cost relative to it. */
function compare(row, backend, { peer, ours }) {
    const bound = (row.atMost ?? row.atLeast)[backend];
    const target = bound && `${row.atMost ? '<=' : '>='} ${bound}x`;
    if (peer === undefined) {
        return { target };
    }
    const ratio = row.atMost ? ours / peer : peer / ours;
    const met = bound && (row.atMost ? ratio <= bound : ratio >= bound);
    return { ratio: `${ratio.toFixed(2)}x`, target, met };
}

export const HEADER = line(COLUMNS.map(([title]) => title));

/** The lines for one row on one back end. Targets hold at full size alone, so a smoke run gets no verdict. */
export function formatResult(name, row, { backend, smoke }, result) {
    const format = (label, { peer, ours, notes = '' }, { ratio = NONE, target = NONE, met }) => {
        const verdict = smoke || met === undefined ? NONE : met ? 'met' : 'missed';
        const times = [peer, ours].map(milliseconds);
        return line([label, backend, ...times, ratio, target, verdict, result.adapter, notes]);
    };
    const lines = [format(name, result, compare(row, backend, result))];
    for (const [part, times] of Object.entries(result.parts ?? {})) {
        lines.push(format(`${name} ${part}`, times, {}));
    }
    if (row.longestTask) {
        const task = result.longestTask
            ? { ours: result.longestTask, notes: 'longest main-thread task' }
            : { notes: 'no main-thread task reached 50 ms' };
        const met = result.longestTask <= row.longestTask;
        lines.push(format(`${name} task`, task, { target: `<= ${row.longestTask} ms`, met }));
    }
    return lines.join('\n');
}
