#constants "../../scripts/light/light-layout.ts"
#include "medium.wgsl"
#include "stream.wgsl"

// How much a step mixes each link with its neighbours: enough to blur a beam as it crosses the room.
fn scatterSpreading(node: StreamNode) -> f32 {
    return min(0.45, 3.0 / node.roomSize);
}

// A cell of fog, by the trapezoid rule along each link.
struct ScatterFog {
    extinction: vec3f,
    scattering: vec3f,
    source: vec3f
}

fn scatterPassing(fog: ScatterFog, link: u32) -> vec3f {
    return 1.0 / (1.0 + 0.5 * latticeLength(link) * fog.extinction);
}

fn scatterHalfPath(fog: ScatterFog, link: u32) -> vec3f {
    return 0.5 * latticeShare(link) * latticeLength(link) * scatterPassing(fog, link);
}

fn scatterLink(fog: ScatterFog, link: u32, source: vec3f, reach: f32) {
    if (link != LATTICE_REST) {
        let central = scatterPassing(fog, link) * (stateLight[link] + 0.5 * latticeLength(link) * source);
        stateLight[link] += 2.0 * reach * (central - stateLight[link]);
    }
}

// `reach` is 1 to cross the cell, and 0.5 for the light at its centre.
fn scatterThroughFog(node: StreamNode, reach: f32) {
    let medium = mediumAt(node.index);

    // Spreading has scattered a little already. Past an extinction of 1.15, light would turn negative.
    let scattering = max(medium.scattering - 0.249 * scatterSpreading(node), vec3f(0.0));
    let thinning = 1.15 / max(scattering + medium.absorption, vec3f(1.15));
    let fog = ScatterFog(thinning * (scattering + medium.absorption), thinning * scattering, 0.25 * medium.scattering * medium.directFluence);

    var passed = vec3f(0.0);
#unroll link 27 passed += latticeShare(link) * scatterPassing(fog, link) * stateLight[link];

    // Links 4, 1 and 0 stand for the 6 axes, 12 edges and 8 corners.
    let path = 6.0 * scatterHalfPath(fog, 4u) + 12.0 * scatterHalfPath(fog, 1u) + 8.0 * scatterHalfPath(fog, 0u);
    let mean = (passed + fog.source * path) / (1.0 - fog.scattering * path);
    let source = fog.scattering * mean + fog.source;
#unroll link 27 scatterLink(fog, link, source, reach);
}
