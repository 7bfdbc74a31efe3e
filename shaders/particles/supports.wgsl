#include "flight.wgsl"

// Friction also holds against this share of gravity, which is what rounding leaves of it along a level floor.
const SUPPORT_GRAVITY_NOISE: f32 = 1.0 / 1048576.0;

// The squared sine of 7 degrees. A narrower gap that closes does not squeeze a particle out, but crushes it.
const SUPPORT_NARROW: f32 = 1.0 / 64.0;

// A gap that closes by fewer resting heights than this in a step is only settling.
const SUPPORT_SETTLING: f32 = 16.0;

// The planes that a particle is sliding on: none, one, or the two sides of a crease. An absent one is all zeros.
struct Supports {
    // The later contact first.
    normals: mat2x3f,

    // How far the particle is below the height at which it would rest on each at the end of the step.
    depths: vec2f,
    frictions: vec2f,

    // The velocity of each, and of a particle that friction has brought to rest between them.
    surfaces: mat2x3f,
    rest: vec3f
}

fn supportSquaredSine(normals: mat2x3f) -> f32 {
    let crease = cross(normals[0], normals[1]);
    return dot(crease, crease);
}

// The pushes or pulls along two different normals that make up two depths exactly.
fn supportSolve(normals: mat2x3f, depths: vec2f) -> vec2f {
    return (depths - dot(normals[0], normals[1]) * depths.yx) / max(supportSquaredSine(normals), 1e-8);
}

// The least pushes along the two normals that make up the two depths. A plane can push, but cannot pull.
fn supportPushes(normals: mat2x3f, depths: vec2f) -> vec2f {
    let both = supportSolve(normals, depths);
    let one = max(select(vec2f(0.0, depths.y), vec2f(depths.x, 0.0), depths.x >= depths.y), vec2f(0.0));
    return select(one, both, all(both > vec2f(0.0)) & (supportSquaredSine(normals) > 1e-8));
}

// Whether two planes face each other and leave no room between them.
fn supportPinches(normals: mat2x3f, depths: vec2f, hover: f32) -> bool {
    let faceToFace = (dot(normals[0], normals[1]) < 0.0) & (supportSquaredSine(normals) < SUPPORT_NARROW);
    return faceToFace & (depths.x + depths.y > SUPPORT_SETTLING * hover);
}

// The same for a particle that moves with the later of its supports. A sharp groove that is only carried does not pinch.
fn supportIsPinched(supports: Supports, carry: vec3f, hover: f32) -> bool {
    return supportPinches(supports.normals, supports.depths - carry * supports.normals, hover);
}

// The supports after a move to a new contact, with or without the last one.
fn supportAdd(last: Supports, keepsLast: bool, moved: vec3f, normal: vec3f, depth: f32, friction: f32, surface: vec3f, acceleration: vec3f) -> Supports {
    let earlier = select(vec4f(0.0), vec4f(last.normals[0], last.depths.x - dot(moved, last.normals[0])), keepsLast);
    let normals = mat2x3f(normal, earlier.xyz);
    let surfaces = mat2x3f(surface, select(surface, last.surfaces[0], keepsLast));

    // At rest it keeps up with both planes, and along their crease with the one that bears more of its weight.
    let loads = -(acceleration * normals);
    let bearing = select(surfaces[0], surfaces[1], loads.y > loads.x);
    let lags = vec2f(dot(surfaces[0] - bearing, normals[0]), dot(surfaces[1] - bearing, normals[1]));
    let rest = select(surface, bearing + normals * supportSolve(normals, lags), supportSquaredSine(normals) >= SUPPORT_NARROW);
    return Supports(normals, vec2f(depth, earlier.w), vec2f(friction, last.frictions.x), surfaces, rest);
}

// The velocity after an impact that sends a particle off the first plane at `rebound`, and into neither. Coulomb
// friction takes its share of the same pushes from what is left across them.
fn supportImpact(supports: Supports, velocity: vec3f, rebound: f32) -> vec3f {
    let normals = supports.normals;
    let relative = velocity - supports.rest;
    let pushes = supportPushes(normals, vec2f(rebound, 0.0) - relative * normals);
    let across = relative + normals * pushes - rebound * normals[0];
    let braking = dot(supports.frictions, pushes) / max(length(across), 1e-30);
    return supports.rest + max(1.0 - braking, 0.0) * across + rebound * normals[0];
}

// Motion along the supports under Coulomb friction. Without any, it is free flight.
fn supportSlide(supports: Supports, velocity: vec3f, acceleration: vec3f, time: f32) -> ParticleMotion {
    // It is worked out as the supports see it, to whom still air is a wind.
    let normals = supports.normals;
    let relative = velocity - supports.rest;
    let force = acceleration - particleDrag * supports.rest;
    let pushes = supportPushes(normals, -(force * normals));
    let pull = force + normals * pushes;
    let grip = dot(supports.frictions + SUPPORT_GRAVITY_NOISE, pushes);

    // Friction opposes the velocity that the particle would otherwise end with, and can only cancel it.
    let free = particleFly(relative, pull, time);
    let against = -free.velocity / max(length(free.velocity), 1e-30);
    let braking = particleFly(vec3f(0.0), grip * against, time);
    var slide = ParticleMotion(free.displacement + braking.displacement, free.velocity + braking.velocity);
    if ((grip > 0.0) & (dot(braking.velocity, braking.velocity) >= dot(free.velocity, free.velocity))) {
        let speed = length(relative);
        let deceleration = grip + 0.5 * particleDrag * speed - dot(pull, relative) / max(speed, 1e-30);

        // A moving support changes its velocity in jerks, one a frame. Slipping at each would make a passenger creep.
        let slipTime = select(0.0, min(speed / max(deceleration, 1e-30), time), all(supports.rest == vec3f(0.0)));
        slide = ParticleMotion(0.5 * slipTime * relative, vec3f(0.0));
    }
    return ParticleMotion(slide.displacement + time * supports.rest, slide.velocity + supports.rest);
}
