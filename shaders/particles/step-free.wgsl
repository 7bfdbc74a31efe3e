#constants "../../scripts/particles/particle-layout.ts"
#include "contacts/notes.wgsl"

// A step with nothing to hit, and so nothing to rest on or stick to.
fn kernelMain(index: u32) {
    var particle = particleLoad(index);
    let time = particleGrowOlder(&particle, index);
    let start = particle;
    if (particlePhase(particle) != PARTICLE_DEAD) {
        let motion = particleFly(particle.velocity, particleAcceleration(particle), time);
        noteMove(&particle, motion.displacement);
        particle.velocity = motion.velocity;
        particle.flags = (particle.flags & ~u32(PARTICLE_PHASE_MASK | PARTICLE_NEWBORN)) | PARTICLE_FLYING;
    }
    noteStore(index, start, particle);
}
