#constants "../../scripts/light/light-layout.ts"
#include "store.wgsl"
#include "stream.wgsl"

// The method of Geist and others (2004), with each cell's transition matrix applied but never stored. A link holds its
// density divided by its weight, which makes it a radiance.

// See sources.wgsl.
var<storage, read> latticeSources: array<array<vec4u, 2>>;

// Of air, for each channel: scattering, absorption and anisotropy.
var<uniform> diffusionAir: mat3x3f;

// The extinction of a solid cell, or 0 if no cell is solid; and 1 if absorbed light comes back a step later.
var<uniform> diffusionOptions: vec2f;

var<private> diffusionIsAnisotropic: bool = false;
var<private> diffusionHasPlanes: bool = false;

// Henyey-Greenstein, but for a constant.
fn diffusionPhase(link: u32, other: u32, anisotropy: vec3f) -> vec3f {
    let cosine = dot(latticeVelocity(link), latticeVelocity(other)) / (latticeLength(link) * latticeLength(other));
    let root = inverseSqrt(1.0 + anisotropy * (anisotropy - 2.0 * cosine));
    return root * root * root;
}

fn diffusionScatterAnisotropically(scattering: vec3f, kept: vec3f, anisotropy: vec3f) {
    // Each link's light is shared out in full. Links 4 and 1 stand for the axes and the diagonals.
    var totals: mat2x3f;
    for (var link = 0u; link < LATTICE_LINKS; link++) {
        totals += latticeShare(link) * mat2x3f(diffusionPhase(link, 4u, anisotropy), diffusionPhase(link, 1u, anisotropy));
    }
    var incoming = stateLight;
    for (var link = 0u; link < LATTICE_LINKS; link++) {
        var gained = vec3f(0.0);
        for (var other = 0u; other < LATTICE_LINKS && latticeShare(link) > 0.0; other++) {
            let total = select(totals[1], totals[0], latticeKind(other) == 1u);
            gained += latticeShare(other) * incoming[other] * diffusionPhase(link, other, anisotropy) / total;
        }
        stateLight[link] = kept * incoming[link] + scattering * gained;
    }
}

// The share of a link that a plane catches, signed by the side to which the link leads. `plane` is normal times area.
fn diffusionCaught(link: u32, plane: vec3f) -> f32 {
    return clamp(dot(latticeVelocity(link), plane), -1.0, 1.0);
}

fn diffusionReflect(plane: vec3f, albedo: vec3f) {
    // What arrives at the plane's front and at its back, and the weight of the links that leave either.
    var arriving: mat2x3f;
    var leaving = 1e-20;
    for (var link = 0u; link < LATTICE_LINKS; link++) {
        let caught = latticeShare(link) * diffusionCaught(link, plane);
        arriving += mat2x3f(max(-caught, 0.0) * stateLight[link], max(caught, 0.0) * stateLight[link]);
        leaving += max(caught, 0.0);
    }
    for (var link = 0u; link < LATTICE_LINKS; link++) {
        let caught = diffusionCaught(link, plane);
        stateLight[link] = mix(stateLight[link], albedo * select(arriving[1], arriving[0], caught > 0.0) / leaving, abs(caught));
    }
}

fn diffusionLobe(link: u32, lobe: vec4f) -> f32 {
    return max(dot(latticeVelocity(link), lobe.xyz) / latticeLength(link) - lobe.w, 0.0);
}

fn kernelMain(index: u32) {
    streamClose(streamIn(index), vec3f(0.0));
    let source = latticeSources[index][0];
    let cell = latticeSources[index][1];
    let albedo = volumeColor(cell.x);
    let area = f32(cell.y >> 16u) / 4096.0;
    let solid = area > 0.0 && diffusionOptions.x > 0.0;

    // Above 0.5 the lattice overshoots the anisotropy, and an isotropic medium that diffuses alike does better.
    let strong = diffusionAir[2] > vec3f(0.5);
    let anisotropy = select(diffusionAir[2], vec3f(0.0), strong) * f32(!solid);
    let airScattering = diffusionAir[0] * select(vec3f(1.0), 1.0 - diffusionAir[2], strong);
    var scattering = select(airScattering + volumeColor(cell.z), diffusionOptions.x * albedo, solid);
    var absorption = select(diffusionAir[1] + volumeColor(cell.w), diffusionOptions.x * (1.0 - albedo), solid);

    // Air that scattered in a plane's cell would carry light round the plane.
    let air = select(1.0, saturate(1.0 - area), diffusionHasPlanes) / max(scattering + absorption, vec3f(1.0));
    scattering *= air;
    absorption *= air;

    let parked = stateLight[LATTICE_REST];
    let density = streamMean();
    let kept = 1.0 - scattering - absorption;
    if (diffusionIsAnisotropic) {
        diffusionScatterAnisotropically(scattering, kept, anisotropy);
    } else {
#unroll link 27 stateLight[link] = kept * stateLight[link] + scattering * density;
    }
    if (diffusionHasPlanes) {
        diffusionReflect(area * normalize(volumeNormal(cell.y, 8u)), albedo);
    }

    let lobe = vec4f(normalize(volumeNormal(source.z, 10u)), bitcast<f32>(source.w));
    var lobeWeight = 1e-20;
#unroll link 27 lobeWeight += latticeShare(link) * diffusionLobe(link, lobe);
    let even = parked + volumeColor(source.x);
    let beam = volumeColor(source.y) / lobeWeight;
#unroll link 27 stateLight[link] += even + diffusionLobe(link, lobe) * beam;
    stateLight[LATTICE_REST] = diffusionOptions.y * absorption * density;
    storeState(index);
}
