import { Label } from '@playcanvas/pcui';
import type { Element } from '@playcanvas/pcui';
import type { AppBase, GraphicsDevice } from 'playcanvas';

import { Readout } from '../readout.js';
import { keepFresh } from '../widgets.js';

import { formatBytes, formatMilliseconds } from './numbers-view.js';

/** The frame's times, the app's GPU memory, and the time of each pass where the device can tell it. */
export function createPerformanceView(app: AppBase): Element[] {
    const { graphicsDevice: device, stats } = app;
    const totals = new Readout();
    const passes = new Readout();
    const note = new Label({ class: 'gridwork-note' });

    // Timer queries cost a little, so they run only while this is in view. The null device has no profiler.
    const profiler = device.gpuProfiler as GraphicsDevice['gpuProfiler'] | undefined;
    if (profiler && !profiler.enabled) {
        profiler.enabled = true;
        totals.once('destroy', () => (profiler.enabled = false));
    }

    keepFresh(totals, () => {
        totals.show({
            'Back End': device.isWebGPU ? 'WebGPU' : 'WebGL2',
            Frame: formatMilliseconds(stats.frameTime),
            'GPU Frame': stats.gpuFrameTime === undefined ? 'unknown' : formatMilliseconds(stats.gpuFrameTime),
            'GPU Memory': formatBytes(stats.vramTotalBytes)
        });
        const timings = device.isWebGPU && profiler ? [...profiler.passTimings] : [];
        passes.replace(Object.fromEntries(timings.map(([name, time]) => [name, formatMilliseconds(time)])));
        note.text = timings.length > 0 ? 'Passes' : 'Timing each pass needs WebGPU with timestamp queries.';
    });
    return [totals, note, passes];
}
