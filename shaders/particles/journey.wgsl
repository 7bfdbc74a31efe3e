#constants "../../scripts/grid/grid-layout.ts"
#constants "../../scripts/particles/particle-layout.ts"
#include "../grid/swept-hit.wgsl"
#include "contacts/notes.wgsl"
#include "contacts/responses.wgsl"
#include "own-model.wgsl"
#include "probe.wgsl"
#include "supports.wgsl"

// A slower rebound than this ends in sliding.
var<uniform> particleRestSpeed: f32;

// Sliding takes a leg for each facet of a hollow, so a step may have many, but only a few in a row that get nowhere.
const JOURNEY_MAX_LEGS: i32 = 64;
const JOURNEY_MAX_STALLS: i32 = 8;

// A particle that has moved less than this many resting heights still touches what it touched before.
const JOURNEY_STAYED: f32 = 16.0;

// A particle's step, as a chain of legs that each end at a contact. Its position only ever changes along a traced
// leg, so every correction is added to the next leg and is never applied directly.
struct Journey {
    slot: u32,
    timeLeft: f32,
    acceleration: vec3f,
    supports: Supports,
    supportedAt: vec3f,
    nearby: f32,

    // From the position to where the true, curved path has got to.
    lead: vec3f,

    // How far it has come, as the surfaces that it met see it.
    strayed: vec3f,
    startedStill: bool,
    legs: i32,
    stalls: i32
}

struct JourneyLeg {
    // Along the supports, for the time that is left.
    motion: ParticleMotion,

    // With the lead, and ending no lower than it rests on any support.
    displacement: vec3f,
    sleeps: bool
}

fn journeyBegin(particle: Particle, slot: u32, duration: f32) -> Journey {
    return Journey(slot, duration, particleAcceleration(particle), Supports(), particle.position, 0.0, vec3f(0.0), vec3f(0.0), all(particle.velocity == vec3f(0.0)), 0, 0);
}

fn journeyGoesOn(journey: Journey) -> bool {
    return (journey.legs < JOURNEY_MAX_LEGS) & (journey.stalls < JOURNEY_MAX_STALLS);
}

fn journeyMotion(journey: Journey, particle: Particle, time: f32) -> ParticleMotion {
    if (particlePhase(particle) == PARTICLE_STUCK) {
        return ParticleMotion(time * particle.velocity, particle.velocity);
    }
    return supportSlide(journey.supports, particle.velocity, journey.acceleration, time);
}

fn journeyPlan(journey: Journey, particle: Particle) -> JourneyLeg {
    let supports = journey.supports;
    let motion = journeyMotion(journey, particle, journey.timeLeft);
    let wanted = journey.lead + motion.displacement;
    let displacement = wanted + supports.normals * supportPushes(supports.normals, supports.depths - wanted * supports.normals);

    // It sleeps only on what it is known to touch: it may have slid off the earlier of two supports.
    let held = any(supports.normals[0] != vec3f(0.0)) & all(motion.velocity == vec3f(0.0)) & (journey.timeLeft > 0.0);
    let stayed = distance(particle.position, journey.supportedAt) + length(motion.displacement) <= journey.nearby;
    return JourneyLeg(motion, displacement, held & stayed & (particlePhase(particle) == PARTICLE_FLYING));
}

// The share of `time` after which a motion has come down by `height`. The path is traced as a chord, but its timing
// follows the parabola through the same ends, so that a bounce keeps its energy at any frame rate.
fn journeyImpactShare(velocity: vec3f, displacement: vec3f, time: f32, normal: vec3f, height: f32) -> f32 {
    let rise = dot(velocity, normal) * time;
    let bend = dot(displacement, normal) - rise;
    let root = sqrt(max(rise * rise - 4.0 * bend * height, 0.0));

    // Each form of the quadratic formula is used where it does not cancel.
    let share = select(2.0 * height / max(root - rise, 1e-30), (root + rise) / max(-2.0 * bend, 1e-30), rise > 0.0);
    return select(0.0, min(share, 1.0), height + rise + bend < 0.0);
}

// Moves a particle to a hit on a surface of some velocity, and spends the time that takes. Returns its velocity there.
fn journeyArrive(journey: ptr<function, Journey>, particle: ptr<function, Particle>, leg: JourneyLeg, hit: SweptHit, surface: vec3f) -> vec3f {
    let time = (*journey).timeLeft;

    // The surface is known at the end of the step, and is followed back from there.
    let restingAtEnd = dot(hit.carry, hit.normal) + hit.depth;
    var lead = (*journey).lead - hit.moved;
    let height = max(dot(lead + surface * time, hit.normal) - restingAtEnd, 0.0);
    let share = journeyImpactShare((*particle).velocity - surface, leg.motion.displacement - surface * time, time, hit.normal, height);

    // A lift that slows down does so in jerks, one a frame. A passenger that hopped at each would creep.
    let rides = any(surface != vec3f(0.0)) & (height <= hit.hover) & (dot((*particle).velocity - surface, hit.normal) <= particleRestSpeed);
    let elapsed = select(share * time, 0.0, rides);
    let arrival = journeyMotion(*journey, *particle, elapsed);
    lead += arrival.displacement;

    (*journey).timeLeft = time - elapsed;
    (*journey).lead = lead + (restingAtEnd - dot(lead + surface * (time - elapsed), hit.normal)) * hit.normal;
    (*journey).strayed += hit.approach;
    (*journey).nearby = JOURNEY_STAYED * hit.hover;
    (*journey).stalls = select(0, (*journey).stalls + 1, length(hit.approach) <= (*journey).nearby);
    noteMove(particle, hit.moved);
    particleGrowClear(particle);
    return arrival.velocity;
}

