#constants "../../scripts/light/light-layout.ts"
#include "hits.wgsl"

// See border.wgsl.
var<storage, read> latticeBorder: array<vec4u>;

// The blocked links; the open ones that come from outside the box; and those that see the sky. Then the size of the
// room in eighths of a cell, above 20 bits of one over the weight of the blocked links.
var<storage, read_write> latticeShape: array<vec4u>;

// How far light comes along a link without meeting a surface, and 1 if it comes from the sky.
fn shapeRun(start: vec3f, link: u32) -> vec2f {
    var run = 0.0;
    var last = 0u;
    for (var node = start; latticeHolds(node); node -= latticeVelocity(link)) {
        last = latticeIndex(node);
        if (latticeHas(hitsAt(last).x, link)) {
            return vec2f(run + 0.5 * latticeLength(link), 0.0);
        }
        run += latticeLength(link);
    }
    let beyond = 0.5 * max(latticeDimensions.x, max(latticeDimensions.y, latticeDimensions.z));
    return vec2f(run - latticeLength(link) + beyond, f32(latticeHas(latticeBorder[last].x, link)));
}

fn kernelMain(index: u32) {
    let node = latticeNode(index);
    let outside = latticeOutside(node);
    var blocked = hitsAt(index).x;
    var sky = 0u;
    var roomSize = 0.0;
    var blockedWeight = 0.0;
    for (var link = 0u; link < LATTICE_LINKS && !latticeDiffuses; link++) {
        if (link != LATTICE_REST) {
            // The two ends of a link must agree, or light is made or lost there.
            let inside = !latticeHas(outside, link);
            let source = latticeIndex(select(node, node - latticeVelocity(link), inside));
            blocked |= u32(inside & latticeHas(hitsAt(source).x, 26u - link)) << link;
            blockedWeight += select(0.0, latticeWeight(link), latticeHas(blocked, link));
            let run = shapeRun(node, link);
            roomSize += 2.0 * latticeShare(link) * run.x;
            sky |= u32(run.y) << link;
        }
    }
    let sizes = vec2u(min(vec2f(8.0 * roomSize, 0x1p14 / (blockedWeight + 1e-9)) + 0.5, vec2f(4095.0, 1048575.0)));
    latticeShape[index] = vec4u(blocked, outside & ~blocked, sky & ~blocked, (sizes.x << 20u) | sizes.y);
}
