#include "../shading/volume-fog.wgsl"

// The fog along the whole ray through a point of the screen, from -1 to 1.
fn backdropFog(point: vec2f, projection: mat4x4f, viewToWorld: mat4x4f) -> vec4f {
    let perspective = 1.0 - projection[3].w;
    let across = (point + projection[2].xy - projection[3].xy) / vec2f(projection[0].x, projection[1].y);
    let eye = viewToWorld * vec4f((1.0 - perspective) * across, 0.0, 1.0);
    return fogBetween(eye.xyz, (eye + viewToWorld * vec4f(1e6 * perspective * across, -1e6, 0.0)).xyz);
}
