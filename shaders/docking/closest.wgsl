#constants "../../scripts/docking/docking-layout.ts"
#include "../gpu/texel.wgsl"
#include "../grid/box.wgsl"

// Adds the gap by closest point to the readings. See scripts/docking/docking-layout.ts for the tables.

var<storage, read_write> seatReadings: array<vec4u>;
var closestSamples: texture_2d<u32>;
var closestLists: texture_2d<u32>;
var closestNodes: texture_2d<u32>;
var closestTriangles: texture_2d<u32>;

// From a sample to the triangles, which are measured from the middle of the tree.
var<uniform> closestTurn: mat3x3f;
var<uniform> closestOffset: vec3f;

// The millimetres in a step of a node's box.
var<uniform> closestStep: vec3f;
var<uniform> closestNodeCount: u32;
var<uniform> closestReach: f32;

// Improves on a squared distance and a kind.
fn closestOnTriangle(point: vec3f, triangle: u32, known: vec2f) -> vec2f {
    let first = bitcast<vec4f>(textureLoad(closestTriangles, gpuTexel(3u * triangle), 0));
    let a = first.xyz - point;
    let b = bitcast<vec3f>(textureLoad(closestTriangles, gpuTexel(3u * triangle + 1u), 0).xyz) - point;
    let c = bitcast<vec3f>(textureLoad(closestTriangles, gpuTexel(3u * triangle + 2u), 0).xyz) - point;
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
    let squared = select(boxLeast(vec3f(dot(p, p), dot(q, q), dot(r, r))), height * (height / (dot(normal, normal) + 1e-30)), over);
    return select(known, vec2f(squared, first.w), squared < known.x);
}

fn closestInTree(point: vec3f, known: vec2f) -> vec2f {
    let fromRoot = point + 0.5 * TREE_STEPS * closestStep;
    var nearest = known;
    var node = 0u;
    while (node < closestNodeCount) {
        // Finding a leaf has a loop of its own, so that threads reach their triangles together.
        var leaf = 0u;
        while ((leaf == 0u) & (node < closestNodeCount)) {
            let words = textureLoad(closestNodes, gpuTexel(node), 0);
            let below = vec3f(vec3i(words.xyz & vec3u(TREE_STEPS))) * closestStep - fromRoot;
            let above = fromRoot - vec3f(vec3i(words.xyz >> vec3u(16u))) * closestStep;
            let apart = select(select(vec3f(0.0), above, above > vec3f(0.0)), below, below > vec3f(0.0));
            let near = dot(apart, apart) < nearest.x;
            let isLeaf = words.w >= TREE_LEAF;

            // Links only lead forwards, whatever the table holds.
            node = select(words.w, node + 1u, near | isLeaf | (words.w <= node));
            leaf = select(0u, words.w - TREE_LEAF, near & isLeaf);
        }
        let firstTriangle = leaf >> TREE_COUNT_BITS;
        for (var i = leaf - (firstTriangle << TREE_COUNT_BITS); i > 0u; i--) {
            nearest = closestOnTriangle(point, firstTriangle + i - 1u, nearest);
        }
    }
    return nearest;
}

fn kernelMain(index: u32) {
    let words = textureLoad(closestSamples, gpuTexel(index), 0);
    let point = closestTurn * bitcast<vec3f>(words.xyz) + closestOffset;
    let reading = bitcast<vec4f>(seatReadings[index]);

    // The crossing of the line bounds the search, and a sample outside is overhang beyond the reach.
    let inside = reading.x <= 0.0;
    let bound = select(min(reading.x, closestReach), -reading.x, inside);
    var nearest = vec2f(bound * bound, FACE_WALL);
    let list = textureLoad(closestLists, gpuTexel(words.w), 0).x;
    let first = list >> LIST_COUNT_BITS;
    for (var i = list - (first << LIST_COUNT_BITS); i > 0u; i--) {
        nearest = closestOnTriangle(point, textureLoad(closestLists, gpuTexel(first + i - 1u), 0).x, nearest);
    }
    if (list == 0u) {
        nearest = closestInTree(point, nearest);
    }
    let beyond = !inside & (nearest.x >= closestReach * closestReach);
    let gap = select(select(1.0, -1.0, inside) * sqrt(nearest.x), GAP_NONE, beyond);
    seatReadings[index] = bitcast<vec4u>(vec4f(reading.x, gap, max(reading.z, f32(nearest.y == FACE_CAP)), reading.w));
}
