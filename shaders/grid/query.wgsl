// A segment to trace. It starts at origin + start, which is never summed where exactness matters.
struct TraceQuery {
    origin: vec3f,
    start: vec3f,
    path: vec3f,

    // How far rounding may move the point at which the caller stops.
    slop: f32,

    // 0 finds the first surface crossed. 1 finds the first place to stop that keeps a skin between the point and every
    // surface, thick enough that no rounding can put it on the wrong side.
    skin: f32,

    // For a start that may lie exactly in a surface: the direction, at most one long, to the side that it belongs to.
    lean: vec3f,

    // Any of BODY_SKIP_*.
    skip: u32
}

// More than the error of a query's world coordinates, and than its own share of any skin.
fn traceSlack(query: TraceQuery) -> f32 {
    return dot(abs(query.origin) + abs(query.start) + abs(query.path), vec3f(1.0 / 1048576.0)) + 4.0 * query.slop;
}
