#constants "../../scripts/particles/particle-layout.ts"
#include "../grid/open-air.wgsl"
#include "contacts/triggers.wgsl"
#include "move-query.wgsl"

// A particle's step, supposing that it meets nothing.
struct SievedStep {
    particle: Particle,
    query: TraceQuery,
    entersTrigger: bool
}

fn sieveBegin(index: u32) -> SievedStep {
    var particle = particleLoad(index);
    let time = particleGrowOlder(&particle, index);
    let motion = particleFly(particle.velocity, particleAcceleration(particle), select(0.0, time, particlePhase(particle) == PARTICLE_FLYING));
    let after = Particle(particle.position + motion.displacement, particle.age, motion.velocity, particle.flags);
    var entered = 0u;
    if (triggersExist) {
        entered = triggersTouched(particle, motion.displacement, TRIGGER_NOW) & ~triggersHolding(particle, particleStep);
    }
    return SievedStep(after, particleQuery(particle, motion.displacement), entered != 0u);
}

// Finishes the step of a particle that is dead, still and undisturbed, or in open air.
fn sieveFinish(index: u32, sieved: SievedStep, clear: bool, disturbed: bool) -> bool {
    let particle = sieved.particle;
    let phase = particlePhase(particle);
    let newborn = (particle.flags & PARTICLE_NEWBORN) != 0u;
    let finished = !sieved.entersTrigger & select(!disturbed | (phase == PARTICLE_DEAD), clear & !disturbed & !newborn, phase == PARTICLE_FLYING);
    if (finished) {
        particleStore(index, particle);
    }
    return finished;
}
