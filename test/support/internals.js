// What tests and benchmarks reach below the public names. Bundled into build/internals.mjs.

import { SegmentBatch } from '../../build/js/scripts/grid/segment-batch.js';

export * from '../../build/js/scripts/index.js';
export * from './docking-internals.js';

/** Uploads segments once, so that tracing them can be timed alone. */
export async function residentSegments(collider, segments) {
    await collider.whenReady();
    const { scene, mask } = collider.runtime.current;
    await scene.clearance.built;

    const points = new Float32Array(segments.length + 2);
    points.set(segments);
    const batch = new SegmentBatch(scene, mask, segments.length / 6);
    batch.write(points.subarray(0, segments.length));
    return {
        hits: batch.hits,
        trace: () => batch.trace(),
        run() {
            batch.trace();
            return batch.read();
        },
        destroy: () => batch.destroy()
    };
}
