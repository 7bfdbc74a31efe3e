#constants "../../scripts/grid/grid-layout.ts"
#constants "../../scripts/particles/particle-layout.ts"
#include "../grid/box.wgsl"
#include "../grid/query.wgsl"
#include "flight.wgsl"

// An emitter may stand exactly on a surface. Its particles are born on this side of it.
var<uniform> particleBirthSide: vec3f;

// The bodies that every particle skips.
var<uniform> particleSkips: u32;

// Where something has appeared, jumped or gone since the last step.
var<uniform> particleWakeBox: mat3x3f;

// Two float32 roundings.
const PARTICLE_ROUNDING: f32 = 1.0 / 8388608.0;

// The query for a move. Its end is rounded as it will be stored, so that the next move starts on the same bits.
fn particleQuery(particle: Particle, displacement: vec3f) -> TraceQuery {
    let path = (particle.position + displacement) - particle.position;
    let slop = dot(abs(particle.position) + abs(path), vec3f(PARTICLE_ROUNDING));
    let lean = select(vec3f(0.0), particleBirthSide, particle.age <= particleStep);
    let skip = particleSkips | select(u32(BODY_SKIP_NONE), u32(BODY_SKIP_MARKED), (particle.flags & PARTICLE_NEWBORN) != 0u);
    return TraceQuery(particleOrigin(particle), particle.position, path, slop, 1.0, lean, skip);
}

// The box is given by its centre and reach.
fn particleIsIn(particle: Particle, box: mat3x3f) -> bool {
    let here = particleQuery(particle, vec3f(0.0));
    return boxOverlaps(box[0], box[1], here.origin + here.start, vec3f(traceSlack(here)));
}
