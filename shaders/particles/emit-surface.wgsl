#include "../gpu/texel.wgsl"
#include "births.wgsl"

// Three corners for each triangle, in its mesh's space. The first is followed by the share of all the area that comes
// before the triangle, out of 2^32, and the second by the number of its mesh.
var surfaceTriangles: texture_2d<u32>;
var<uniform> surfaceTriangleCount: u32;

// Eight columns for each mesh: its transform as the frame began, then as it ends. Both lead to the anchor's space.
var surfacePoses: texture_2d<u32>;
var<uniform> surfaceAnchor: vec3f;

// How far through the frame the first birth is, and the change from each birth to the next.
var<uniform> surfaceShare: vec2f;

// Turns a point's displacement in the frame into the velocity that a particle inherits.
var<uniform> surfaceInheritance: f32;

fn surfaceChoose(share: u32) -> u32 {
    var low = 0u;
    var high = surfaceTriangleCount;
    while (high - low > 1u) {
        let middle = (low + high) >> 1u;
        let reached = textureLoad(surfaceTriangles, gpuTexel(3u * middle), 0).w <= share;
        low = select(low, middle, reached);
        high = select(middle, high, reached);
    }
    return low;
}

fn surfaceColumn(index: u32) -> vec3f {
    return bitcast<vec3f>(textureLoad(surfacePoses, gpuTexel(index), 0).xyz);
}

fn surfacePose(first: u32) -> mat4x3f {
    return mat4x3f(surfaceColumn(first), surfaceColumn(first + 1u), surfaceColumn(first + 2u), surfaceColumn(first + 3u));
}

fn kernelMain(index: u32) {
    let rank = emitRank(index);
    let random = launchRandom(emitFirstSerial + rank, 2u);
    let first = 3u * surfaceChoose(u32(random.z * 16777216.0) << 8u);
    let second = textureLoad(surfaceTriangles, gpuTexel(first + 1u), 0);
    let corner = bitcast<vec3f>(textureLoad(surfaceTriangles, gpuTexel(first), 0).xyz);
    let edges = mat2x3f(bitcast<vec3f>(second.xyz) - corner, bitcast<vec3f>(textureLoad(surfaceTriangles, gpuTexel(first + 2u), 0).xyz) - corner);

    // The far half of the parallelogram folds back on to the triangle.
    let point = vec4f(corner + edges * select(random.xy, 1.0 - random.xy, random.x + random.y > 1.0), 1.0);
    let before = surfacePose(8u * second.w);
    let change = surfacePose(8u * second.w + 4u) - before;
    let pose = before + change * (surfaceShare.x + surfaceShare.y * f32(rank));

    // A mirror turns the winding round, but not the outside.
    let axes = mat3x3f(pose[0], pose[1], pose[2]);
    let normal = cross(normalize(axes * edges[0]), normalize(axes * edges[1])) * select(1.0, -1.0, determinant(axes) < 0.0);
    let outward = select(vec3f(0.0, 1.0, 0.0), normal, dot(normal, normal) > 1e-20);
    emitFrom(index, surfaceAnchor + pose * point, launchFrameOn(outward), surfaceInheritance * (change * point));
}
