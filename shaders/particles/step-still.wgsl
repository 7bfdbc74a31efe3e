#constants "../../scripts/grid/grid-layout.ts"
#constants "../../scripts/particles/particle-layout.ts"
#include "../grid/trace-scene.wgsl"
#include "journey.wgsl"

// A step through a scene in which nothing moves.
fn particleCollide(particle: ptr<function, Particle>, slot: u32, duration: f32) {
    var journey = journeyBegin(*particle, slot, duration);
    for (; journeyGoesOn(journey); journey.legs++) {
        let leg = journeyPlan(journey, *particle);
        if (leg.sleeps) {
            (*particle).velocity = vec3f(0.0);
            particleSetPhase(particle, PARTICLE_RESTING);
            return;
        }
        let stuck = particlePhase(*particle) == PARTICLE_STUCK;
        let query = particleQuery(*particle, select(leg.displacement, particleProbe(*particle), stuck));
        let hit = traceScene(query);
        if (stuck) {
            particleSetPhase(particle, select(u32(PARTICLE_STUCK), u32(PARTICLE_FLYING), hit.body == BODY_NONE));
            return;
        }
        if (hit.body == BODY_NONE) {
            noteMove(particle, leg.displacement);
            (*particle).velocity = leg.motion.velocity;
            return;
        }
        journeyMeet(&journey, particle, leg, sweptHitAtRest(hit, query.path), vec3f(0.0));
        if (particlePhase(*particle) != PARTICLE_FLYING) {
            return;
        }
    }
    journeyGiveUp(journey, particle);
}

fn kernelMain(index: u32) {
    var particle = particleLoad(index);
    let time = particleGrowOlder(&particle, index);
    particleGrowClear(&particle);
    let start = particle;
    let phase = particlePhase(particle);
    if ((phase == PARTICLE_FLYING) | ((phase != PARTICLE_DEAD) & particleIsIn(particle, particleWakeBox))) {
        particleWake(&particle);
        particleCollide(&particle, index, time);
    }
    noteStore(index, start, particle);
}
