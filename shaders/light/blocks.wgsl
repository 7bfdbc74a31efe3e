#constants "../../scripts/light/light-layout.ts"
#include "cubes.wgsl"

// The mean light of each block of nodes, from which the CPU judges convergence.
var<storage, read_write> latticeBlocks: array<vec4u>;

fn kernelMain(index: u32) {
    let size = vec2u(ceil(latticeDimensions.xy / LATTICE_BLOCK_SIDE));
    let corner = vec3u(index % size.x, index / size.x % size.y, index / (size.x * size.y)) * LATTICE_BLOCK_SIDE;
    let side = u32(LATTICE_BLOCK_SIDE);
    var sum = vec3f(0.0);
    for (var i = 0u; i < side * side * side; i++) {
        let node = min(vec3f(corner + vec3u(i, i / side, i / (side * side)) % side), latticeDimensions - 1.0);
        sum += cubeMean(cubeAt(latticeIndex(node)));
    }
    latticeBlocks[index] = vec4u(bitcast<u32>(dot(sum, vec3f(1.0 / 3.0)) / f32(side * side * side)));
}
