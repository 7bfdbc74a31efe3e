import { residentSegments } from './gridwork.js';
import { addCollider, createStage, stopFrames } from './stage.js';
import { readBlocking } from './waits.js';

/** Traces segments that are already on the GPU, and reads them back as the peer does. */
export function traceResident(resident, count) {
    if (resident.hits.device.isWebGPU) {
        return resident.run();
    }
    resident.trace();
    return readBlocking(resident.hits.resources[0], count);
}

/** The fractions among either side's four words a segment. */
export const residentFractions = (hits) =>
    new Float32Array(hits.buffer, hits.byteOffset, hits.length).filter((_, i) => i % 4 === 0);

/** Our tracer with its segments already on the GPU. `run()` gives four words a segment, the fraction first. */
export async function oursResident(backend, geometries, segments) {
    const { app, adapter } = await createStage(backend);
    const resident = await residentSegments(await addCollider(app, geometries), segments);
    stopFrames(app);
    return { adapter, run: () => traceResident(resident, segments.length / 6) };
}

/** The public method, in an app that keeps running. */
export async function oursTransferred(backend, geometries, segments) {
    const { app, adapter } = await createStage(backend);
    const collider = await addCollider(app, geometries);
    return { adapter, run: () => collider.traceSegments(segments) };
}
