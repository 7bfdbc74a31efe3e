import { createWebglTracer } from './webgl-tracer.js';
import { createWebgpuTracer } from './webgpu-tracer.js';

const TRACERS = { webgpu: createWebgpuTracer, webgl2: createWebglTracer };

/** The peer with its segments already on the GPU. `run()` gives four floats a segment, the fraction first. */
export async function peerResident(backend, bvhs, segments) {
    const tracer = await TRACERS[backend](bvhs, segments.length / 6);
    tracer.upload(segments);
    return { adapter: tracer.adapter, run: tracer.trace };
}

/** The peer doing all that `traceSegments` does: upload, trace, read without blocking, and unpack. */
export async function peerTransferred(backend, bvhs, segments) {
    const count = segments.length / 6;
    const tracer = await TRACERS[backend](bvhs, count);
    return {
        adapter: tracer.adapter,
        async run() {
            tracer.upload(segments);
            const hits = await tracer.traceWithoutBlocking();
            const fractions = new Float32Array(count);
            const normals = new Float32Array(3 * count);
            for (let i = 0; i < count; i++) {
                fractions[i] = hits[4 * i];
                normals[3 * i] = hits[4 * i + 1];
                normals[3 * i + 1] = hits[4 * i + 2];
                normals[3 * i + 2] = hits[4 * i + 3];
            }
            return { fractions, normals };
        }
    };
}
