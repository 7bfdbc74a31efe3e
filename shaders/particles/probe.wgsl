#constants "../../scripts/particles/particle-layout.ts"
#include "particle.wgsl"

// A stuck particle finds its surface again by a short trace, its probe, which stays true however bodies are numbered
// or rebuilt. The probe is kept in the flags, as a float's exponent above three components of five bits.

// At least this many resting heights long.
const PROBE_LENGTH: f32 = 8.0;

fn particleAimProbe(particle: ptr<function, Particle>, normal: vec3f, hover: f32) {
    let exponent = bitcast<u32>(2.0 * PROBE_LENGTH * hover) >> 23u;
    let steps = vec3u(15.5 - 15.0 * normal);
    let probe = (exponent << 15u) | (steps.z << 10u) | (steps.y << 5u) | steps.x;
    (*particle).flags = ((*particle).flags & ((1u << PARTICLE_PROBE_SHIFT) - 1u)) | (probe << PARTICLE_PROBE_SHIFT);
}

fn particleProbe(particle: Particle) -> vec3f {
    let probe = particle.flags >> PARTICLE_PROBE_SHIFT;
    let steps = vec3u(probe, probe >> 5u, probe >> 10u) & vec3u(31u);
    return (vec3f(vec3i(steps)) / 15.0 - 1.0) * bitcast<f32>((probe >> 15u) << 23u);
}
