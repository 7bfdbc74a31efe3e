#include "../grid/swept-hit.wgsl"
#include "supports.wgsl"

const ESCAPE_MAX_TRIES: i32 = 12;

// It keeps only this share of the usual skin, so that it fits wherever it fitted before a body began to move.
const ESCAPE_SKIN: f32 = 0.5;

// A particle that has run out of legs cannot wait where it is while the scene moves. It looks for any place to end its
// step: first where its last surface would carry it, and then that place pushed out of each surface in the way.
struct Escape {
    displacement: vec3f,

    // The surface that was last in the way, at the end of the step: its normal, and the least displacement along that.
    plane: vec4f,
    tries: i32
}

// Returns false if there is no way out, and the particle is crushed.
fn escapeAround(escape: ptr<function, Escape>, hit: SweptHit) -> bool {
    let plane = vec4f(hit.normal, dot(hit.moved + hit.carry, hit.normal) + hit.depth);
    let normals = mat2x3f(plane.xyz, (*escape).plane.xyz);
    let depths = vec2f(plane.w, (*escape).plane.w) - (*escape).displacement * normals;
    var displacement = (*escape).displacement + normals * supportPushes(normals, depths);

    // A way that ends above a surface and still crosses it, as it turns or bends, is cut short at the crossing.
    if (depths.x <= 0.0) {
        displacement = hit.moved + hit.carry + max(hit.depth, 0.0) * hit.normal;
    }
    *escape = Escape(displacement, plane, (*escape).tries + 1);
    return ((*escape).tries < ESCAPE_MAX_TRIES) & !supportPinches(normals, depths, hit.hover);
}
