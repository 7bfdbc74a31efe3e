#constants "../../scripts/light/light-layout.ts"
#include "coarse.wgsl"
#include "hits.wgsl"

// See border.wgsl.
var<storage, read> latticeBorder: array<vec4u>;

// The blocked links; the open ones that come from outside the box; those that see the sky; and latticePackSizes. The
// top four bits of the second and third say which corners of its coarse cell the node is joined to.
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

// Whether open links lead straight to a node that is at most a coarse cell away.
fn shapeJoins(start: vec3f, end: vec3f) -> bool {
    for (var node = start; any(node != end); node += sign(end - node)) {
        if (latticeHas(hitsAt(latticeIndex(node)).x, gpuWhole(dot(sign(node - end) + 1.0, vec3f(1.0, 3.0, 9.0))))) {
            return false;
        }
    }
    return true;
}

fn kernelMain(index: u32) {
    let node = latticeNode(index);
    let outside = latticeOutside(node);
    var blocked = hitsAt(index).x;
    var sky = 0u;
    var roomSize = 0.0;
    var blockedWeight = 1e-9;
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
    var joined = 0u;
    for (var corner = 0u; corner < 8u && all(latticeDimensions > vec3f(COARSE_STRIDE)); corner++) {
        joined |= u32(shapeJoins(node, coarsePlace(floor(coarseCell(node)) + coarseCorner(corner)))) << corner;
    }
    let corners = vec2u(joined, joined >> 4u) << vec2u(28u);
    latticeShape[index] = vec4u(blocked, (vec2u(outside, sky) & vec2u(~blocked)) | corners, latticePackSizes(roomSize, blockedWeight));
}
