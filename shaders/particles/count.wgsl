#constants "../../scripts/particles/particle-layout.ts"
#include "window.wgsl"

// For each run of particles, how many are in each phase.
var<storage, read_write> particleTallies: array<vec4u>;

fn kernelMain(index: u32) {
    var tally = vec4u(0u);
    for (var i = 0u; i < PARTICLE_TALLY_LENGTH; i++) {
        let phase = particlePhase(particleByAge(PARTICLE_TALLY_LENGTH * index + i));
        tally += vec4u(vec4u(phase) == vec4u(0u, 1u, 2u, 3u));
    }
    particleTallies[index] = tally;
}
