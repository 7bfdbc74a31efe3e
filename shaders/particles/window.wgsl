#include "../gpu/texel.wgsl"
#include "particle.wgsl"

var<storage, read> particlePlaces: array<vec4u>;
var<storage, read> particleMotions: array<vec4u>;

// The slots that may hold living particles: see scripts/particles/particle-ring.ts.
var<uniform> particleFirst: u32;
var<uniform> particleCount: u32;
var<uniform> particleCapacity: u32;
var<uniform> particleRadius: f32;

fn particleSlotByAge(rank: u32) -> u32 {
    let unwrapped = particleFirst + select(0u, rank, rank < particleCount);
    return select(unwrapped, unwrapped - particleCapacity, unwrapped >= particleCapacity);
}

// The particles from the oldest on, each at its centre. Past the youngest, they are dead.
fn particleByAge(rank: u32) -> Particle {
    let exists = rank < particleCount;
    let slot = particleSlotByAge(rank);
    var particle = particleUnpack(particlePlaces[slot], particleMotions[slot]);
    particle.flags = select(0u, particle.flags, exists);
    particle.position += particleRadius * particleLift(particle);
    return particle;
}
