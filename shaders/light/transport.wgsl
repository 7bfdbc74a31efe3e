#constants "../../scripts/light/light-layout.ts"
#include "medium.wgsl"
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

// A cell of fog, by the trapezoid rule along each link.
struct TransportFog {
    extinction: vec3f,
    scattering: vec3f,
    source: vec3f
}

fn transportPassing(fog: TransportFog, link: u32) -> vec3f {
    return 1.0 / (1.0 + 0.5 * latticeLength(link) * fog.extinction);
}

fn transportHalfPath(fog: TransportFog, link: u32) -> vec3f {
    return 0.5 * latticeShare(link) * latticeLength(link) * transportPassing(fog, link);
}

fn transportScatter(fog: TransportFog, link: u32, source: vec3f) {
    if (link != LATTICE_REST) {
        stateLight[link] = 2.0 * transportPassing(fog, link) * (stateLight[link] + 0.5 * latticeLength(link) * source) - stateLight[link];
    }
}

fn transportThroughFog(medium: Medium, spreading: f32) {
    // Spreading has scattered a little already. Past an extinction of 1.15, light would turn negative.
    let scattering = max(medium.scattering - 0.249 * spreading, vec3f(0.0));
    let thinning = 1.15 / max(scattering + medium.absorption, vec3f(1.15));
    let fog = TransportFog(thinning * (scattering + medium.absorption), thinning * scattering, 0.25 * medium.scattering * medium.directFluence);

    var passed = vec3f(0.0);
#unroll link 27 passed += latticeShare(link) * transportPassing(fog, link) * stateLight[link];

    // Links 4, 1 and 0 stand for the 6 axes, 12 edges and 8 corners.
    let path = 6.0 * transportHalfPath(fog, 4u) + 12.0 * transportHalfPath(fog, 1u) + 8.0 * transportHalfPath(fog, 0u);
    let mean = (passed + fog.source * path) / (1.0 - fog.scattering * path);
    let source = fog.scattering * mean + fog.source;
#unroll link 27 transportScatter(fog, link, source);
}

fn kernelMain(index: u32) {
    let node = wallStream(index);
    let spreading = min(0.45, 3.0 / node.roomSize);
    transportIncoming = stateLight;
#unroll link 27 transportSpread(link, spreading / TRANSPORT_NEIGHBOURHOOD);
    if (latticeHasFog) {
        transportThroughFog(mediumAt(index), spreading);
    }
    storeState(index);
}
