#constants "../../scripts/particles/particle-layout.ts"
#include "../grid/open-air.wgsl"
#include "surroundings.wgsl"

// Finishes the step of a particle that is dead, asleep, stuck or in open air.
fn kernelSieve(index: u32) -> bool {
    var particle = particleLoad(index);
    let time = particleGrowOlder(&particle);
    particleLookRound(&particle);

    var finished = true;
    if (particlePhase(particle) == PARTICLE_FLYING) {
        let motion = particleFly(particle.velocity, particleGravity, time);
        finished = traceIsInOpenAir(particleQuery(particle, motion.displacement));
        particle.position += motion.displacement;
        particle.velocity = motion.velocity;
    }
    if (finished) {
        particleStore(index, particle);
    }
    return finished;
}
