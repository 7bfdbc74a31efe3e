// A coat's thickness is kept in a lattice round each mesh, so it needs no UVs. The lattice's slices lie side by side in
// a texture, whose four channels are for surfaces that face four ways: paint does not show through a thin panel.

// `block` is the first texel of a lattice's slices, and the cells across and down one. `columns` are slices in a row.
fn latticeTexel(block: vec4f, columns: f32, cell: vec2f, slice: f32) -> vec2f {
    let row = floor((slice + 0.5) / columns);
    return block.xy + block.zw * vec2f(slice - row * columns, row) + cell;
}

// How far a normal leans towards each corner of a tetrahedron. The most is at least a third.
fn latticeFacings(normal: vec3f) -> vec4f {
    return normal * mat4x3f(1.0, 1.0, 1.0, 1.0, -1.0, -1.0, -1.0, 1.0, -1.0, -1.0, -1.0, 1.0) * inverseSqrt(3.0 * max(dot(normal, normal), 1e-30));
}
