#constants "../../scripts/grid/grid-layout.ts"
#include "nearby.wgsl"
#include "surface.wgsl"

// What a cell holds, for diffusion: its surfaces' mean albedo, their emission times their area, their mean normal, and
// their area in cell faces.
var<storage, read_write> latticeCells: array<vec4u>;

// Sixteen rays cross the cell along each axis. They see only what lies in it, so no triangle needs clipping, and a
// patch is hit in proportion to its area times the summed sizes of its normal's coordinates.
fn kernelMain(index: u32) {
    let node = latticeNode(index);
    var albedo = vec3f(0.0);
    var emission = vec3f(0.0);
    var normal = vec3f(0.0);
    var area = 0.0;
    var drawnArea = 1e-9;
    let rays = select(0u, 96u, nearbySurface(node));
    for (var ray = 0u; ray < rays; ray++) {
        // Each line is traced both ways, since a face is black from behind.
        let side = select(1.0, -1.0, (ray & 16u) != 0u);
        let across = vec3f(-0.5 * side, (vec2f(vec2u(ray, ray >> 2u) & vec2u(3u)) - 1.5) / 4.0) + 1e-3;
        let axis = ray >> 5u;
        let start = node + select(select(across.yzx, across.zxy, axis == 1u), across, axis == 0u);
        let path = side * vec3f(vec3u(axis) == vec3u(0u, 1u, 2u));
        let hit = surfaceTrace(start, path, BODY_SKIP_NONE);
        if (hit.body != BODY_NONE) {
            let surface = surfaceAt(hit, start + hit.fraction * path);
            let facing = normalize(latticeOffset(hit.normal));
            let share = 1.0 / (16.0 * dot(abs(facing), vec3f(1.0)));
            albedo += share * surface.albedo;
            emission += share * surface.emission;
            drawnArea += select(0.0, share, surfaceIsDrawn(hit));
            area += 0.5 * share;

            // With their signs left as they are, the two faces of a thin wall would cancel.
            normal += select(share, -share, dot(normal, facing) < 0.0) * facing;
        }
    }
    let packedNormal = volumePackNormal(select(normal, vec3f(0.0, 1.0, 0.0), area == 0.0), 8u);
    latticeCells[index] = vec4u(volumePackColor(albedo / drawnArea, 0.5), volumePackColor(emission, 0.5), packedNormal, bitcast<u32>(area));
}
