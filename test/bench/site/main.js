import { measureInNewFrame } from '../page/new-frame.js';
import { GROUPS, ROWS } from '../rows.js';
import { DEFAULT_RUNS, runRows } from '../run-rows.js';

const FORMAT = 'Gridwork benchmark, version 1';

const form = document.querySelector('form');
const table = document.getElementById('table');
const { choices, run, runs, save, smoke, status, stop } = form.elements;

function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
}

/** A box for each row, and one for them all. At first, the rows that have a target on a GPU are ticked. */
function createGroup([title, rows]) {
    const boxes = Object.entries(rows).map(([value, { atLeast, atMost }]) => {
        const { webgpu, webgl2 } = atMost ?? atLeast;
        return element('input', { type: 'checkbox', name: 'rows', value, checked: Boolean(webgpu ?? webgl2) });
    });
    const all = element('input', { type: 'checkbox' });
    const labels = boxes.map((box) => element('label', {}, box, ` ${box.value}`));
    const group = element('fieldset', {}, element('legend', {}, element('label', {}, all, ` ${title}`)), ...labels);
    const showAll = () => {
        all.checked = boxes.every((box) => box.checked);
        all.indeterminate = !all.checked && boxes.some((box) => box.checked);
    };
    all.addEventListener('change', () => boxes.forEach((box) => (box.checked = all.checked)));
    group.addEventListener('change', showAll);
    showAll();
    return group;
}

async function runChosen(signal) {
    const data = new FormData(form);
    const [rows, backends] = [data.getAll('rows'), data.getAll('backends')];
    const options = { rows, backends, runs: runs.valueAsNumber, smoke: smoke.checked };
    const total = rows.flatMap((name) => ROWS[name].backends ?? backends).length;
    let started = 0;
    const measure = (row, settings) => {
        status.value = `Measuring ${++started} of ${total}…`;
        return measureInNewFrame('page/index.html', row, settings, signal);
    };

    setRunning(true);
    table.textContent = '';
    for await (const { text } of runRows(navigator.userAgent, options, measure)) {
        table.append(`${text}\n`);
        if (signal.aborted) {
            break;
        }
    }
    setRunning(false);
    status.value = signal.aborted ? 'Stopped.' : total > 0 ? 'Done.' : 'Tick a row and a back end first.';
}

function setRunning(running) {
    choices.disabled = run.disabled = running;
    stop.disabled = !running;
    save.disabled = false;
}

document.getElementById('groups').append(...Object.entries(GROUPS).map(createGroup));
runs.value = DEFAULT_RUNS;

form.addEventListener('submit', (event) => {
    event.preventDefault();
    const controller = new AbortController();
    stop.onclick = () => controller.abort();
    runChosen(controller.signal);
});

save.addEventListener('click', () => {
    const text = `${FORMAT}, ${new Date().toISOString()}\n${table.textContent}`;
    element('a', { href: `data:text/plain,${encodeURIComponent(text)}`, download: 'gridwork-benchmark.txt' }).click();
});