// Counts an impact, and takes what it costs of a particle's life.
fn journeyImpact(journey: Journey, particle: ptr<function, Particle>, hit: SweptHit, part: u32, response: Response, speed: f32) {
    noteImpact(particle, part, (*particle).position + hit.carry, hit.normal, speed);
    particleSetPhase(particle, response.phase);
    let life = particleLife(journey.slot);
    (*particle).age += response.lifeLoss * life;
    if ((response.phase == PARTICLE_DEAD) | ((*particle).age >= life)) {
        particleDie(particle);
    }
}

// Ends a leg at a hit on a surface of some velocity: the particle rebounds, slides, sticks or dies.
fn journeyMeet(journey: ptr<function, Journey>, particle: ptr<function, Particle>, leg: JourneyLeg, hit: SweptHit, surface: vec3f) {
    // An impact that could not be counted waits for the next step.
    let part = bodyTexel(hit.body, BODY_STATE_TEXEL).z;
    if (tallyEntryFor(noteTally, part) == TALLY_ENTRIES) {
        (*journey).legs = JOURNEY_MAX_LEGS;
        return;
    }
    let response = responseOf(hit.body);
    let velocity = journeyArrive(journey, particle, leg, hit, surface);
    let normalSpeed = dot(velocity - surface, hit.normal);
    let rebound = max(normalSpeed, -response.bounce * normalSpeed);
    let last = (*journey).supports;

    // Going on sliding, or settling after a rebound too slow to follow, is no impact. A first touch always is.
    // Without gravity, or on a surface that speeds up, speed alone does not show that it has flown.
    let flew = (dot(hit.approach, hit.normal) < -hit.hover) | ((particleRestSpeed > 0.0) & all(surface == vec3f(0.0)));
    let falls = flew & (-normalSpeed > particleRestSpeed) & all(last.normals[0] == vec3f(0.0));
    let changes = (response.phase != PARTICLE_FLYING) | (rebound > particleRestSpeed) | (((*particle).flags & PARTICLE_HAS_HIT) == 0u);
    if ((particlePhase(*particle) == PARTICLE_FLYING) & (normalSpeed <= 0.0) & (falls | changes)) {
        journeyImpact(*journey, particle, hit, part, response, normalSpeed);
    }
    let sticks = particlePhase(*particle) == PARTICLE_STUCK;

    // A rebound leaves every surface. A slide keeps the last one too, unless it is moving away from that.
    let slides = sticks | (rebound <= particleRestSpeed);
    let leavesLast = dot(velocity - normalSpeed * hit.normal - last.surfaces[0], last.normals[0]) > particleRestSpeed;
    let keepsLast = slides & any(last.normals[0] != vec3f(0.0)) & (sticks | !leavesLast);
    let supports = supportAdd(last, keepsLast, hit.moved, hit.normal, dot(hit.carry, hit.normal) + hit.depth, response.friction, surface, (*journey).acceleration);
    (*particle).velocity = supportImpact(supports, velocity, select(rebound, 0.0, slides));
    (*journey).supportedAt = (*particle).position - select(vec3f(0.0), hit.moved, keepsLast);
    (*journey).supports = supports;
    particleTouch(particle, mat2x3f(hit.normal, select(supports.normals[1], vec3f(0.0), sticks)), hit.hover);
    if (!slides) {
        (*journey).supports = Supports();
        (*particle).velocity = surface + responseScatter(response, (*particle).velocity - surface, hit.normal, (*journey).slot, (*particle).age);
    }
    if (sticks) {
        (*particle).velocity = surface;
        (*journey).lead = hit.carry - surface * (*journey).timeLeft;
    }
}

// Out of legs, a particle waits at the last safe point. Sliding and getting nowhere, it is in a pit of three or more faces.
fn journeyGiveUp(journey: Journey, particle: ptr<function, Particle>) {
    let supports = journey.supports;
    if (any(supports.normals[1] != vec3f(0.0)) & (length(journey.strayed) <= journey.nearby) & (particlePhase(*particle) == PARTICLE_FLYING)) {
        (*particle).velocity = supports.surfaces[0];
        let sleeps = journey.startedStill & all(supports.surfaces[0] == vec3f(0.0));
        particleSetPhase(particle, select(u32(PARTICLE_FLYING), u32(PARTICLE_RESTING), sleeps));
    }
}
