#constants "../../scripts/particles/particle-layout.ts"
#include "../grid/open-air.wgsl"
#include "move-query.wgsl"

// Finishes the step of a particle that is dead, still and undisturbed, or in open air.
fn kernelSieve(index: u32) -> bool {
    var particle = particleLoad(index);
    let time = particleGrowOlder(&particle, index);
    let phase = particlePhase(particle);
    let flies = phase == PARTICLE_FLYING;
    let motion = particleFly(particle.velocity, particleAcceleration(particle), select(0.0, time, flies));
    let around = traceSurroundings(particleQuery(particle, motion.displacement));

    let newborn = (particle.flags & PARTICLE_NEWBORN) != 0u;
    let finished = select(!around.loose | (phase == PARTICLE_DEAD), around.open & !newborn, flies);
    if (finished) {
        particleStore(index, Particle(particle.position + motion.displacement, particle.age, motion.velocity, particle.flags));
    }
    return finished;
}
