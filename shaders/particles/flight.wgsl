#constants "../../scripts/particles/particle-layout.ts"
#include "forces.wgsl"
#include "state.wgsl"
#include "traits.wgsl"

var<uniform> particleStep: f32;
var<uniform> particleDrag: f32;

struct ParticleMotion {
    displacement: vec3f,
    velocity: vec3f
}

// The exact motion under a steady acceleration and linear drag, so that the length of a step does not matter.
fn particleFly(velocity: vec3f, acceleration: vec3f, time: f32) -> ParticleMotion {
    // With x = drag * time, `fall` is (exp(-x) - 1 + x) / x^2. For a small x that cancels to noise, so use its series.
    let x = particleDrag * time;
    let large = max(x, 0.25);
    let series = 0.5 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x * (1.0 / 120.0 - x / 720.0)));
    let closed = (1.0 - exp(-large)) / large;
    let fall = select((1.0 - closed) / large, series, x < 0.25);
    let coast = select(closed, 1.0 - x * series, x < 0.25) * time;
    return ParticleMotion(coast * velocity + fall * time * time * acceleration, velocity + coast * (acceleration - particleDrag * velocity));
}

// Ages a particle by one step, and returns for how much of the step it has existed.
fn particleGrowOlder(particle: ptr<function, Particle>, index: u32) -> f32 {
    (*particle).age += particleStep;
    (*particle).flags &= ~u32(PARTICLE_NOTED | PARTICLE_IMPACTED | PARTICLE_DIED);
    if (((*particle).age >= particleLife(index)) & (particlePhase(*particle) != PARTICLE_DEAD)) {
        particleDie(particle);
    }
    return clamp((*particle).age, 0.0, particleStep);
}
