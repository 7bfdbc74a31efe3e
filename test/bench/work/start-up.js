import { measureInNewFrame } from '../page/new-frame.js';
import { median } from '../page/timing.js';

/**
 * From the start of a page's load to its first frame with a component's right answer, against the same page without
 * Gridwork. There is no warm-up: the notes give the first load, before the browser has cached anything.
 */
export async function measureLoading(row, { backend, runs, oursOnly }) {
    const load = (component) =>
        measureInNewFrame(location.href, { ...row, work: 'first-frame.drawFirstFrame', component }, { backend });
    const [ours, peer] = [[], []];
    for (let run = 0; run < runs; run++) {
        ours.push(await load(row.component));
        peer.push(oursOnly ? {} : await load(null));
    }

    const medianOf = (loads, part) => median(loads.map((times) => times[part]));
    const [{ adapter, shaders, first, compiling }] = ours;
    return {
        ours: medianOf(ours, 'first'),
        peer: oursOnly ? undefined : medianOf(peer, 'first'),
        adapter,
        notes: `the first load ${Math.round(first)} ms; importing Gridwork ${Math.round(medianOf(ours, 'importing'))} ms`,
        parts: {
            shaders: {
                ours: medianOf(ours, 'compiling'),
                notes: `compiling ${shaders}; at the first load ${Math.round(compiling)} ms`
            }
        }
    };
}
