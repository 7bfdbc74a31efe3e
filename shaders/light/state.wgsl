#constants "../../scripts/light/light-layout.ts"
#include "lattice.wgsl"

// A node's radiance along each link, a word each, with opposite links side by side. The link at rest comes last: in
// diffusion it holds parked light, and in transport the recent mean of the light on the node's walls.
var<private> stateLight: array<vec3f, LATTICE_LINKS>;

fn stateSlot(link: u32) -> u32 {
    return select(2u * link, 53u - 2u * link, link > LATTICE_REST);
}
