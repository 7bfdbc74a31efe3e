#include "attitude.wgsl"

// `vertex` holds a corner, with the picture from -1 to 1, and last the particle's place in its instance.
fn drawVertex(vertex: vec4f, meshNormal: vec3f, meshUv: vec2f, instance: u32, view: mat4x4f) -> LookVertex {
    let look = lookOf(instance, vertex.w);
    let attitude = attitudeOf(look);
    let axes = mat3x3f(view[0].xyz, view[1].xyz, view[2].xyz);
    let centre = particleOrigin(look.particle) + look.particle.position;
    let seen = axes * centre + view[3].xyz;
    let widened = lookWiden(0.5 * look.size, -seen.z);

    var corner = vertex.xy;
    if (attitudeTurns) {
        corner = attitude.turn.x * corner + attitude.turn.y * vec2f(-corner.y, corner.x);
    }
    var position = centre;
    var faintness = widened.y * widened.y;
    if (attitudeFollowsMotion) {
        // In perspective, what comes nearer also moves outwards.
        let heading = axes * attitude.heading;
        let onScreen = heading.xy - select(seen.xy * heading.z / min(seen.z, -1e-6), vec2f(0.0), lookPixel.y > 0.0);
        let up = select(vec2f(0.0, 1.0), normalize(onScreen), dot(onScreen, onScreen) > 1e-20);
        position += select(vec3f(0.0), attitude.tail, corner.y < 0.0 && look.size > 0.0);
        corner = corner.y * up + corner.x * vec2f(up.y, -up.x);

        // A long streak gains width, but hardly any length.
        let streak = length(attitude.tail);
        faintness = widened.y * (streak + look.size) / max(streak + 2.0 * widened.x, 1e-30);
    }
    position += vec3f(widened.x * corner, 0.0) * axes;

    // It is lit as a ball.
    let normal = normalize(vec3f(corner, 1.0)) * axes;
    let uv = lookUv(look, vec2f(0.5, -0.5) * vertex.xy + 0.5);
    return LookVertex(position, uv, vec4f(look.color.rgb, look.color.a * faintness), normal, centre);
}
