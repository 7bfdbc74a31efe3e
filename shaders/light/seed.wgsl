#constants "../../scripts/light/light-layout.ts"
#include "../shading/volume-light.wgsl"
#include "store.wgsl"

// Starts a lattice from the light that a volume of the atlas shows: a bake, or its own last lattice.
var<uniform> seedVolume: i32;

fn kernelMain(index: u32) {
    let local = volumeLocal(seedVolume, latticeWorld(latticeNode(index)), 1.0);
    var faces: array<vec3f, 6>;
    var mean = vec3f(0.0);
    for (var face = 0; face < 6; face++) {
        let normal = normalize(volumeLocal(seedVolume, latticeAxes[face >> 1u], 0.0)) * select(1.0, -1.0, (face & 1) == 1);
        faces[face] = volumeCoverage(seedVolume, local) * volumeGather(seedVolume, local, normal, vec3f(0.0)).rgb;
        mean += faces[face] / 6.0;
    }

    // Irradiance is radiance blurred by a cosine, which keeps two thirds of a gradient across the sphere.
    let gradient = 0.75 * mat3x3f(faces[0] - faces[1], faces[2] - faces[3], faces[4] - faces[5]);
    for (var link = 0u; link < LATTICE_LINKS; link++) {
        stateLight[link] = f32(link != LATTICE_REST) * (mean - gradient * latticeVelocity(link) / latticeLength(link));
    }
    storeState(index);
}
