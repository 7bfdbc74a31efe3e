#include "particle.wgsl"

// A newborn particle's place in the emitter's shape, its direction and its speed, in any frame.

var<private> launchFromCone: bool = false;
var<private> launchAsFan: bool = false;
var<private> launchFromDisc: bool = false;
var<private> launchFromBox: bool = false;
var<private> launchFromSphere: bool = false;

var<uniform> launchSeed: u32;
var<uniform> launchSpeed: f32;
var<uniform> launchSpeedVariation: f32;

// 1 - cos of half the cone's angle, which unlike the cosine stays exact for a narrow cone.
var<uniform> launchConeHeight: f32;

// A box's sides; a round shape's radius, and the share of its area or volume that is hollow; or a fan's two angles.
var<uniform> launchSize: vec3f;

const LAUNCH_FULL_TURN: f32 = 6.283185307179586;

// Three numbers from 0 to 1 for each particle and purpose, by the pcg3d hash of Jarzynski and Olano.
fn launchRandom(serial: u32, purpose: u32) -> vec3f {
    var state = vec3u(serial, launchSeed, purpose) * 1664525u + 1013904223u;
    for (var i = 0; i < 2; i++) {
        state.x += state.y * state.z;
        state.y += state.z * state.x;
        state.z += state.x * state.y;
        state ^= state >> vec3u(16u);
    }
    return vec3f(state >> vec3u(8u)) / 16777216.0;
}

fn launchCircle(turns: f32) -> vec2f {
    return normalize(vec2f(cos(LAUNCH_FULL_TURN * turns), sin(LAUNCH_FULL_TURN * turns)));
}

// A direction within a cap round z. Equal steps of height cut equal areas from a sphere.
fn launchCap(capHeight: f32, random: vec2f) -> vec3f {
    let height = capHeight * random.x;
    return vec3f(sqrt(height * (2.0 - height)) * launchCircle(random.y), 1.0 - height);
}

// Right, up and forward.
fn launchFrame(forward: vec3f, up: vec3f) -> mat3x3f {
    let ahead = normalize(forward);
    let right = normalize(cross(ahead, up));
    return mat3x3f(right, cross(right, ahead), ahead);
}

// A frame whose forward is a normal, which need not be of unit length.
fn launchFrameOn(normal: vec3f) -> mat3x3f {
    return launchFrame(normal, select(vec3f(0.0, 1.0, 0.0), vec3f(1.0, 0.0, 0.0), abs(normal.y) > abs(normal.x)));
}

// The particle with a serial number, from an emitter that stands at `place`. It is born `delay` into the coming step.
fn launchParticle(serial: u32, place: vec3f, frame: mat3x3f, delay: f32, flags: u32) -> Particle {
    let random = launchRandom(serial, 0u);
    let spot = launchRandom(serial, 1u);
    var direction = launchCap(launchConeHeight, random.xy);
    var offset = vec3f(0.0);
    if (launchFromCone) {
        // As from a nozzle: the further from the middle, the further outwards.
        offset = vec3f(launchSize.x * sqrt(random.x) * launchCircle(random.y), 0.0);
    } else if (launchAsFan) {
        let angles = launchSize.xy * (random.xy - 0.5);
        direction = normalize(vec3f(sin(angles.x) * cos(angles.y), sin(angles.y), cos(angles.x) * cos(angles.y)));
    } else if (launchFromDisc) {
        offset = vec3f(launchSize.x * sqrt(mix(launchSize.y, 1.0, spot.x)) * launchCircle(spot.y), 0.0);
    } else if (launchFromBox) {
        offset = launchSize * (spot - 0.5);
    } else if (launchFromSphere) {
        let outward = launchCap(2.0, spot.xy);
        offset = launchSize.x * pow(max(mix(launchSize.y, 1.0, spot.z), 1e-30), 1.0 / 3.0) * outward;
        direction = launchFrameOn(outward) * direction;
    }
    let speed = launchSpeed * (1.0 + launchSpeedVariation * (2.0 * random.z - 1.0));
    return Particle(place + frame * offset, -delay, speed * (frame * direction), flags);
}
