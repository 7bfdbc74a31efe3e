#include "../grid/box.wgsl"
#include "volume-records.wgsl"

// The direction of every ray of an orthographic camera. Zero for any other.
var<uniform> fogCameraRays: vec3f;

// A node's third texel holds the radiance that its fog scatters from the lattice's light, and from direct light; the
// mean direction of that direct light and the share of it that fog has taken, in a byte each; and the extinction,
// whose lowest bit says that the node has walls.
struct FogSample {
    diffuse: vec3f,
    direct: vec3f,
    flow: vec3f,
    taken: f32,
    extinction: f32
}

// Radiances come back multiplied by the extinction, so that clear air round a cloud does not dim its edge.
fn fogSampleAt(volume: i32, local: vec3f) -> FogSample {
    let cell = volumeCell(volume, local);
    var sum: FogSample;
    var total = 0.0;
    for (var i = 0; i < 4; i++) {
        let corner = volumeTetrahedron(cell.across, i);
        let words = volumeTexel(volume, cell.corner + corner.xyz, 2.0);
        let bytes = vec4f(vec4i(vec4u(words.z, words.z >> 8u, words.z >> 16u, words.z >> 24u) & vec4u(255u)));

        // Sunlit fog must not glow through a wall.
        var weight = corner.w + 1e-3;
        if ((words.w & 1u) == 1u && volumeWallsHide(volumeTexel(volume, cell.corner + corner.xyz, 1.0), cell.across - corner.xyz, vec3f(0.0))) {
            weight = 1e-7;
        }
        let extinction = weight * bitcast<f32>(words.w & 0xfffffffeu);
        total += weight;
        sum.diffuse += extinction * volumeColor(words.x);
        sum.direct += extinction * volumeColor(words.y);
        sum.flow += weight * (bytes.xyz / 127.0 - 1.0);
        sum.taken += weight * bytes.w / 255.0;
        sum.extinction += extinction;
    }
    return FogSample(sum.diffuse / total, sum.direct / total, sum.flow / total, sum.taken / total, sum.extinction / total);
}

// Henyey-Greenstein, with a mean of 1. Light that comes from several lamps has a short flow, and a wider lobe.
fn fogPhase(anisotropy: f32, flow: vec3f, towardsEye: vec3f) -> f32 {
    let squared = anisotropy * anisotropy * min(dot(flow, flow), 1.0);
    let root = inverseSqrt(max(1.0 + squared - 2.0 * anisotropy * dot(flow, towardsEye), 1e-3));
    return (1.0 - squared) * root * root * root;
}

// Marches from the camera to a point. Gives the light that the fog adds, and the share that it lets through.
fn fogBetween(camera: vec3f, position: vec3f) -> vec4f {
    let eye = select(camera, position - dot(position - camera, fogCameraRays) * fogCameraRays, any(fogCameraRays != vec3f(0.0)));
    let towardsEye = normalize(eye - position);
    var seen = vec4f(0.0, 0.0, 0.0, 1.0);
    for (var volume = 0; volume < volumeCount; volume++) {
        let low = volumeRecord(volume, 5);
        let high = volumeRecord(volume, 6);
        let start = volumeLocal(volume, eye, 1.0);
        let path = volumeLocal(volume, position - eye, 0.0);
        let direction = normalize(path);
        let inside = boxClip(low.xyz - start, high.xyz - start, boxReciprocal(direction), length(path));

        // The last step is a short one, so that the number of steps does not show as bands. Its sample keeps off the surface.
        let stride = max((inside.y - inside.x) / max(high.w, 1.0), 1.0);
        for (var i = 0.0; i < high.w && inside.x + i * stride < inside.y; i += 1.0) {
            let near = inside.x + i * stride;
            let span = min(stride, inside.y - near);
            let fog = fogSampleAt(volume, start + (near + 0.5 * span - 0.25 * (stride - span) / stride) * direction);
            let radiance = (fog.diffuse + fog.direct * fogPhase(low.w, fog.flow, towardsEye)) / max(fog.extinction, 1e-20);
            let passing = exp(-span * fog.extinction);
            seen = vec4f(seen.rgb + seen.a * (1.0 - passing) * volumeRecord(volume, 4).y * radiance, seen.a * passing);
        }
    }
    return seen;
}

// The share of the lamps' light that reaches a surface through the fog.
fn fogDirectShare(position: vec3f, facing: vec3f) -> f32 {
    var share = 1.0;
    for (var volume = 0; volume < volumeCount; volume++) {
        let local = volumeLocal(volume, position, 1.0);
        let coverage = volumeCoverage(volume, local);
        if (volumeRecord(volume, 6).w > 0.0 && coverage > 0.0) {
            let above = local + 0.1 * normalize(volumeLocal(volume, facing + 1e-9, 0.0));
            share = min(share, 1.0 - coverage * fogSampleAt(volume, above).taken);
        }
    }
    return share;
}
