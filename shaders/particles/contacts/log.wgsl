#include "../../gpu/texel.wgsl"

// See scripts/particles/contacts/contact-log.ts. An entry is its position and weight; its normal and speed; and its
// velocity, and its part above a bit for its origin.
var<storage, read> contactEntries: array<array<vec4u, 3>>;

// The first two columns are the even and the odd origin.
var<uniform> contactOrigins: mat3x3f;

struct Contact {
    found: bool,

    // Where that spot of the surface is at the end of the step, at the height at which a particle rests.
    origin: vec3f,
    position: vec3f,
    normal: vec3f,

    // The particle's, at the end of the step.
    velocity: vec3f,
    part: u32,

    // How many impacts or deaths it stands for.
    weight: f32
}

fn contactLogged(index: u32) -> Contact {
    let place = bitcast<vec4f>(contactEntries[index][0]);
    let facing = bitcast<vec4f>(contactEntries[index][1]);
    let source = contactEntries[index][2];
    let origin = select(contactOrigins[0], contactOrigins[1], (source.w & 1u) != 0u);
    return Contact(place.w > 0.0, origin, place.xyz, facing.xyz, bitcast<vec3f>(source.xyz), source.w >> 1u, place.w);
}
