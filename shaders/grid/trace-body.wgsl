#constants "../../scripts/grid/grid-layout.ts"
#include "query.wgsl"
#include "references.wgsl"
#include "swept-triangle.wgsl"

var sceneBodies: texture_2d<u32>;
var gridTriangles: texture_2d<u32>;

struct TraceHit {
    // BODY_NONE for a miss.
    body: u32,
    triangle: u32,
    fraction: f32,

    // Unit length, facing the start.
    normal: vec3f,

    // For a query with a skin: the height at which a point rests above this surface, and how far below that it is at
    // `fraction`.
    hover: f32,
    depth: f32
}

// A body in one pose, as a query finds it.
struct BodyView {
    // Those of the world-to-grid matrix, as columns.
    rows: mat3x3f,

    // From the anchor to the query's start, and to the body's furthest corner.
    fromAnchor: vec3f,
    radius: f32,
    offsets: vec4u
}

// How a body's triangles change during a query.
struct BodyDeformation {
    // From a triangle's texels to those of its corners at the start of the frame. Zero if it keeps its shape.
    earlier: u32,

    // When the query starts and ends, as shares of the frame.
    times: vec2f,
    gridToWorld: mat3x3f
}

fn bodyTexel(body: u32, part: u32) -> vec4u {
    return textureLoad(sceneBodies, gpuTexel(BODY_TEXELS * body + part), 0);
}

// Three texels as the columns of a matrix.
fn bodyTexels(body: u32, first: u32) -> mat3x4f {
    return mat3x4f(bitcast<vec4f>(bodyTexel(body, first)), bitcast<vec4f>(bodyTexel(body, first + 1u)), bitcast<vec4f>(bodyTexel(body, first + 2u)));
}

fn bodyView(query: TraceQuery, body: u32, poseTexel: u32) -> BodyView {
    let pose = bodyTexels(body, poseTexel);
    let remainder = bitcast<vec4f>(bodyTexel(body, poseTexel + 3u));
    let offsets = bodyTexel(body, BODY_OFFSETS_TEXEL);

    // The large terms cancel first, so errors grow with the distance from the body and not from the world's origin.
    // A compiler may regroup a sum, but not across a mask that it cannot know is zero.
    let toOrigin = bitcast<vec3u>(query.origin - vec3f(pose[0].w, pose[1].w, pose[2].w)) ^ vec3u(offsets.w);
    let fromAnchor = bitcast<vec3f>(toOrigin) + query.start - remainder.xyz;
    return BodyView(mat3x3f(pose[0].xyz, pose[1].xyz, pose[2].xyz), fromAnchor, remainder.w, offsets);
}

fn gridTriangleTexel(index: u32) -> vec4f {
    return bitcast<vec4f>(textureLoad(gridTriangles, gpuTexel(index), 0));
}

fn gridTriangleCorners(first: u32) -> mat3x3f {
    return mat3x3f(gridTriangleTexel(first).xyz, gridTriangleTexel(first + 1u).xyz, gridTriangleTexel(first + 2u).xyz);
}

// Two axes across a direction and the direction itself, all of unit length and at right angles.
fn traceBasis(along: vec3f) -> mat3x3f {
    let across = normalize(select(vec3f(0.0, -along.z, along.y), vec3f(-along.y, along.x, 0.0), abs(along.x) > abs(along.z)));
    return mat3x3f(across, cross(along, across), along);
}

// The rows of a matrix's inverse, as columns.
fn traceInverseRows(axes: mat3x3f) -> mat3x3f {
    let first = cross(axes[1], axes[2]);
    return mat3x3f(first, cross(axes[2], axes[0]), cross(axes[0], axes[1])) * (1.0 / dot(first, axes[0]));
}

