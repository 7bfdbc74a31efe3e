#include "direct.wgsl"

// A copy of latticeMedium, with the direct light filled in.
var<storage, read_write> latticeLitMedium: array<vec4u>;

// The share of a light that a node takes up. An inverse-square peak is spread over about a cell, in a way that keeps
// its integral, so that what the fog scatters does not depend on how near a node the lamp is.
fn fogArriving(light: SceneLight, transmittance: vec3f) -> vec3f {
    let squared = (light.distance * light.distance + 1.0) / (0.5 * latticeCellSize * latticeCellSize);
    let core = select(0.0, exp(-squared), light.inverseSquare);
    return (1.0 - (1.0 - 2.0 * squared) * core) * pow(transmittance + 1e-20, vec3f(1.0 - core));
}

fn kernelMain(index: u32) {
    let node = latticeNode(index);
    var fluence = vec3f(0.0);
    var flow = vec3f(0.0);
    var taken = vec2f(0.0, 1e-20);
    for (var i = 0u; i < sceneLightCount; i++) {
        let light = sceneLightAt(i, latticeWorld(node));
        let strength = dot(light.irradiance, vec3f(1.0));
        if (strength > 0.0) {
            let seen = f32(directSees(node, light));
            let transmittance = directTransmittance(node, light);
            let arriving = seen * latticeUnit * light.irradiance * fogArriving(light, transmittance);
            fluence += arriving;
            flow -= dot(arriving, vec3f(1.0)) * light.direction;

            // A hidden lamp counts a little, for the sake of a lit surface beside a node in shadow.
            taken += (seen + 0.001) * strength * vec2f(1.0 - dot(transmittance, vec3f(1.0 / 3.0)), 1.0);
        }
    }
    let bytes = vec4u(vec4f(127.0 * flow / max(dot(fluence, vec3f(1.0)), 1e-20) + 127.0, 255.0 * taken.x / taken.y) + 0.5);
    latticeLitMedium[index] = vec4u(latticeMedium[index].xy, volumePackColor(fluence, 0.5), bytes.x | (bytes.y << 8u) | (bytes.z << 16u) | (bytes.w << 24u));
}
