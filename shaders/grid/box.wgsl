// Whether a box, as Bounds.toUniform writes it, overlaps the box that reaches `reach` from `centre`.
fn boxOverlaps(box: mat3x3f, centre: vec3f, reach: vec3f) -> bool {
    return all(abs(centre - box[0]) <= box[1] + reach);
}

// The reciprocal of a direction, finite even along an axis in which it does not move.
fn boxReciprocal(direction: vec3f) -> vec3f {
    return 1.0 / select(direction, vec3f(1e-20), abs(direction) < vec3f(1e-20));
}

// The part of the range 0 to `limit` in which a line is inside a box that is given relative to the line's start.
// There is none if x > y.
fn boxClip(low: vec3f, high: vec3f, reciprocal: vec3f, limit: f32) -> vec2f {
    let rising = reciprocal > vec3f(0.0);
    let entries = select(high, low, rising) * reciprocal;
    let exits = select(low, high, rising) * reciprocal;
    return vec2f(max(max(entries.x, entries.y), max(entries.z, 0.0)), min(min(exits.x, exits.y), min(exits.z, limit)));
}
