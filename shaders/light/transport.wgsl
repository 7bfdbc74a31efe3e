#constants "../../scripts/light/light-layout.ts"
#include "scatter.wgsl"
#include "store.wgsl"
#include "walls.wgsl"

// The summed shares of the links within 45 degrees of one, on average.
const TRANSPORT_NEIGHBOURHOOD: f32 = 0.145850;

var<private> transportHasSkybox: bool = false;

// Each link's light before the mixing, times its share of the sphere.
var<private> transportShared: array<vec3f, LATTICE_LINKS>;

// The links that see the sky, and the share of its light that they still carry.
var<private> transportSkyLinks: u32;
var<private> transportSkyShare: f32;

// What a link is offered by another, and that one's share. A skybox's own contrast is no beam, so two links that both
// see it keep that much of their difference.
fn transportOffer(link: u32, other: u32) -> vec4f {
    if (other == link || other == LATTICE_REST) {
        return vec4f(0.0);
    }
    var light = transportShared[other];
    if (transportHasSkybox) {
        let both = latticeHas(transportSkyLinks, link) & latticeHas(transportSkyLinks, other);
        light -= select(0.0, transportSkyShare * latticeShare(other), both) * (skyRadiance[other].rgb - skyRadiance[link].rgb);
    }
    return vec4f(light, latticeShare(other));
}

// The links within 45 degrees differ in one coordinate, by one.
fn transportAlongAxis(link: u32, stride: u32) -> vec4f {
    let place = link / stride % 3u;
    return transportOffer(link, link + select(stride, 0u, place == 2u)) + transportOffer(link, link - select(stride, 0u, place == 0u));
}

// Mixing each link with its neighbours removes the beams that 26 directions would otherwise show.
fn transportSpread(link: u32, rate: f32) {
    if (link != LATTICE_REST) {
        let offered = transportAlongAxis(link, 1u) + transportAlongAxis(link, 3u) + transportAlongAxis(link, 9u);
        stateLight[link] += rate * latticeLength(link) * (offered.rgb - offered.a * stateLight[link]);
    }
}

// A link's light and the sky's, if it sees the sky.
fn transportSkyLight(link: u32) -> vec2f {
    return f32(latticeHas(transportSkyLinks, link)) * (vec3f(1.0) * mat2x3f(stateLight[link], skyRadiance[link].rgb));
}

fn kernelMain(index: u32) {
    let node = wallStream(index);
    let rate = scatterSpreading(node) / TRANSPORT_NEIGHBOURHOOD;
    if (transportHasSkybox) {
        transportSkyLinks = node.seesSky;
        var sums = vec2f(0.0, 1e-20);
#unroll link 27 sums += transportSkyLight(link);
        transportSkyShare = min(sums.x / sums.y, 1.0);
    }
#unroll link 27 transportShared[link] = latticeShare(link) * stateLight[link];
#unroll link 27 transportSpread(link, rate);
    if (latticeHasFog) {
        scatterThroughFog(node, 1.0);
    }
    storeState(index);
}
