#constants "../../scripts/light/light-layout.ts"
#constants "../../scripts/grid/grid-layout.ts"
#include "../shading/volume-light.wgsl"
#include "direct.wgsl"
#include "hits.wgsl"
#include "sky.wgsl"

// Of the links from outside the box: those that see the sky, and in the top two bits an axis. The radiance of the others
// is linear in the rest of their velocity: the colours are for a velocity of zero, and of 1 along either other axis.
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

// The radiance that other volumes send along a link, and how much of its source they cover. It is what they would give a
// surface on the face, which carries the same flux, tilted by how their light differs from one side to the other.
fn borderNeighbour(node: vec3f, link: u32) -> vec4f {
    let source = node - latticeVelocity(link);
    let outwards = normalize(source - clamp(source, vec3f(0.0), latticeDimensions - 1.0));
    let sideways = outwards * dot(outwards, latticeVelocity(link)) - latticeVelocity(link);
    var found = vec4f(0.0);
    for (var side = 0; side < select(1, 3, found.a > 0.0); side++) {
        let normal = latticeAxes * mat3x3f(outwards, sideways, -sideways)[side] + 1e-9;
        let light = volumeLightWithout(borderVolume, latticeWorld(source), normalize(normal), vec3f(0.0));
        let share = vec3f(1.0, 0.5, -0.5)[side] * length(normal) / latticeCellSize;
        found = vec4f(found.rgb + share * light.solved / max(light.coverage, 0.5), light.coverage);
    }
    return found;
}

// The best linear fit that keeps the mean and is nowhere negative. `moments` holds the means of the radiance times each
// coordinate of the velocity.
fn borderFit(mean: vec3f, moments: mat3x3f, centre: vec3f, variance: vec3f) -> vec4u {
    let level = select(select(2, 1, variance.y <= variance.z), 0, variance.x <= min(variance.y, variance.z));
    let axes = vec2i(i32(level == 0), 2 - i32(level == 2));
    var slopes: mat2x3f;
    var swing = vec3f(1e-20);
    for (var i = 0; i < 2; i++) {
        let axis = axes[i];
        slopes[i] = (moments[axis] - mean * centre[axis]) / max(variance[axis], 0.01);
        swing += abs(slopes[i]) + slopes[i] * centre[axis];
    }
    let kept = saturate(mean / swing);
    let base = mean - kept * (slopes * vec2f(centre[axes.x], centre[axes.y]));
    return vec4u(u32(level) << 30u, volumePackColor(base, 0.5), volumePackColor(base + kept * slopes[0], 0.5), volumePackColor(base + kept * slopes[1], 0.5));
}

fn kernelMain(index: u32) {
    let node = latticeNode(index);
    var sky = borderSkyKnown * (latticeBorder[index].x & 0x3fffffffu);
    let unknown = latticeOutside(node) & ~(sky | hitsAt(index).x);
    var sum = vec4f(0.0, 0.0, 0.0, 1e-9);
    var moments: mat3x3f;
    var centre = vec3f(0.0);
    var squares = vec3f(0.0);
    for (var link = 0u; (unknown >> link) != 0u; link++) {
        if (latticeHas(unknown, link)) {
            let neighbour = borderNeighbour(node, link);
            var found = vec4f(neighbour.rgb, 0.0);
            if (neighbour.a < 0.75) {
                found = borderLink(node, link);
            }
            sky |= u32(found.a) << link;
            let weight = (1.0 - found.a) * latticeWeight(link);
            let along = weight * latticeVelocity(link);
            sum += weight * vec4f(found.rgb, 1.0);
            moments += mat3x3f(along.x * found.rgb, along.y * found.rgb, along.z * found.rgb);
            centre += along;
            squares += abs(along);
        }
    }
    centre /= sum.a;
    latticeBorder[index] = vec4u(sky, 0u, 0u, 0u) | borderFit(sum.rgb / sum.a, moments * (1.0 / sum.a), centre, squares / sum.a - centre * centre);
}
