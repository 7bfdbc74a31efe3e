#constants "../../scripts/light/light-layout.ts"
#include "coarse.wgsl"

// Makes all that a step reads for the coarse lattice out of the fine one's, with no tracing.
var<storage, read> fineShape: array<vec4u>;
var<storage, read> fineBorder: array<vec4u>;
var<storage, read> fineWalls: array<vec4u>;
var<storage, read> fineMedium: array<vec4u>;
var<storage, read_write> latticeShape: array<vec4u>;
var<storage, read_write> latticeBorder: array<vec4u>;
var<storage, read_write> latticeWalls: array<vec4u>;
var<storage, read_write> latticeMedium: array<vec4u>;

// A link is a chain of fine ones, and is closed by the first of them that is.
fn coarsenLinks(index: u32, place: vec3f) {
    var closed = vec2u(0u);
    var blockedWeight = 1e-9;
    var exit = latticeIndex(place);
    let own = fineShape[exit];
    for (var link = 0u; link < LATTICE_LINKS; link++) {
        for (var i = 0.0; i < COARSE_STRIDE && !latticeHas(closed.x | closed.y, link); i += 1.0) {
            let at = latticeIndex(place - i * latticeVelocity(link));
            closed |= fineShape[at].xy & vec2u(1u << link);
            exit = select(exit, at, latticeHas(closed.y & ~own.z, link));
        }
        blockedWeight += select(0.0, latticeWeight(link), latticeHas(closed.x, link));
    }
    let border = fineBorder[exit];
    latticeShape[index] = vec4u(closed, own.z, latticePackSizes(latticeRoomSize(own.w) / COARSE_STRIDE, blockedWeight));
    latticeBorder[index] = vec4u((closed.y & own.z) | (border.x & 0xc0000000u), border.yzw);
}

// Walls and fog are means over the fine nodes round about, so a small patch of light counts the same wherever it falls.
fn coarsenMeans(index: u32, node: vec3f) {
    var walls = mat2x4f(vec4f(0.0, 0.0, 0.0, 1e-20), vec4f(0.0));
    var fog = mat2x4f(vec4f(0.0), vec4f(0.0));
    let low = max(coarsePlace(node - 1.0) + 1.0, vec3f(0.0));
    let high = min(coarsePlace(node + 1.0), latticeDimensions);
    for (var z = low.z; z < high.z; z += 1.0) {
        for (var y = low.y; y < high.y; y += 1.0) {
            for (var x = low.x; x < high.x; x += 1.0) {
                let at = latticeIndex(vec3f(x, y, z));
                let shape = fineShape[at];
                let cell = coarseCell(vec3f(x, y, z));
                let weight = coarseWeight(cell, gpuWhole(dot(node - floor(cell), vec3f(1.0, 2.0, 4.0))), shape);
                let wall = fineWalls[at];
                let area = select(0.0, weight / latticeInverseBlocked(shape.w), shape.x != 0u);
                walls += area * mat2x4f(vec4f(volumeColor(wall.x), 1.0), vec4f(volumeColor(wall.y), 0.0));
                if (latticeHasFog) {
                    let medium = fineMedium[at];
                    fog += weight * mat2x4f(vec4f(volumeColor(medium.x), bitcast<f32>(medium.y)), vec4f(volumeColor(medium.z), 1.0));
                }
            }
        }
    }
    walls *= 1.0 / walls[0].w;
    fog *= 1.0 / max(fog[1].w, 1e-20);
    let density = COARSE_STRIDE * fog[0];
    latticeWalls[index] = vec4u(volumePackColor(walls[0].rgb, 0.5), volumePackColor(walls[1].rgb, 0.5), 0u, 0u);
    latticeMedium[index] = vec4u(volumePackColor(density.rgb, 0.5), bitcast<u32>(density.a), volumePackColor(fog[1].rgb, 0.5), 0u);
}

fn kernelMain(index: u32) {
    let node = latticeNodeOf(index, coarseDimensions());
    coarsenLinks(index, coarsePlace(node));
    coarsenMeans(index, node);
}
