#constants "../../scripts/particles/particle-layout.ts"
#include "particle.wgsl"

// A stuck particle finds its surface again by a short trace against its lift, its probe, which stays true however
// bodies are numbered or rebuilt. The top byte of the flags is the exponent of its length.

// At least this many resting heights long.
const PROBE_LENGTH: f32 = 8.0;

// Notes the way off the one or two surfaces that a particle has met, and how high it rests on them.
fn particleTouch(particle: ptr<function, Particle>, normals: mat2x3f, hover: f32) {
    let way = (normals[0] + normals[1]) / max(1.0 + dot(normals[0], normals[1]), 1e-6);
    let steps = vec3u(vec3i(round(PARTICLE_LIFT_STEPS * way / max(length(way) * (PARTICLE_LIFT_STEPS / 15.0), 1.0)))) & vec3u(31u);
    let exponent = bitcast<u32>(2.0 * PROBE_LENGTH * hover) >> 23u;
    let kept = (*particle).flags & ((1u << PARTICLE_LIFT_SHIFT) - 1u);
    (*particle).flags = kept | (((exponent << 15u) | (steps.z << 10u) | (steps.y << 5u) | steps.x) << PARTICLE_LIFT_SHIFT);
}

fn particleProbe(particle: Particle) -> vec3f {
    return particleLift(particle) * -bitcast<f32>((particle.flags >> 24u) << 23u);
}
