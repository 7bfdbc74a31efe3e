#constants "../../scripts/light/light-layout.ts"
#include "scatter.wgsl"
#include "store.wgsl"
#include "walls.wgsl"

// The summed shares of the links within 45 degrees of one, on average.
const TRANSPORT_NEIGHBOURHOOD: f32 = 0.145850;

var<private> transportIncoming: array<vec3f, LATTICE_LINKS>;

fn transportExchange(link: u32, other: u32) -> vec3f {
    return latticeShare(other) * (transportIncoming[other] - transportIncoming[link]);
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
#unroll link 27 transportSpread(link, rate);
    if (latticeHasFog) {
        scatterThroughFog(node, 1.0);
    }
    storeState(index);
}
