#constants "../../scripts/particles/particle-layout.ts"

// Positions are stored relative to one of two origins near the emitter: see scripts/particles/particle-origins.ts.
var<uniform> particleEvenOrigin: vec3f;
var<uniform> particleOddOrigin: vec3f;

struct Particle {
    position: vec3f,

    // Negative for one that is born partway through the coming step.
    age: f32,
    velocity: vec3f,
    flags: u32
}

fn particleUnpack(place: vec4u, motion: vec4u) -> Particle {
    return Particle(bitcast<vec3f>(place.xyz), bitcast<f32>(place.w), bitcast<vec3f>(motion.xyz), motion.w);
}

fn particlePhase(particle: Particle) -> u32 {
    return particle.flags & PARTICLE_PHASE_MASK;
}

fn particleSetPhase(particle: ptr<function, Particle>, phase: u32) {
    (*particle).flags = ((*particle).flags & ~u32(PARTICLE_PHASE_MASK)) | phase;
}

fn particleWake(particle: ptr<function, Particle>) {
    let phase = particlePhase(*particle);
    particleSetPhase(particle, select(phase, u32(PARTICLE_FLYING), phase == PARTICLE_RESTING));
}

fn particleOrigin(particle: Particle) -> vec3f {
    return select(particleEvenOrigin, particleOddOrigin, (particle.flags & PARTICLE_ODD_ORIGIN) != 0u);
}

fn particleDie(particle: ptr<function, Particle>) {
    (*particle).flags = ((*particle).flags & ~u32(PARTICLE_PHASE_MASK)) | PARTICLE_DIED;
}

// The offset that would put it one unit from the surfaces that it last touched. Zero if it has touched none.
fn particleLift(particle: Particle) -> vec3f {
    let fields = vec3u(particle.flags) << (vec3u(27u, 22u, 17u) - PARTICLE_LIFT_SHIFT);
    return vec3f(bitcast<vec3i>(fields) >> vec3u(27u)) / PARTICLE_LIFT_STEPS;
}
