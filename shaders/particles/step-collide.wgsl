#constants "../../scripts/grid/grid-layout.ts"
#constants "../../scripts/particles/particle-layout.ts"
#include "../grid/trace-scene.wgsl"
#include "move-query.wgsl"
#include "supports.wgsl"

// Where something has changed since the last step.
var<uniform> particleWakeBox: mat3x3f;

// Round the emitter's own model, whose bodies are the marked ones.
var<uniform> particleOwnBox: mat3x3f;

var<uniform> particleBounce: f32;

// The phase that a hit leads to: flying, stuck or dead.
var<uniform> particleHitPhase: u32;

// A slower rebound than this ends in sliding.
var<uniform> particleRestSpeed: f32;

const PARTICLE_MAX_LEGS: i32 = 8;

// A particle that has moved less than this many resting heights still touches what it touched before.
const PARTICLE_STAYED: f32 = 16.0;

// Ends a newborn's passage through its emitter's model once it is clear, and wakes a sleeper that is disturbed.
fn particleLookRound(particle: ptr<function, Particle>) {
    let here = particleQuery(*particle, vec3f(0.0));
    let position = here.origin + here.start;
    let reach = vec3f(traceSlack(here));
    if (!boxOverlaps(particleOwnBox[0], particleOwnBox[1], position, reach)) {
        (*particle).flags &= ~u32(PARTICLE_NEWBORN);
    }
    if ((particlePhase(*particle) == PARTICLE_RESTING) & boxOverlaps(particleWakeBox[0], particleWakeBox[1], position, reach)) {
        particleSetPhase(particle, PARTICLE_FLYING);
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
    var timeLeft = duration;
    var supports = Supports(mat2x3f(), vec2f(0.0));
    var supportedAt = startedAt;
    var nearby = 0.0;

    // From the position to where the true, curved path has got to.
    var lead = vec3f(0.0);

    for (var leg = 0; leg < PARTICLE_MAX_LEGS; leg++) {
        let velocity = (*particle).velocity;
        let motion = supportSlide(supports.normals, velocity, timeLeft);

        // It sleeps only on what it is known to touch: it may have slid off the earlier of two supports.
        let held = any(supports.normals[0] != vec3f(0.0)) & all(motion.velocity == vec3f(0.0)) & (timeLeft > 0.0);
        if (held & (distance((*particle).position, supportedAt) + length(motion.displacement) <= nearby)) {
            (*particle).velocity = vec3f(0.0);
            particleSetPhase(particle, PARTICLE_RESTING);
            return;
        }

        var displacement = lead + motion.displacement;
        displacement += supports.normals * supportPushes(supports.normals, supports.depths - displacement * supports.normals);
        let query = particleQuery(*particle, displacement);
        let hit = traceScene(query);
        if (hit.body == BODY_NONE) {
            (*particle).position += displacement;
            (*particle).velocity = motion.velocity;
            return;
        }

        let moved = hit.fraction * query.path;
        (*particle).position += moved;
        particleLookRound(particle);
        lead -= moved;
        let height = max(dot(lead, hit.normal) - hit.depth, 0.0);
        let elapsed = timeLeft * particleImpactShare(velocity, motion, timeLeft, hit.normal, height);
        let arrival = supportSlide(supports.normals, velocity, elapsed);
        timeLeft -= elapsed;
        lead += arrival.displacement;
        lead += (hit.depth - dot(lead, hit.normal)) * hit.normal;

        if ((particleHitPhase != PARTICLE_FLYING) & (dot(arrival.velocity, hit.normal) <= 0.0)) {
            (*particle).velocity = vec3f(0.0);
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
    }

    // Out of legs, it waits at the last safe point. Sliding and getting nowhere, it is in a pit of three or more faces.
    if (any(supports.normals[1] != vec3f(0.0)) & (distance((*particle).position, startedAt) <= nearby)) {
        (*particle).velocity = vec3f(0.0);
        particleSetPhase(particle, select(u32(PARTICLE_FLYING), u32(PARTICLE_RESTING), startedStill));
    }
}

// The step of a flying particle that may meet a surface.
fn kernelMain(index: u32) {
    var particle = particleLoad(index);
    let time = particleGrowOlder(&particle);
    particleLookRound(&particle);
    if (particlePhase(particle) == PARTICLE_FLYING) {
        particleCollide(&particle, time);
    }
    particleStore(index, particle);
}
