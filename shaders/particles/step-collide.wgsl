#constants "../../scripts/grid/grid-layout.ts"
#constants "../../scripts/particles/particle-layout.ts"
#include "../grid/trace-scene.wgsl"
#include "move-query.wgsl"
#include "supports.wgsl"

// Where something has changed since the last step.
var<uniform> particleWakeBox: mat3x3f;

// Round the emitter's own model, where it is and where it was a frame ago, whose bodies are the marked ones.
var<uniform> particleOwnBox: mat3x3f;

var<uniform> particleBounce: f32;

// The phase that a hit leads to: flying, stuck or dead.
var<uniform> particleHitPhase: u32;

// A slower rebound than this ends in sliding.
var<uniform> particleRestSpeed: f32;

// Sliding takes a leg for each facet of a hollow, so a step may have many, but only a few in a row that get nowhere.
const PARTICLE_MAX_LEGS: i32 = 64;
const PARTICLE_MAX_STALLS: i32 = 8;

// How many resting heights below itself a stuck particle looks for its surface.
const PARTICLE_PROBE: f32 = 8.0;

// A particle that has moved less than this many resting heights still touches what it touched before.
const PARTICLE_STAYED: f32 = 16.0;

fn particleIsIn(particle: Particle, centre: vec3f, reach: vec3f) -> bool {
    let here = particleQuery(particle, vec3f(0.0));
    return boxOverlaps(centre, reach, here.origin + here.start, vec3f(traceSlack(here)));
}

// Ends a newborn's passage through its emitter's model once it is clear.
fn particleGrowClear(particle: ptr<function, Particle>) {
    if (!particleIsIn(*particle, particleOwnBox[0], particleOwnBox[1])) {
        (*particle).flags &= ~u32(PARTICLE_NEWBORN);
    }
}

// The share of `time` after which a motion has come down by `height`. The path is traced as a chord, but its timing
// follows the parabola through the same ends, so that a bounce keeps its energy at any frame rate.
fn particleImpactShare(velocity: vec3f, motion: ParticleMotion, time: f32, normal: vec3f, height: f32) -> f32 {
    let rise = dot(velocity, normal) * time;
    let bend = dot(motion.displacement, normal) - rise;
    let root = sqrt(max(rise * rise - 4.0 * bend * height, 0.0));

    // Each form of the quadratic formula is used where it does not cancel.
    let share = select(2.0 * height / max(root - rise, 1e-30), (root + rise) / max(-2.0 * bend, 1e-30), rise > 0.0);
    return select(0.0, min(share, 1.0), height + rise + bend < 0.0);
}

