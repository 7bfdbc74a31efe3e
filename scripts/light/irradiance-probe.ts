import { Vec3 } from 'playcanvas';
import type { GraphicsDevice } from 'playcanvas';

import probeShader from '#shaders/light/probe.wgsl';

import type { BindingTarget } from '../gpu/bindings.js';
import { GpuArray } from '../gpu/gpu-array.js';
import { GpuTable } from '../gpu/gpu-table.js';
import { Kernel } from '../gpu/kernel.js';
import type { Reporter } from '../gpu/reporter.js';
import { asFloats } from '../gpu/words.js';

/** Points in one call. */
const MAX_POINTS = 4_000_000;

const PROBE_FLOATS = 8;

/** Checks and copies a caller's points and normals, as shaders/light/probe.wgsl reads them. */
export function packProbes(points: Float32Array, normals: Float32Array, reporter: Reporter): Float32Array {
    const count = points?.length / 3;
    if (!Number.isInteger(count) || normals?.length !== points.length || count > MAX_POINTS) {
        throw reporter.error(
            `sampleIrradiance takes three floats for each of up to ${MAX_POINTS} points, and as many for their normals, ` +
                `but the lengths are ${points?.length} and ${normals?.length}.`
        );
    }
    const probes = new Float32Array(PROBE_FLOATS * count);
    const [point, normal] = [new Vec3(), new Vec3()];
    for (let i = 0; i < count; i++) {
        const length = normal.fromArray(normals, 3 * i).length();
        if (point.fromArray(points, 3 * i).length() < 1e18 && length > 0 && length < Infinity) {
            point.toArray(probes, PROBE_FLOATS * i);
            normal.normalize().toArray(probes, PROBE_FLOATS * i + 4);
        } else {
            // With no normal, nothing gives it light.
            reporter.warn(
                'a point that is not finite, or has no normal, samples as black. Check the code that makes them.'
            );
        }
    }
    return probes;
}

/** Runs the materials' read-out at some points. */
export async function probeIrradiance(
    device: GraphicsDevice,
    probes: Float32Array,
    bind: (target: BindingTarget) => void
): Promise<Float32Array> {
    const count = probes.length / PROBE_FLOATS;
    if (count === 0) {
        return new Float32Array(0);
    }
    const table = new GpuTable(device, 'probePoints', 4);
    const output = new GpuArray(device, ['probeIrradiance'], count, false);
    const kernel = new Kernel('Light-probe', output, { main: probeShader });
    table.assign(new Uint32Array(probes.buffer));
    table.bind(kernel);
    bind(kernel);
    kernel.run(0, count);

    // A read has its own copy once it is asked for. By the time that it answers, the device may be gone.
    const reading = output.read(0, 0, count);
    [kernel, output, table].forEach((resource) => resource.destroy());
    const words = await reading;
    return asFloats(words).filter((_, i) => i % 4 < 3);
}
