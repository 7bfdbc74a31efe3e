#constants "../../scripts/particles/particle-layout.ts"
#include "flight.wgsl"

// A step with nothing to hit, and so nothing to rest on or stick to.
fn kernelMain(index: u32) {
    var particle = particleLoad(index);
    let time = particleGrowOlder(&particle, index);
    if (particlePhase(particle) != PARTICLE_DEAD) {
        let motion = particleFly(particle.velocity, particleAcceleration(particle), time);
        particle.position += motion.displacement;
        particle.velocity = motion.velocity;
        particle.flags = (particle.flags & PARTICLE_ODD_ORIGIN) | PARTICLE_FLYING;
    }
    particleStore(index, particle);
}
