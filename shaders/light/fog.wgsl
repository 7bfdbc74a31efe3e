#include "../grid/box.wgsl"
#include "../shading/volume-records.wgsl"
#include "shares.wgsl"

// A node's third texel holds the radiance that its fog scatters from the lattice's light, and from direct light; the
// mean direction of that direct light and the share of it that fog has taken, in a byte each; and the extinction.
struct FogSample {
    diffuse: vec3f,
    direct: vec3f,
    flow: vec3f,
    taken: f32,
    extinction: f32
}

// The light that fog adds in front of the pixel being shaded, and the share that it lets through.
var<private> fogSeen: vec4f;

// Radiances come back multiplied by the extinction, so that clear air round a cloud does not dim its edge.
fn fogSampleAt(volume: i32, local: vec3f) -> FogSample {
    let cell = volumeCell(volume, local);
    var sum: FogSample;
    for (var i = 0; i < 4; i++) {
        let corner = volumeTetrahedron(cell.across, i);
        let words = volumeTexel(volume, cell.corner + corner.xyz, 2.0);
        let bytes = vec4f(vec4i(vec4u(words.z, words.z >> 8u, words.z >> 16u, words.z >> 24u) & vec4u(255u)));
        let extinction = corner.w * bitcast<f32>(words.w);
        sum.diffuse += extinction * volumeColor(words.x);
        sum.direct += extinction * volumeColor(words.y);
        sum.flow += corner.w * (bytes.xyz / 127.0 - 1.0);
        sum.taken += corner.w * bytes.w / 255.0;
        sum.extinction += extinction;
    }
    return sum;
}

// Henyey-Greenstein, with a mean of 1. Light that comes from several lamps has a short flow, and a wider lobe.
fn fogPhase(anisotropy: f32, flow: vec3f, towardsEye: vec3f) -> f32 {
    let squared = anisotropy * anisotropy * min(dot(flow, flow), 1.0);
    let root = inverseSqrt(max(1.0 + squared - 2.0 * anisotropy * dot(flow, towardsEye), 1e-3));
    return (1.0 - squared) * root * root * root;
}

// Marches from the eye to a surface, or to a point beyond everything.
fn fogBetween(eye: vec3f, position: vec3f) -> vec4f {
    let towardsEye = normalize(eye - position);
    var seen = vec4f(0.0, 0.0, 0.0, 1.0);
    for (var volume = 0; volume < volumeCount; volume++) {
        let low = volumeRecord(volume, 5);
        let high = volumeRecord(volume, 6);
        let start = volumeLocal(volume, eye, 1.0);
        let path = volumeLocal(volume, position - eye, 0.0);
        let direction = normalize(path);
        let inside = boxClip(low.xyz - start, high.xyz - start, boxReciprocal(direction), length(path));

        // The last step is a short one, so that the number of steps does not show as bands.
        let stride = max((inside.y - inside.x) / max(high.w, 1.0), 1.0);
        for (var i = 0.0; i < high.w && inside.x + i * stride < inside.y; i += 1.0) {
            let near = inside.x + i * stride;
            let span = min(stride, inside.y - near);
            let fog = fogSampleAt(volume, start + (near + 0.5 * span) * direction);
            let radiance = (fog.diffuse + fog.direct * fogPhase(low.w, fog.flow, towardsEye)) / max(fog.extinction, 1e-20);
            let passing = exp(-span * fog.extinction);
            seen = vec4f(seen.rgb + seen.a * (1.0 - passing) * volumeRecord(volume, 4).y * radiance, seen.a * passing);
        }
    }
    return seen;
}

// The share of the lamps' light that reaches a surface through the fog.
fn fogDirectShare(position: vec3f) -> f32 {
    var share = 1.0;
    for (var volume = 0; volume < volumeCount; volume++) {
        let local = volumeLocal(volume, position, 1.0);
        let coverage = volumeCoverage(volume, local);
        if (volumeRecord(volume, 6).w > 0.0 && coverage > 0.0) {
            share = min(share, 1.0 - coverage * fogSampleAt(volume, local).taken);
        }
    }
    return share;
}
