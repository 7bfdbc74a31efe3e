#include "direct.wgsl"

// See cells.wgsl.
var<storage, read> latticeCells: array<vec4u>;

// For diffusion: what a cell emits evenly, and in a beam; the beam's axis and the cosine of its edge. Then the cell's
// albedo, its normal and area, and its fog's scattering and absorption.
var<storage, read_write> latticeSources: array<array<vec4u, 2>>;

// A flux of 1 through a cell's face is a quarter of a unit of density a step.
const SOURCE_DENSITY: f32 = 0.25;

// A beam is at least this wide, so that it holds a link whichever way it points.
const SOURCE_NARROWEST: f32 = 0.6;

// The flux that a light puts into a node's cell, in engine units times cell faces.
fn sourceFlux(index: u32, node: vec3f) -> vec3f {
    let place = sceneLightTexel(index, 0u);
    let color = sceneLightTexel(index, 1u);
    if (place.w == 0.0) {
        // A directional light enters by the faces of the box that it shines on.
        let light = sceneLightAt(index, vec3f(0.0));
        let toLight = latticeOffset(light.direction) * latticeCellSize;
        let faces = vec3f(node == select(vec3f(0.0), latticeDimensions - 1.0, toLight > vec3f(0.0)));
        let exposure = dot(faces, abs(toLight));
        return color.rgb * select(0.0, exposure, exposure > 0.0 && directSees(node, light));
    }

    // A lamp is shared among the eight nodes round it. One with linear falloff is matched at half its range.
    let near = max(1.0 - abs(latticeOffset(place.xyz - latticeOrigin) - node), vec3f(0.0));
    let cone = sceneLightTexel(index, 3u);
    let solidAngle = 6.2831853 * (1.0 - max(0.5 * (cone.x + cone.y), -1.0));
    let intensity = select(place.w * place.w / 8.0, 16.0, color.w > 0.0) / (latticeCellSize * latticeCellSize);
    return color.rgb * near.x * near.y * near.z * solidAngle * intensity;
}

fn kernelMain(index: u32) {
    let cell = latticeCells[index];
    var even = volumeColor(cell.y);
    var beam = vec3f(0.0);
    var lobe = vec4f(0.0, 1e-20, 0.0, 0.0);
    for (var i = 0u; i < sceneLightCount; i++) {
        let flux = latticeUnit * sourceFlux(i, latticeNode(index));
        let edge = select(sceneLightTexel(i, 3u).y, 1.0, sceneLightTexel(i, 0u).w == 0.0);
        if (edge < -1.0) {
            even += flux;
        } else {
            beam += flux;
            lobe += dot(flux, vec3f(1.0)) * vec4f(sceneLightTexel(i, 2u).xyz, min(edge, SOURCE_NARROWEST));
        }
    }
    latticeSources[index][0] = vec4u(
        volumePackColor(SOURCE_DENSITY * even, 0.5),
        volumePackColor(SOURCE_DENSITY * beam, 0.5),
        volumePackNormal(normalize(lobe.xyz / max(dot(abs(lobe.xyz), vec3f(1.0)), 1e-30) + 1e-6) * latticeAxes, 10u),
        bitcast<u32>(lobe.w / max(dot(beam, vec3f(1.0)), 1e-20))
    );

    var medium = Medium(vec3f(0.0), vec3f(0.0), vec3f(0.0));
    if (latticeHasFog) {
        medium = mediumAt(index);
    }
    let plane = cell.z | (u32(ceil(4096.0 * bitcast<f32>(cell.w))) << 16u);
    latticeSources[index][1] = vec4u(cell.x, plane, volumePackColor(medium.scattering, 0.5), volumePackColor(medium.absorption, 0.5));
}