// Improves `hit` with the triangle at a texel. The ray is the part of the query from the fraction `entry` on.
fn traceTriangle(ray: TriangleRay, entry: f32, deformation: BodyDeformation, body: u32, triangle: u32, hit: ptr<function, TraceHit>) {
    let a = gridTriangleTexel(triangle);
    let b = gridTriangleTexel(triangle + 1u);
    let c = gridTriangleTexel(triangle + 2u);
    var contact: TriangleContact;
    if (deformation.earlier == 0u) {
        contact = triangleContact(ray, a.xyz, b.xyz, c.xyz, vec3f(a.w, b.w, c.w));
    } else {
        let earlier = gridTriangleCorners(triangle + deformation.earlier);
        let travel = mat3x3f(a.xyz, b.xyz, c.xyz) - earlier;
        let startTime = mix(deformation.times.x, deformation.times.y, entry);
        contact = sweptContact(ray, deformation.gridToWorld, earlier + travel * startTime, travel * (deformation.times.y - startTime));
    }

    // A hit beyond the present cell is kept, since rounding may put it either side of a face. Ties go by index.
    let fraction = max(entry + (1.0 - entry) * contact.fraction, 0.0);
    let winsTie = (body < (*hit).body) | ((body == (*hit).body) & (triangle < (*hit).triangle));
    if (contact.touches & ((fraction < (*hit).fraction) | ((fraction == (*hit).fraction) & winsTie))) {
        let height = contact.height - contact.descent * (fraction - entry) / (1.0 - entry);
        let hover = TRIANGLE_HOVER * ray.skin;
        *hit = TraceHit(body, triangle, fraction, contact.normal, hover, hover - height);
    }
}

// Improves `hit` with the triangles of one body. `basis` is the traceBasis of the query's path.
fn traceBody(query: TraceQuery, basis: mat3x3f, body: u32, view: BodyView, deformation: BodyDeformation, hit: ptr<function, TraceHit>) {
    let lattice = bodyTexel(body, BODY_LATTICE_TEXEL);
    let offsets = view.offsets;
    let rows = view.rows;
    let worldToGrid = transpose(rows);
    let corner = bitcast<vec3f>(lattice.xyz);
    let packedDimensions = vec3u(lattice.w, lattice.w >> GRID_DIMENSION_BITS, lattice.w >> (2 * GRID_DIMENSION_BITS));
    let dimensions = vec3f(vec3i(packedDimensions & vec3u(GRID_MAX_DIMENSION)));

    let distance = dot(abs(view.fromAnchor), vec3f(1.0));
    let error = TRIANGLE_ROUNDING * distance + query.slop;

    // Twice the widest that triangleContact can make this segment: no corner's size exceeds distance + sqrt(3) radius.
    let widest = error + TRIANGLE_ROUNDING * (distance + 1.75 * view.radius);
    let skin = 2.0 * query.skin * widest;

    // Start again from where the segment enters the grid, so that a long approach costs the walk no precision.
    let path = worldToGrid * query.path;
    let reciprocal = boxReciprocal(path);
    let outerStart = worldToGrid * (view.fromAnchor + 0.25 * skin * query.lean);
    let margin = 4.0 * widest * (abs(worldToGrid[0]) + abs(worldToGrid[1]) + abs(worldToGrid[2]));
    let low = corner - outerStart;
    let inside = boxClip(low - margin, low + dimensions + margin, reciprocal, (*hit).fraction);
    let entry = inside.x;
    let start = outerStart + entry * path;

    let overstep = GRID_OVERSTEP * (dimensions + margin);
    let forwards = select(-overstep, overstep, reciprocal > vec3f(0.0));
    let walk = GridWalk(start - corner, path, reciprocal, dimensions, offsets.y, forwards, margin + 2.0 * overstep);
    let remaining = (1.0 - entry) * query.path;
    let ray = TriangleRay(start, worldToGrid * remaining, traceInverseRows(worldToGrid * basis), length(remaining), rows, error, skin);

    let slabs = gridSlabs(walk);
    var walked = 0.0;
    while (all(vec2f(entry + walked) <= vec2f(inside.y, (*hit).fraction))) {
        // Empty space has a loop of its own, so that threads reach their triangles together.
        var stretch: GridStretch;
        loop {
            stretch = gridStretchAt(walk, walked);
            walked = stretch.exit;
            if (stretch.occupied | any(vec2f(entry + walked) > vec2f(inside.y, (*hit).fraction))) {
                break;
            }
        }

        var candidates = GridCandidates(0u, offsets.z + GRID_GROUP_TEXELS * stretch.firstGroup, stretch.occupied);
        while (candidates.more) {
            let firstTexel = candidates.nextTexel;
            candidates = gridCandidates(walk, slabs, stretch, firstTexel, (*hit).fraction - entry);
            for (var bits = candidates.bits; bits != 0u; bits &= bits - 1u) {
                traceTriangle(ray, entry, deformation, body, offsets.x + GRID_TRIANGLE_TEXELS * gridFirstCandidate(firstTexel, bits), hit);
            }
        }
    }
}
