#constants "../../scripts/docking/docking-layout.ts"
#constants "../../scripts/grid/grid-layout.ts"
#include "line.wgsl"

// A tree of boxes over the grid's triangles: see scripts/docking/docking-layout.ts. Its columns are the millimetres in
// a cell of the grid, the millimetres in a step of a box, and the root's low corner in grid space.
var closestNodes: texture_2d<u32>;
var closestTriangles: texture_2d<u32>;
var<uniform> closestFrame: mat3x3f;
var<uniform> closestNodeCount: u32;
var<uniform> closestReach: f32;

// The squared distance from a point in grid space to a triangle, in millimetres, and the triangle's kind.
fn closestOnTriangle(point: vec3f, triangle: u32) -> vec2f {
    let first = bitcast<vec4f>(textureLoad(closestTriangles, gpuTexel(triangle), 0));
    let a = (first.xyz - point) * closestFrame[0];
    let b = (bitcast<vec3f>(textureLoad(closestTriangles, gpuTexel(triangle + 1u), 0).xyz) - point) * closestFrame[0];
    let c = (bitcast<vec3f>(textureLoad(closestTriangles, gpuTexel(triangle + 2u), 0).xyz) - point) * closestFrame[0];
    let ab = b - a;
    let bc = c - b;
    let ca = a - c;
    let shares = saturate(-vec3f(dot(a, ab), dot(b, bc), dot(c, ca)) / (vec3f(dot(ab, ab), dot(bc, bc), dot(ca, ca)) + 1e-30));
    let p = a + shares.x * ab;
    let q = b + shares.y * bc;
    let r = c + shares.z * ca;
    let normal = cross(ab, bc);
    let over = all(normal * mat3x3f(cross(a, ab), cross(b, bc), cross(c, ca)) > vec3f(0.0));
    let height = dot(normal, a);
    return vec2f(select(boxLeast(vec3f(dot(p, p), dot(q, q), dot(r, r))), height * height / dot(normal, normal), over), first.w);
}

// Improves on a squared distance and a kind.
fn closestInTree(point: vec3f, known: vec2f) -> vec2f {
    let fromRoot = (point - closestFrame[2]) * closestFrame[0];
    var nearest = known;
    var node = 0u;
    while (node < closestNodeCount) {
        // Finding a leaf has a loop of its own, so that threads reach their triangles together.
        var leaf = 0u;
        loop {
            let words = textureLoad(closestNodes, gpuTexel(node), 0);
            let below = vec3f(vec3i(words.xyz & vec3u(TREE_STEPS))) * closestFrame[1] - fromRoot;
            let above = fromRoot - vec3f(vec3i(words.xyz >> vec3u(16u))) * closestFrame[1];
            let apart = select(select(vec3f(0.0), above, above > vec3f(0.0)), below, below > vec3f(0.0));
            let near = dot(apart, apart) < nearest.x;
            let isLeaf = words.w >= TREE_LEAF;

            // Links only lead forwards, whatever the table holds.
            node = select(words.w, node + 1u, near | isLeaf | (words.w <= node));
            leaf = select(0u, words.w - TREE_LEAF, near & isLeaf);
            if ((leaf != 0u) | (node >= closestNodeCount)) {
                break;
            }
        }
        let firstTriangle = leaf >> TREE_COUNT_BITS;
        for (var i = leaf - (firstTriangle << TREE_COUNT_BITS); i > 0u; i--) {
            let found = closestOnTriangle(point, GRID_TRIANGLE_TEXELS * (firstTriangle + i - 1u));
            nearest = select(nearest, found, found.x < nearest.x);
        }
    }
    return nearest;
}

fn kernelMain(index: u32) {
    let line = seatWalk(index);
    let reading = seatReading(line);

    // A crossing of the line bounds the search, and a sample outside is overhang beyond the reach.
    let inside = reading.x <= 0.0;
    let bound = boxLeast(vec3f(-line.behind.distance, line.ahead.distance, select(closestReach, GAP_NONE, inside)));
    let known = vec2f(bound * bound, select(line.ahead.kind, line.behind.kind, bound == -line.behind.distance));
    let nearest = closestInTree(line.point, known);
    let beyond = !inside & (nearest.x >= closestReach * closestReach);
    let gap = select(select(1.0, -1.0, inside) * sqrt(nearest.x), GAP_NONE, beyond);
    seatReadings[index] = bitcast<vec4u>(vec4f(reading.x, gap, select(reading.z, 1.0, nearest.y == FACE_CAP), reading.w));
}
