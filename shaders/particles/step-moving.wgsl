#constants "../../scripts/particles/particle-layout.ts"
#include "../grid/stirred.wgsl"
#include "../grid/sweep-scene.wgsl"
#include "escape.wgsl"
#include "journey.wgsl"

// When the step starts and ends, as shares of the frame in which the scene moves.
var<uniform> particleSceneTimes: vec2f;

// In radians. Near a body that turns further in a step, a particle takes the step in pieces, since the body sees each
// leg as a chord. This one strays from its arc by 0.2% of the radius.
const PARTICLE_MAX_BEND: f32 = 0.125;

// What the next trace is for. There is one call for all of them, because drivers copy the tracer into each.
const TRACE_LEG: i32 = 0;
const TRACE_PROBE: i32 = 1;
const TRACE_WAY_TO_HIT: i32 = 2;
const TRACE_ESCAPE: i32 = 3;

// A leg that sets off into a deforming surface is lifted clear of it.
fn particleSteerClear(displacement: vec3f, last: SweptHit) -> vec3f {
    return displacement + 2.0 * max(dot(last.carry - displacement, last.presentNormal), 0.0) * last.normal;
}

// A step between two times of the frame. Returns zero, or abandons it and returns a bend that was too great for it.
fn particleSweep(particle: ptr<function, Particle>, slot: u32, duration: f32, times: vec2f) -> f32 {
    // While time stands still, bodies push particles but hand on no velocity.
    let framesPerSecond = select(0.0, (times.y - times.x) / duration, duration > 0.0);
    var journey = journeyBegin(*particle, slot, duration);
    var purpose = select(TRACE_LEG, TRACE_PROBE, particlePhase(*particle) == PARTICLE_STUCK);
    var now = times.x;
    var leg: JourneyLeg;
    var last: SweptHit;
    var pending: SweptHit;
    var escape: Escape;
    for (; particlePhase(*particle) != PARTICLE_DEAD; journey.legs++) {
        if ((purpose != TRACE_ESCAPE) & (!journeyGoesOn(journey) | supportIsPinched(journey.supports, last.carry, last.hover))) {
            journeyGiveUp(journey, particle);
            purpose = TRACE_ESCAPE;
            escape.displacement = last.carry;
        }
        if (purpose == TRACE_LEG) {
            leg = journeyPlan(journey, *particle);
            leg.displacement = select(particleSteerClear(leg.displacement, last), vec3f(0.0), leg.sleeps);
        }

        var way = vec4f(select(leg.displacement, escape.displacement, purpose == TRACE_ESCAPE), times.y);
        way = select(way, vec4f(particleProbe(*particle), now), purpose == TRACE_PROBE);
        way = select(way, vec4f(pending.moved, pending.time), purpose == TRACE_WAY_TO_HIT);
        var query = particleQuery(*particle, way.xyz);
        query.skin = select(1.0, ESCAPE_SKIN, purpose == TRACE_ESCAPE);
        let result = sweepScene(query, vec2f(now, way.w), times.y);
        let hit = result.hit;
        if (result.bend * (times.y - times.x) > PARTICLE_MAX_BEND) {
            return result.bend;
        }

        if (purpose == TRACE_ESCAPE) {
            if (!hit.found) {
                noteMove(particle, way.xyz);
                break;
            }
            particleWake(particle);
            if (!escapeAround(&escape, hit)) {
                particleDie(particle);
            }
        } else if (hit.found & (result.bend > 0.0) & (hit.time > now)) {
            pending = hit;
            purpose = TRACE_WAY_TO_HIT;
        } else if (hit.found | (purpose == TRACE_WAY_TO_HIT)) {
            last = pending;
            if (hit.found) {
                last = hit;
            }
            journeyMeet(&journey, particle, leg, last, last.drift * framesPerSecond);
            now = last.time;
            purpose = TRACE_LEG;
        } else if (purpose == TRACE_PROBE) {
            particleSetPhase(particle, PARTICLE_FLYING);
            purpose = TRACE_LEG;
        } else {
            noteMove(particle, way.xyz);
            (*particle).velocity = leg.motion.velocity;
            particleSetPhase(particle, select(particlePhase(*particle), u32(PARTICLE_RESTING), leg.sleeps));
            break;
        }
    }
    return 0.0;
}

fn particleSweepInPieces(start: Particle, slot: u32, duration: f32) -> Particle {
    let times = vec2f(mix(particleSceneTimes.y, particleSceneTimes.x, select(1.0, duration / particleStep, duration < particleStep)), particleSceneTimes.y);
    var particle = start;
    var pieces = 1.0;
    for (var piece = 0.0; piece < pieces; piece += 1.0) {
        particleWake(&particle);
        let bend = particleSweep(&particle, slot, duration / pieces, mix(times.xx, times.yy, vec2f(piece, piece + 1.0) / pieces));
        if (bend > 0.0) {
            particle = start;
            noteTally = Tally();
            pieces = max(ceil(bend * (times.y - times.x) / PARTICLE_MAX_BEND), pieces + 1.0);
            piece = -1.0;
        }
    }
    return particle;
}

// A step through a scene in which something moves.
fn kernelMain(index: u32) {
    var particle = particleLoad(index);
    let time = particleGrowOlder(&particle, index);
    particleGrowClear(&particle);
    let start = particle;
    let phase = particlePhase(particle);
    let disturbed = particleIsIn(particle, particleWakeBox) | traceIsStirred(particleQuery(particle, vec3f(0.0)));
    if ((phase == PARTICLE_FLYING) | ((phase != PARTICLE_DEAD) & disturbed)) {
        particle = particleSweepInPieces(start, index, time);
    }
    noteStore(index, start, particle);
}
