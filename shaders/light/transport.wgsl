#constants "../../scripts/light/light-layout.ts"
#include "scatter.wgsl"
#include "store.wgsl"
#include "walls.wgsl"

// The summed shares of the links within 45 degrees of one, on average.
const TRANSPORT_NEIGHBOURHOOD: f32 = 0.145850;

var<private> transportHasSkybox: bool = false;

var<private> transportIncoming: array<vec3f, LATTICE_LINKS>;

// The links that see the sky, and the share of its light that they still carry.
var<private> transportSkyLinks: u32;
var<private> transportSkyShare: f32;

// A skybox's own contrast is no beam, so two links that both see it keep that much of their difference.
fn transportExchange(link: u32, other: u32) -> vec3f {
    var difference = transportIncoming[other] - transportIncoming[link];
    if (transportHasSkybox) {
        let both = latticeHas(transportSkyLinks, link) & latticeHas(transportSkyLinks, other);
        difference -= select(0.0, transportSkyShare, both) * (skyRadiance[other].rgb - skyRadiance[link].rgb);
    }
    return latticeShare(other) * difference;
}

// A link's light and the sky's, if it sees the sky.
fn transportSkyLight(link: u32) -> vec2f {
    return f32(latticeHas(transportSkyLinks, link)) * (vec3f(1.0) * mat2x3f(stateLight[link], skyRadiance[link].rgb));
}

// The links within 45 degrees differ in one coordinate, by one.
fn transportAlongAxis(link: u32, stride: u32) -> vec3f {
    let place = link / stride % 3u;
    return transportExchange(link, link + select(stride, 0u, place == 2u)) + transportExchange(link, link - select(stride, 0u, place == 0u));
}

// Mixing each link with its neighbours removes the beams that 26 directions would otherwise show.
fn transportSpread(link: u32, rate: f32) {
    if (link != LATTICE_REST) {
        let exchange = transportAlongAxis(link, 1u) + transportAlongAxis(link, 3u) + transportAlongAxis(link, 9u);
        stateLight[link] += rate * latticeLength(link) * exchange;
    }
}

fn kernelMain(index: u32) {
    let node = wallStream(index);
    let rate = scatterSpreading(node) / TRANSPORT_NEIGHBOURHOOD;
    transportIncoming = stateLight;
    if (transportHasSkybox) {
        transportSkyLinks = node.seesSky;
        var sums = vec2f(0.0, 1e-20);
#unroll link 27 sums += transportSkyLight(link);
        transportSkyShare = min(sums.x / sums.y, 1.0);
    }
#unroll link 27 transportSpread(link, rate);
    if (latticeHasFog) {
        scatterThroughFog(node, 1.0);
    }
    storeState(index);
}
