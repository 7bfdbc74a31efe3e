#constants "../../scripts/light/light-layout.ts"
#include "hits.wgsl"
#include "lattice.wgsl"

// The blocked links; the open ones that come from outside the box; the size of the room; and one over the weight of
// the blocked links.
var<storage, read_write> latticeShape: array<vec4u>;

// How far light comes along a link without meeting a surface.
fn shapeRun(start: vec3f, link: u32) -> f32 {
    var run = 0.0;
    for (var node = start; latticeHolds(node); node -= latticeVelocity(link)) {
        if (latticeHas(latticeHits[latticeIndex(node)][0].x, link)) {
            return run + 0.5 * latticeLength(link);
        }
        run += latticeLength(link);
    }
    return run - latticeLength(link) + 0.5 * max(latticeDimensions.x, max(latticeDimensions.y, latticeDimensions.z));
}

fn kernelMain(index: u32) {
    let node = latticeNode(index);
    var blocked = 0u;
    var outside = 0u;
    var roomSize = 0.0;
    var blockedWeight = 1e-9;
    if (!latticeDiffuses) {
        blocked = latticeHits[index][0].x;
    }
    for (var link = 0u; link < LATTICE_LINKS; link++) {
        let source = node - latticeVelocity(link);
        let inside = latticeHolds(source);
        outside |= u32(!inside) << link;
        if (!latticeDiffuses && link != LATTICE_REST) {
            // The two ends of a link must agree, or light is made or lost there.
            blocked |= u32(inside & latticeHas(latticeHits[latticeIndex(select(node, source, inside))][0].x, 26u - link)) << link;
            blockedWeight += select(0.0, latticeWeight(link), latticeHas(blocked, link));
            roomSize += 2.0 * latticeShare(link) * shapeRun(node, link);
        }
    }
    latticeShape[index] = vec4u(blocked, outside & ~blocked, bitcast<vec2u>(vec2f(roomSize, 1.0 / blockedWeight)));
}
