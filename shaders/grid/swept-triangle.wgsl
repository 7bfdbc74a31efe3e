#include "triangle.wgsl"

// A triangle's point nearest the origin.
struct SweptNearest {
    weights: vec3f,
    distance: f32
}

fn sweptNearest(corners: mat3x3f) -> SweptNearest {
    let edges = mat3x3f(corners[1] - corners[0], corners[2] - corners[1], corners[0] - corners[2]);
    let normal = cross(edges[0], edges[1]);
    let areas = normal * mat3x3f(cross(corners[1], edges[1]), cross(corners[2], edges[2]), cross(corners[0], edges[0]));
    if (all(areas > vec3f(0.0))) {
        return SweptNearest(areas / (areas.x + areas.y + areas.z), abs(dot(corners[0], normalize(normal))));
    }

    let along = vec3f(dot(corners[0], edges[0]), dot(corners[1], edges[1]), dot(corners[2], edges[2]));
    let squares = vec3f(dot(edges[0], edges[0]), dot(edges[1], edges[1]), dot(edges[2], edges[2]));
    let shares = saturate(-along / max(squares, vec3f(1e-30)));
    let distances = vec3f(length(corners[0] + shares.x * edges[0]), length(corners[1] + shares.y * edges[1]), length(corners[2] + shares.z * edges[2]));
    let least = boxLeast(distances);
    let onLater = select(vec3f(shares.z, 0.0, 1.0 - shares.z), vec3f(0.0, 1.0 - shares.y, shares.y), distances.y == least);
    return SweptNearest(select(onLater, vec3f(1.0 - shares.x, shares.x, 0.0), distances.x == least), least);
}

// A cubic is its four coefficients, the constant first.
fn sweptValue(cubic: vec4f, t: f32) -> f32 {
    return cubic.x + t * (cubic.y + t * (cubic.z + t * cubic.w));
}

fn sweptSlope(cubic: vec4f, t: f32) -> f32 {
    return cubic.y + t * (2.0 * cubic.z + 3.0 * t * cubic.w);
}

// The places from 0 to 1 at which a cubic turns, in order. An end stands in for one that is missing.
fn sweptTurns(cubic: vec4f) -> vec2f {
    let discriminant = cubic.z * cubic.z - 3.0 * cubic.w * cubic.y;

    // The form of the quadratic formula that does not cancel.
    let sum = -(cubic.z + select(-1.0, 1.0, cubic.z >= 0.0) * sqrt(max(discriminant, 0.0)));
    let above = vec2f(sum, cubic.y);
    let below = vec2f(3.0 * cubic.w, sum);
    let exists = (discriminant > 0.0) & (abs(above.x) < abs(below.x));
    let first = select(1.0, above.x / below.x, exists);
    let second = select(1.0, above.y / below.y, (discriminant > 0.0) & (abs(above.y) < abs(below.y)));
    return saturate(vec2f(min(first, second), max(first, second)));
}

// The root of a cubic that changes sign once in a range: Newton's method, kept within a shrinking bracket.
fn sweptRoot(cubic: vec4f, range: vec2f) -> f32 {
    let startsPositive = sweptValue(cubic, range.x) > 0.0;
    var bracket = range;
    var root = 0.5 * (range.x + range.y);
    for (var i = 0; i < 24; i++) {
        let value = sweptValue(cubic, root);
        let slope = sweptSlope(cubic, root);
        if (abs(value) <= 0x1p-24 * abs(slope)) {
            break;
        }
        bracket = select(vec2f(bracket.x, root), vec2f(root, bracket.y), (value > 0.0) == startsPositive);
        let next = select(-1.0, root - value / slope, abs(value) < abs(slope));
        root = select(0.5 * (bracket.x + bracket.y), next, (next > bracket.x) & (next < bracket.y));
    }
    return root;
}

// The first contact of a segment with a triangle whose corners, in grid space, each travel in a straight line
// meanwhile. Of the result, `height` and `descent` are left at zero.
fn sweptContact(ray: TriangleRay, gridToWorld: mat3x3f, gridCorners: mat3x3f, gridTravel: mat3x3f) -> TriangleContact {
    // The triangle as the moving point sees it, in world units.
    let corners = gridToWorld * (gridCorners - mat3x3f(ray.start, ray.start, ray.start));
    let travel = gridToWorld * (gridTravel - mat3x3f(ray.path, ray.path, ray.path));
    let edges = gridToWorld * mat2x3f(gridCorners[1] - gridCorners[0], gridCorners[2] - gridCorners[0]);
    let growth = gridToWorld * mat2x3f(gridTravel[1] - gridTravel[0], gridTravel[2] - gridTravel[0]);
    let width = ray.error + TRIANGLE_ROUNDING * dot(abs(corners[0]) + abs(edges[0]) + abs(edges[1]), vec3f(1.0));

    // Its normal is quadratic in time, so the point's height times its area is cubic. The scale keeps that in range.
    let unscaled = mat3x3f(cross(edges[0], edges[1]), cross(edges[0], growth[1]) + cross(growth[0], edges[1]), cross(growth[0], growth[1]));
    let normals = unscaled * (1.0 / max(dot(abs(unscaled[0]) + abs(unscaled[1]) + abs(unscaled[2]), vec3f(1.0)), 1e-30));
    let cubic = -vec4f(corners[0] * normals, 0.0) - vec4f(0.0, travel[0] * normals);

    // It can cross the plane once between each two turns. The last range has no length, and tests the skin at the end.
    var knots = vec4f(0.0, sweptTurns(cubic), 1.0);
    for (var i = 0; i < 4; i++) {
        let above = sweptValue(cubic, knots.x) > 0.0;
        let crosses = above != (sweptValue(cubic, knots.y) > 0.0);
        var time = 1.0;
        if (crosses) {
            time = sweptRoot(cubic, knots.xy);
        }
        let normal = select(-1.0, 1.0, above) * (normals * vec3f(1.0, time, time * time));
        let area = length(normal);
        let height = select(abs(sweptValue(cubic, 1.0)), 0.0, crosses);
        if ((area > 0.0) & (crosses | ((i == 3) & (height < ray.skin * area)))) {
            let descent = select(1.0, -1.0, above) * sweptSlope(cubic, time) / area;
            let nearest = sweptNearest(corners + travel * time);

            // Rounding blurs the time of a crossing, the more so the flatter it is, and with it the place.
            let blur = width / max(descent, width) * length(travel * nearest.weights);
            if (nearest.distance < select(ray.skin, width + blur, crosses)) {
                let tooLow = TRIANGLE_HOVER * ray.skin - height / area;
                return TriangleContact(true, select(0.0, time - tooLow / descent, descent * time > tooLow), normal / area, 0.0, 0.0);
            }
        }
        knots = knots.yzww;
    }
    return TriangleContact(false, 1.0, vec3f(0.0), 0.0, 0.0);
}
