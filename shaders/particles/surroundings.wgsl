#constants "../../scripts/grid/grid-layout.ts"
#constants "../../scripts/particles/particle-layout.ts"
#include "../grid/box.wgsl"
#include "../grid/query.wgsl"
#include "flight.wgsl"

// Where something has changed since the last step.
var<uniform> particleWakeBox: mat3x3f;

// Round the emitter's own model, whose bodies are the marked ones.
var<uniform> particleOwnBox: mat3x3f;

// An emitter may stand exactly on a surface. Its particles are born on this side of it.
var<uniform> particleBirthSide: vec3f;

// Two float32 roundings.
const PARTICLE_ROUNDING: f32 = 1.0 / 8388608.0;

// The query for a move. Its end is rounded as it will be stored, so that the next move starts on the same bits.
fn particleQuery(particle: Particle, displacement: vec3f) -> TraceQuery {
    let path = (particle.position + displacement) - particle.position;
    let slop = dot(abs(particle.position) + abs(path), vec3f(PARTICLE_ROUNDING));
    let lean = select(vec3f(0.0), particleBirthSide, particle.age <= particleStep);
    let skip = select(u32(BODY_SKIP_NONE), u32(BODY_SKIP_MARKED), (particle.flags & PARTICLE_NEWBORN) != 0u);
    return TraceQuery(particleOrigin(particle), particle.position, path, slop, 1.0, lean, skip);
}

// Ends a newborn's passage through its emitter's model once it is clear, and wakes a sleeper that is disturbed.
fn particleLookRound(particle: ptr<function, Particle>) {
    let here = particleQuery(*particle, vec3f(0.0));
    let position = here.origin + here.start;
    let reach = vec3f(traceSlack(here));
    if (!boxOverlaps(particleOwnBox, position, reach)) {
        (*particle).flags &= ~u32(PARTICLE_NEWBORN);
    }
    if ((particlePhase(*particle) == PARTICLE_RESTING) & boxOverlaps(particleWakeBox, position, reach)) {
        particleSetPhase(particle, PARTICLE_FLYING);
    }
}
