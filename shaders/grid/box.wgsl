// Whether two boxes overlap, each given by its centre and how far it reaches from there.
fn boxOverlaps(centre: vec3f, reach: vec3f, otherCentre: vec3f, otherReach: vec3f) -> bool {
    return all(abs(centre - otherCentre) <= reach + otherReach);
}

// The reciprocal of a direction, finite even along an axis in which it does not move.
fn boxReciprocal(direction: vec3f) -> vec3f {
    return 1.0 / select(direction, vec3f(1e-20), abs(direction) < vec3f(1e-20));
}

// Here and in the files that include this one, comparisons stand in for min, max and clamp in the hottest loops. They
// need not allow for NaN, which makes them several times cheaper on drivers that have to.
fn boxLeast(values: vec3f) -> f32 {
    let first = select(values.y, values.x, values.x < values.y);
    return select(values.z, first, first < values.z);
}

fn boxLater(a: vec2f, b: vec2f) -> vec2f {
    return select(b, a, a > b);
}

// The part of the range 0 to `limit` in which a line is inside a box that is given relative to the line's start.
// There is none if x > y.
fn boxClip(low: vec3f, high: vec3f, reciprocal: vec3f, limit: f32) -> vec2f {
    let rising = reciprocal > vec3f(0.0);
    let entries = select(high, low, rising) * reciprocal;
    let exits = select(low, high, rising) * -reciprocal;

    // The earliest exit is the latest of the negated exits.
    let xy = boxLater(vec2f(entries.x, exits.x), vec2f(entries.y, exits.y));
    return boxLater(xy, boxLater(vec2f(entries.z, exits.z), vec2f(0.0, -limit))) * vec2f(1.0, -1.0);
}
