#constants "../../../scripts/particles/drawing/drawing-layout.ts"
#include "attitude.wgsl"

// Rodrigues's rotation about a unit axis.
fn meshTurn(vector: vec3f, axis: vec3f, turn: vec2f) -> vec3f {
    return turn.x * vector + turn.y * cross(axis, vector) + (1.0 - turn.x) * dot(axis, vector) * axis;
}

// The axes of something that looks along a heading, as level as it can be.
fn meshFrame(heading: vec3f) -> mat3x3f {
    let back = select(vec3f(0.0, 0.0, 1.0), -normalize(heading), dot(heading, heading) > 1e-20);
    let right = select(vec3f(1.0, 0.0, 0.0), normalize(vec3f(back.z, 0.0, -back.x)), dot(back.xz, back.xz) > 1e-12);
    return mat3x3f(right, cross(back, right), back);
}

// `vertex` holds a point of the mesh, and last the particle's place in its instance.
fn drawVertex(vertex: vec4f, meshNormal: vec3f, meshUv: vec2f, instance: u32, view: mat4x4f) -> LookVertex {
    let look = lookOf(instance, vertex.w);
    let attitude = attitudeOf(look);
    var offset = look.size * vertex.xyz;
    var normal = meshNormal;
    if (attitudeTurns) {
        // One that follows its motion can only roll.
        let height = 2.0 * particleTrait(look.slot, TRAIT_AXIS_HEIGHT) - 1.0;
        let bearing = 6.2831853 * particleTrait(look.slot, TRAIT_AXIS_BEARING);
        let anyAxis = vec3f(sqrt(1.0 - height * height) * vec2f(cos(bearing), sin(bearing)), height);
        let axis = select(anyAxis, vec3f(0.0, 0.0, 1.0), attitudeFollowsMotion);
        offset = meshTurn(offset, axis, attitude.turn);
        normal = meshTurn(normal, axis, attitude.turn);
    }
    if (attitudeFollowsMotion) {
        let frame = meshFrame(attitude.heading);
        offset = frame * offset + select(vec3f(0.0), attitude.tail, offset.z > 0.0);
        normal = frame * normal;
    }
    let centre = particleOrigin(look.particle) + look.particle.position;
    return LookVertex(centre + offset, lookUv(look, meshUv), look.color, normal, centre);
}
