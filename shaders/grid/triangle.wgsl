#include "box.wgsl"

// Four float32 roundings: the error of a difference and a dot product, as a share of the summed sizes of the terms.
const TRIANGLE_ROUNDING: f32 = 1.0 / 4194304.0;

// A segment in a grid's space, with what it takes to measure in world units there.
struct TriangleRay {
    start: vec3f,
    path: vec3f,

    // Takes an offset in grid space to world units: two coordinates across the segment, and one along it.
    frame: mat3x3f,
    worldLength: f32,

    // Takes a normal in grid space to world space.
    normalToWorld: mat3x3f,

    // The error of `start`, and the skin, in world units.
    error: f32,
    skin: f32
}

struct TriangleContact {
    touches: bool,
    fraction: f32,

    // In world space, of unit length, facing the start.
    normal: vec3f,

    // In world units: how far `start` is above the plane, and how much of that the whole path loses.
    height: f32,
    descent: f32
}

// A point rests this many skins above a surface, so that moving along it is not taken for a new contact.
const TRIANGLE_HOVER: f32 = 1.5;

// The least and the greatest z at which a triangle's edges are within a square round the z axis. Unbounded if none is.
fn triangleEdgeSpan(x: vec3f, y: vec3f, z: vec3f, width: f32) -> vec2f {
    let perX = boxReciprocal(x.yzx - x);
    let perY = boxReciprocal(y.yzx - y);
    let first = max(max(-x * perX - width * abs(perX), -y * perY - width * abs(perY)), vec3f(0.0));
    let last = min(min(width * abs(perX) - x * perX, width * abs(perY) - y * perY), vec3f(1.0));
    let entries = mix(z, z.yzx, min(first, vec3f(1.0)));
    let exits = mix(z, z.yzx, max(last, vec3f(0.0)));
    let least = boxLeast(select(vec3f(1e30), min(entries, exits), first <= last));
    let greatest = -boxLeast(select(vec3f(1e30), -max(entries, exits), first <= last));
    return vec2f(min(least, greatest), max(least, greatest));
}

// The segment is given a square cross-section as wide as its rounding error, and that is tested against the triangle.
// So nothing slips between neighbours, in one mesh or in two, however a compiler fuses or reorders the arithmetic.
fn triangleContact(ray: TriangleRay, a: vec3f, b: vec3f, c: vec3f, normal: vec3f) -> TriangleContact {
    // The corners as the segment sees them, one coordinate of all three in each vector.
    let offsets = mat3x3f(a - ray.start, b - ray.start, c - ray.start);
    let x = ray.frame[0] * offsets;
    let y = ray.frame[1] * offsets;
    let z = ray.frame[2] * offsets;
    let sizes = abs(x) + abs(y) + abs(z);
    let width = ray.error - TRIANGLE_ROUNDING * boxLeast(-sizes);

    // Separating axes across the edges. The winding is not known, so the square may be inside all or outside all.
    let edgeX = x.yzx - x;
    let edgeY = y.yzx - y;
    let sides = x * edgeY - y * edgeX;
    let reach = width * (abs(edgeX) + abs(edgeY));
    let withinEdges = all(sides >= -reach) | all(sides <= reach);

    // Separating axes of the square, without which a sliver's edges would meet far beyond its tip; and of the length.
    let extra = width + 2.0 * ray.skin;
    let withinBox = any(x <= vec3f(width)) & any(x >= vec3f(-width)) & any(y <= vec3f(width)) & any(y >= vec3f(-width))
        & any(z >= vec3f(-extra)) & any(z <= vec3f(ray.worldLength + extra));

    // The plane, seen from the side of the start. A start that lies in it counts as before it.
    let above = -dot(normal, offsets[0]);
    let rise = dot(normal, ray.path);
    let side = select(-1.0, 1.0, select(above, -rise, above == 0.0) > 0.0);
    let worldNormal = ray.normalToWorld * normal;
    let toWorld = side / length(worldNormal);
    let height = toWorld * above;
    let descent = -toWorld * rise;

    var fraction = select(-1.0, (height - TRIANGLE_HOVER * ray.skin) / descent, descent > 0.0);
    var touches = withinEdges & withinBox & (height - descent < ray.skin);

    // A segment that only brushes an edge may cross the plane far from it, in the air, so its hit is put on the edge.
    // A skin needs the plane itself. This loop of one turn, unlike a branch, is skipped by every driver.
    let brushes = touches & (ray.skin == 0.0) & (boxLeast(sides) < 0.0) & (boxLeast(-sides) < 0.0);
    for (var turn = brushes; turn; turn = false) {
        let span = triangleEdgeSpan(x, y, z, 2.0 * width);
        fraction = clamp(fraction * ray.worldLength, span.x, span.y) / ray.worldLength;
        touches = span.y >= -width;
    }
    return TriangleContact(touches, fraction, toWorld * worldNormal, height, descent);
}
