import { residentSegments } from './gridwork.js';
import { addCollider, createStage, stopFrames } from './stage.js';
import { readBlocking } from './waits.js';

/** Our tracer with its segments already on the GPU. `run()` gives four words a segment, the fraction first. */
export async function oursResident(backend, geometries, segments) {
    const { app, adapter } = await createStage(backend);
    const resident = await residentSegments(await addCollider(app, geometries), segments);
    stopFrames(app);
    const traceAndBlock = () => {
        resident.trace();
        return readBlocking(resident.hits.resources[0], segments.length / 6);
    };
    return { adapter, run: backend === 'webgpu' ? () => resident.run() : traceAndBlock };
}

/** The public method, in an app that keeps running. */
export async function oursTransferred(backend, geometries, segments) {
    const { app, adapter } = await createStage(backend);
    const collider = await addCollider(app, geometries);
    return { adapter, run: () => collider.traceSegments(segments) };
}
