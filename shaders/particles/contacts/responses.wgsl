#constants "../../../scripts/grid/grid-layout.ts"
#constants "../../../scripts/particles/contacts/contact-layout.ts"
#include "../../grid/body-search.wgsl"
#include "../traits.wgsl"

var<private> surfacesDiffer: bool = false;
var<private> surfacesAreRough: bool = false;

// The emitter's own, then one for each of its surfaces: see scripts/particles/contacts/surface-responses.ts.
var<uniform> surfaceResponses: array<vec4f, SURFACE_VECTORS>;

const RESPONSE_TRAITS: u32 = 16u;

struct Response {
    bounce: f32,
    friction: f32,
    roughness: f32,
    lifeLoss: f32,

    // Flying, stuck or dead.
    phase: u32
}

fn responseOf(body: u32) -> Response {
    var at = 0u;
    if (surfacesDiffer) {
        at = 2u * (bodyMaskWord(body) >> BODY_MASK_BITS);
    }
    let numbers = surfaceResponses[at];
    return Response(numbers.x, numbers.y, numbers.z, numbers.w, gpuWhole(surfaceResponses[at + 1u].x));
}

// Turns a rebound towards a direction that a matte surface might send it in, and keeps its speed.
fn responseScatter(response: Response, velocity: vec3f, normal: vec3f, slot: u32, age: f32) -> vec3f {
    if (!surfacesAreRough) {
        return velocity;
    }
    let key = slot ^ (bitcast<u32>(age + velocity.x + velocity.z) * 0x9e3779b9u);
    let z = 2.0 * particleTrait(key, RESPONSE_TRAITS) - 1.0;
    let turn = 6.2831853 * particleTrait(key, RESPONSE_TRAITS + 1u);

    // A normal plus a point on the unit sphere gives Lambert's distribution. The excess keeps it off the surface.
    let matte = normalize(1.001 * normal + vec3f(sqrt(1.0 - z * z) * vec2f(cos(turn), sin(turn)), z));
    let speed = length(velocity);
    return select(velocity, speed * normalize(mix(velocity, speed * matte, response.roughness)), response.roughness > 0.0);
}
