#include "trace-body.wgsl"

// The first contact of a point that moves along a segment while the scene moves too. Times are shares of the frame.
struct SweptHit {
    found: bool,
    body: u32,
    time: f32,

    // The way to the contact, and the same as the surface sees it.
    moved: vec3f,
    approach: vec3f,

    // The surface's mean velocity from the contact until the sweep's horizon, and how far that takes it.
    drift: vec3f,
    carry: vec3f,

    // As in a TraceHit, for a point that is carried to the horizon.
    normal: vec3f,
    hover: f32,
    depth: f32,

    // The normal at the contact itself, if the surface deforms. A path that sets off against it crosses the surface,
    // wherever it ends.
    presentNormal: vec3f
}

fn sweptHitAtRest(hit: TraceHit, path: vec3f) -> SweptHit {
    let moved = hit.fraction * path;
    return SweptHit(true, hit.body, 1.0, moved, moved, vec3f(0.0), vec3f(0.0), hit.normal, hit.hover, hit.depth, vec3f(0.0));
}
