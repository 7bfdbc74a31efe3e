// A unit vector as a point on an unfolded octahedron, from -1 to 1 along both axes.
fn octahedronFold(normal: vec3f) -> vec2f {
    let point = normal.xy / max(dot(abs(normal), vec3f(1.0)), 1.0);
    let folded = (1.0 - abs(point.yx)) * select(vec2f(-1.0), vec2f(1.0), point >= vec2f(0.0));
    return select(point, folded, normal.z < 0.0);
}

fn octahedronUnfold(point: vec2f) -> vec3f {
    let z = 1.0 - abs(point.x) - abs(point.y);
    return normalize(vec3f(point + min(z, 0.0) * select(vec2f(-1.0), vec2f(1.0), point >= vec2f(0.0)), z));
}
