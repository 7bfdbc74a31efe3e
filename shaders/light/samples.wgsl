#constants "../../scripts/grid/grid-layout.ts"
#include "hits.wgsl"
#include "surface.wgsl"

// Four points of the surfaces round a node: the offset in ten bits an axis; the normal and the light mask; and the
// albedo and the emission, both times the point's weight. Each is a real hit, so none lies beyond a wall.
var<storage, read_write> latticeSamples: array<array<vec4u, 4>>;

// Which wall each of the four samples belongs to, from the walls' shares.
fn sampleWalls(shares: vec3f) -> vec4i {
    let largest = select(select(2, 1, shares.y >= shares.z), 0, shares.x >= max(shares.y, shares.z));
    let present = vec3i(shares > vec3f(0.0));
    let second = select(largest, 1, present.y == 1);
    return vec4i(0, second, select(second, 2, present.z == 1), select(0, largest, present.z == 1));
}

fn sampleTake(node: vec3f, wall: u32, aim: u32, turn: i32, weight: f32) -> vec4u {
    // A rotated grid, whose four points share no row or column.
    let spread = mat4x2f(0.375, 0.125, -0.125, 0.375, 0.125, -0.375, -0.375, -0.125)[turn];
    let mean = vec3f(vec3u(aim, aim >> 7u, aim >> 14u) & vec3u(127u)) / 63.0 - 1.0;
    let normal = normalize(volumeWall(wall).xyz);

    // The aim may pass the edge of a surface. A link that is known to hit it then stands in.
    var path = 1.3 * (mean + traceBasis(normal) * vec3f(spread, -0.01));
    for (var attempt = 0; attempt < 2; attempt++) {
        let hit = surfaceTrace(node, path, BODY_SKIP_NONE);
        if (hit.body != BODY_NONE) {
            let offset = hit.fraction * path;
            let surface = surfaceAt(hit, node + offset);
            let steps = vec3u(255.0 * offset + 512.5);
            return vec4u(
                steps.x | (steps.y << 10u) | (steps.z << 20u),
                volumePackNormal(latticeOffset(hit.normal), 8u) | (surface.mask << 16u),
                volumePackColor(weight * surface.albedo, 0.5),
                volumePackColor(weight * surface.emission, 0.5)
            );
        }
        path = -1.01 * latticeVelocity(aim >> 27u);
    }
    return vec4u(0u);
}

fn kernelMain(index: u32) {
    let node = latticeNode(index);
    let hits = latticeHits[index][0];
    let aims = latticeHits[index][1].yzw;
    let shares = vec3f((aims >> vec3u(21u)) & vec3u(63u));
    let walls = sampleWalls(shares);
    var samples: array<vec4u, 4>;
    for (var i = 0; i < select(4, 0, hits.x == 0u); i++) {
        let wall = walls[i];
        let count = dot(vec4f(walls == vec4i(wall)), vec4f(1.0));
        samples[i] = sampleTake(node, hits[wall + 1], aims[wall], i, shares[wall] / (count * dot(shares, vec3f(1.0))));
    }
#unroll i 4 latticeSamples[index][i] = samples[i];
}
