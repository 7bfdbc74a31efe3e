#constants "../../scripts/particles/particle-layout.ts"
#include "move-query.wgsl"

// Round the emitter's own model, where it is and where it was a frame ago, whose bodies are the marked ones.
var<uniform> particleOwnBox: mat3x3f;

// Ends a newborn's passage through its emitter's model once it is clear.
fn particleGrowClear(particle: ptr<function, Particle>) {
    if (!particleIsIn(*particle, particleOwnBox)) {
        (*particle).flags &= ~u32(PARTICLE_NEWBORN);
    }
}
