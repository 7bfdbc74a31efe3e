#constants "../../scripts/light/light-layout.ts"
#constants "../../scripts/grid/grid-layout.ts"
#include "../shading/volume-light.wgsl"
#include "direct.wgsl"
#include "sky.wgsl"

var<storage, read> latticeShape: array<vec4u>;

// Of the links from outside the box: those that see the sky, and the mean radiance of the others.
var<storage, read_write> latticeBorder: array<vec4u>;

// This volume's place in the atlas, and 1 if the links that saw the sky last time still do.
var<uniform> borderVolume: i32;
var<uniform> borderSkyKnown: u32;

// The radiance that a ray from a node meets outside the box, and 0; or 1 for the sky.
fn borderTrace(node: vec3f, velocity: vec3f) -> vec4f {
    var start = node;
    var path = -directReach * normalize(velocity);
    var surface: Surface;
    var normal: vec3f;

    // The second ray leaves the surface that the first one hit, to see whether it is under the sky or a glowing dome.
    var ambient = vec3f(0.0);
    for (var ray = 0; ray < 2; ray++) {
        let hit = surfaceTrace(start, path, BODY_SKIP_NONE);
        if (hit.body == BODY_NONE) {
            if (ray == 0) {
                return vec4f(0.0, 0.0, 0.0, 1.0);
            }
            ambient = skyIrradiance(normal);
        } else {
            let found = surfaceAt(hit, start + hit.fraction * path);
            if (ray == 0) {
                surface = found;
                normal = normalize(latticeOffset(hit.normal));
                start += hit.fraction * path + (0.01 + 1e-4 * hit.fraction * directReach) * normal;
                path = directReach * normal;
            } else {
                ambient = found.emission;
            }
        }
    }
    let irradiance = directIrradiance(start, latticeAxes * normal / latticeCellSize, surface.mask) + ambient;
    return vec4f(surface.emission + surface.albedo * irradiance, 0.0);
}

// The same for a link. A level one stands for as much below the horizon as above it, so it takes two rays.
fn borderLink(node: vec3f, link: u32) -> vec4f {
    let velocity = latticeVelocity(link);
    let rays = select(1.0, 2.0, velocity.y == 0.0);
    var sum = vec4f(0.0);
    for (var ray = 0.0; ray < rays; ray += 1.0) {
        sum += borderTrace(node, velocity + vec3f(0.0, 0.4 * ray - 0.2 * (rays - 1.0), 0.0)) / rays;
    }
    return vec4f(sum.rgb + fract(sum.a) * skyRadiance[link].rgb, floor(sum.a));
}

fn kernelMain(index: u32) {
    let node = latticeNode(index);
    var sky = borderSkyKnown * latticeBorder[index].x;
    let unknown = latticeShape[index].y & ~sky;
    var sum = vec4f(0.0, 0.0, 0.0, 1e-9);
    for (var link = 0u; (unknown >> link) != 0u; link++) {
        if (latticeHas(unknown, link)) {
            // A neighbouring volume sends what it would give a surface on this face, which carries the same flux.
            let source = node - latticeVelocity(link);
            let outwards = normalize(latticeAxes * (source - clamp(source, vec3f(0.0), latticeDimensions - 1.0)));
            let neighbour = volumeLightWithout(borderVolume, latticeWorld(source), outwards, vec3f(0.0));
            var found = vec4f(neighbour.solved / max(neighbour.coverage, 0.5), 0.0);
            if (neighbour.coverage < 0.75) {
                found = borderLink(node, link);
            }
            sky |= u32(found.a) << link;
            sum += (1.0 - found.a) * latticeWeight(link) * vec4f(found.rgb, 1.0);
        }
    }
    latticeBorder[index] = vec4u(sky, volumePackColor(sum.rgb / sum.a, 0.5), 0u, 0u);
}