// Moves a particle through one step as a chain of legs, each ending at a contact. Its position only ever changes
// along a traced leg, so every correction is added to the next leg and is never applied directly.
fn particleCollide(particle: ptr<function, Particle>, duration: f32) {
    let startedStill = all((*particle).velocity == vec3f(0.0));
    let startedAt = (*particle).position;
    let acceleration = particleAcceleration(*particle);
    var timeLeft = duration;
    var supports = Supports(mat2x3f(), vec2f(0.0));
    var supportedAt = startedAt;
    var nearby = 0.0;

    // From the position to where the true, curved path has got to.
    var lead = vec3f(0.0);

    var stalls = 0;
    for (var leg = 0; (leg < PARTICLE_MAX_LEGS) & (stalls < PARTICLE_MAX_STALLS); leg++) {
        let velocity = (*particle).velocity;
        let motion = supportSlide(supports.normals, velocity, acceleration, timeLeft);

        // It sleeps only on what it is known to touch: it may have slid off the earlier of two supports.
        let held = any(supports.normals[0] != vec3f(0.0)) & all(motion.velocity == vec3f(0.0)) & (timeLeft > 0.0);
        if (held & (distance((*particle).position, supportedAt) + length(motion.displacement) <= nearby)) {
            (*particle).velocity = vec3f(0.0);
            particleSetPhase(particle, PARTICLE_RESTING);
            return;
        }

        var displacement = lead + motion.displacement;
        displacement += supports.normals * supportPushes(supports.normals, supports.depths - displacement * supports.normals);
        let stuck = particlePhase(*particle) == PARTICLE_STUCK;
        let query = particleQuery(*particle, select(displacement, velocity, stuck));
        let hit = traceScene(query);

        // A stuck particle holds a probe in place of a velocity, and comes loose if that finds its surface gone.
        if (stuck) {
            if (hit.body == BODY_NONE) {
                (*particle).velocity = vec3f(0.0);
                particleSetPhase(particle, PARTICLE_FLYING);
            }
            return;
        }
        if (hit.body == BODY_NONE) {
            (*particle).position += displacement;
            (*particle).velocity = motion.velocity;
            return;
        }

        let moved = hit.fraction * query.path;
        (*particle).position += moved;
        particleGrowClear(particle);
        lead -= moved;
        let height = max(dot(lead, hit.normal) - hit.depth, 0.0);
        let elapsed = timeLeft * particleImpactShare(velocity, motion, timeLeft, hit.normal, height);
        let arrival = supportSlide(supports.normals, velocity, acceleration, elapsed);
        timeLeft -= elapsed;
        lead += arrival.displacement;
        lead += (hit.depth - dot(lead, hit.normal)) * hit.normal;

        if ((particleHitPhase != PARTICLE_FLYING) & (dot(arrival.velocity, hit.normal) <= 0.0)) {
            (*particle).velocity = -PARTICLE_PROBE * hit.hover * hit.normal;
            particleSetPhase(particle, particleHitPhase);
            return;
        }

        // A rebound leaves every surface. A slide keeps the last one too, unless it is moving away from that.
        let normalSpeed = dot(arrival.velocity, hit.normal);
        let rebound = max(normalSpeed, -particleBounce * normalSpeed);
        let slides = rebound <= particleRestSpeed;
        let onlyAlongNew = arrival.velocity - normalSpeed * hit.normal;
        let keepsEarlier = slides & any(supports.normals[0] != vec3f(0.0)) & (dot(onlyAlongNew, supports.normals[0]) <= particleRestSpeed);
        let earlier = select(vec4f(0.0), vec4f(supports.normals[0], supports.depths.x - dot(moved, supports.normals[0])), keepsEarlier);
        (*particle).velocity = supportImpact(mat2x3f(hit.normal, earlier.xyz), arrival.velocity, select(rebound, 0.0, slides));

        let later = select(vec4f(0.0), vec4f(hit.normal, hit.depth), slides);
        supports = Supports(mat2x3f(later.xyz, earlier.xyz), vec2f(later.w, earlier.w));
        supportedAt = (*particle).position - select(vec3f(0.0), moved, keepsEarlier);
        nearby = PARTICLE_STAYED * hit.hover;
        stalls = select(0, stalls + 1, length(moved) <= nearby);
    }

    // Out of legs, it waits at the last safe point. Sliding and getting nowhere, it is in a pit of three or more faces.
    if (any(supports.normals[1] != vec3f(0.0)) & (distance((*particle).position, startedAt) <= nearby)) {
        (*particle).velocity = vec3f(0.0);
        particleSetPhase(particle, select(u32(PARTICLE_FLYING), u32(PARTICLE_RESTING), startedStill));
    }
}

fn kernelMain(index: u32) {
    var particle = particleLoad(index);
    let time = particleGrowOlder(&particle, index);
    particleGrowClear(&particle);
    let phase = particlePhase(particle);
    if ((phase == PARTICLE_FLYING) | ((phase != PARTICLE_DEAD) & particleIsIn(particle, particleWakeBox[0], particleWakeBox[1]))) {
        particleSetPhase(&particle, select(phase, u32(PARTICLE_FLYING), phase == PARTICLE_RESTING));
        particleCollide(&particle, time);
    }
    particleStore(index, particle);
}
