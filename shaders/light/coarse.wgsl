#constants "../../scripts/light/light-layout.ts"
#include "lattice.wgsl"

// The coarse lattice has a node on every fourth fine one, along each axis. The `lattice` uniforms are the fine one's.

fn coarseDimensions() -> vec3f {
    return ceil(latticeDimensions / COARSE_STRIDE);
}

// The fine node on which a coarse one lies.
fn coarsePlace(node: vec3f) -> vec3f {
    return COARSE_STRIDE * node + floor(0.5 * (latticeDimensions - 1.0 - COARSE_STRIDE * (coarseDimensions() - 1.0)));
}

// The coarse cell round a fine node: its low corner in the whole parts, and how far across it the node is.
fn coarseCell(fine: vec3f) -> vec3f {
    return clamp((fine - coarsePlace(vec3f(0.0))) / COARSE_STRIDE, vec3f(0.0), coarseDimensions() - 1.001);
}

fn coarseCorner(corner: u32) -> vec3f {
    return vec3f(vec3i(vec3u(corner, corner >> 1u, corner >> 2u) & vec3u(1u)));
}

// What a corner of its cell counts for at a fine node, or 0 if no open links join the two. See shape.wgsl.
fn coarseWeight(cell: vec3f, corner: u32, shape: vec4u) -> f32 {
    let shares = mix(1.0 - fract(cell), fract(cell), coarseCorner(corner));
    return select(0.0, shares.x * shares.y * shares.z + 1e-4, latticeHas((shape.y >> 28u) | ((shape.z >> 28u) << 4u), corner));
}
