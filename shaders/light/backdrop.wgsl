#include "../shading/volume-fog.wgsl"

// At least the depth of an orthographic camera's view. A far longer ray would round its start aside.
const BACKDROP_PARALLEL_REACH: f32 = 4.0;

// The fog along the whole ray through a point of the screen, from -1 to 1.
fn backdropFog(point: vec2f, projection: mat4x4f, viewToWorld: mat4x4f) -> vec4f {
    let perspective = 1.0 - projection[3].w;
    let across = (point + projection[2].xy - projection[3].xy) / vec2f(projection[0].x, projection[1].y);
    let eye = viewToWorld * vec4f((1.0 - perspective) * across, 0.0, 1.0);
    let reach = select(BACKDROP_PARALLEL_REACH / max(abs(projection[2].z), 1e-6), 1e6, perspective > 0.5);
    return fogBetween(eye.xyz, (eye + reach * (viewToWorld * vec4f(perspective * across, -1.0, 0.0))).xyz);
}
