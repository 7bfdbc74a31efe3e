#constants "../../../scripts/particles/coverage/coat-layout.ts"
#include "../../gpu/texel.wgsl"
#include "../contacts/log.wgsl"
#include "lattice.wgsl"

// Draws each logged contact into the slices round it, one triangle a slice.

// For each of the scene's parts: its block; its slices, and the opacity that a hit adds; and three rows from the world
// to its lattice, as the frame ends and as it began. One that is not coated here has no slices.
var depositParts: texture_2d<u32>;
var<uniform> depositPartCount: u32;

// How far through the frame's motion the step ended.
var<uniform> depositShare: f32;

struct DepositCorner {
    // In texels.
    position: vec2f,

    // From the hit, in radii of a spot.
    offset: vec3f,
    amounts: vec4f
}

fn depositTexel(part: u32, texel: u32) -> vec4f {
    return bitcast<vec4f>(textureLoad(depositParts, gpuTexel(DEPOSIT_PART_TEXELS * part + texel), 0));
}

fn depositRow(part: u32, row: u32) -> vec4f {
    return mix(depositTexel(part, 5u + row), depositTexel(part, 2u + row), depositShare);
}

fn depositCorner(vertex: u32) -> DepositCorner {
    let triangle = vertex / 3u;
    let contact = contactLogged(triangle / COAT_SPOT_CELLS);
    let nothing = DepositCorner(vec2f(0.0), vec3f(0.0), vec4f(0.0));
    if (!contact.found || contact.part >= depositPartCount) {
        return nothing;
    }
    let block = depositTexel(contact.part, 0u);
    let slices = depositTexel(contact.part, 1u);
    let rows = mat3x4f(depositRow(contact.part, 0u), depositRow(contact.part, 1u), depositRow(contact.part, 2u));
    let place = vec4f(contact.origin + contact.position, 1.0) * rows;

    // A spot that is not wholly inside its lattice would spill into its neighbours.
    let radius = 0.5 * COAT_SPOT_CELLS;
    if (!(all(place >= vec3f(radius - 0.5)) && all(place <= vec3f(block.zw, slices.x) - (radius - 0.5)))) {
        return nothing;
    }
    let slice = floor(place.z + 0.5) - radius + f32(triangle % COAT_SPOT_CELLS);
    let height = (slice + 0.5 - place.z) / radius;

    // The triangle encloses the circle in which the slice cuts the spot.
    let corner = vertex % 3u;
    let around = sqrt(max(1.0 - height * height, 0.0)) * select(vec2f(select(-1.7321, 1.7321, corner == 1u), -1.0), vec2f(0.0, 2.0), corner == 2u);
    let amounts = slices.z * f32(contact.weight) * saturate(8.0 * latticeFacings(vec4f(contact.normal, 0.0) * rows));
    return DepositCorner(latticeTexel(block, slices.y, place.xy + radius * around, slice), vec3f(around, height), amounts);
}
