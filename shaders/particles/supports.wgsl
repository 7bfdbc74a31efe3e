#include "flight.wgsl"

var<uniform> particleFriction: f32;

// Friction also holds against this share of gravity, which is what rounding leaves of it along a level floor.
const SUPPORT_GRAVITY_NOISE: f32 = 1.0 / 1048576.0;

// The planes that a particle is sliding on: none, one, or the two sides of a crease. An absent one is all zeros.
struct Supports {
    // The later contact first.
    normals: mat2x3f,

    // How far the particle is below its resting height on each.
    depths: vec2f
}

// The least pushes along the two normals that make up the two depths. A plane can push, but cannot pull.
fn supportPushes(normals: mat2x3f, depths: vec2f) -> vec2f {
    let crease = cross(normals[0], normals[1]);
    let squaredSine = dot(crease, crease);
    let both = (depths - dot(normals[0], normals[1]) * depths.yx) / max(squaredSine, 1e-8);
    let one = max(select(vec2f(0.0, depths.y), vec2f(depths.x, 0.0), depths.x >= depths.y), vec2f(0.0));
    return select(one, both, all(both > vec2f(0.0)) & (squaredSine > 1e-8));
}

// The velocity after an impact that sends a particle off the first plane at `rebound`, and into neither. Coulomb
// friction takes its share of the same pushes from what is left across them.
fn supportImpact(normals: mat2x3f, velocity: vec3f, rebound: f32) -> vec3f {
    let pushes = supportPushes(normals, vec2f(rebound, 0.0) - velocity * normals);
    let across = velocity + normals * pushes - rebound * normals[0];
    let braking = particleFriction * (pushes.x + pushes.y) / max(length(across), 1e-30);
    return max(1.0 - braking, 0.0) * across + rebound * normals[0];
}

// Motion along the supports under Coulomb friction. Without any, it is free flight.
fn supportSlide(normals: mat2x3f, velocity: vec3f, acceleration: vec3f, time: f32) -> ParticleMotion {
    let pushes = supportPushes(normals, -(acceleration * normals));
    let pull = acceleration + normals * pushes;
    let grip = (particleFriction + SUPPORT_GRAVITY_NOISE) * (pushes.x + pushes.y);

    // Friction opposes the velocity that the particle would otherwise end with, and can only cancel it.
    let free = particleFly(velocity, pull, time);
    let against = -free.velocity / max(length(free.velocity), 1e-30);
    let braking = particleFly(vec3f(0.0), grip * against, time);
    let stops = (grip > 0.0) & (dot(braking.velocity, braking.velocity) >= dot(free.velocity, free.velocity));
    if (stops) {
        let speed = length(velocity);
        let deceleration = grip + 0.5 * particleDrag * speed - dot(pull, velocity) / max(speed, 1e-30);
        return ParticleMotion(0.5 * min(speed / max(deceleration, 1e-30), time) * velocity, vec3f(0.0));
    }
    return ParticleMotion(free.displacement + braking.displacement, free.velocity + braking.velocity);
}
