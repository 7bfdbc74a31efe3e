#include "cube.wgsl"
#include "scatter.wgsl"
#include "walls.wgsl"

var<storage, read_write> cubesOut: array<array<vec4u, 2>>;

// The summed weights of the nine links that cross a face.
const RESOLVE_FACE_WEIGHT: f32 = 0.229599;

// What a link gives the faces that look along the axes, or with a side of -1, against them.
fn resolveLink(link: u32, side: f32) -> mat3x3f {
    let light = latticeWeight(link) / RESOLVE_FACE_WEIGHT * stateLight[link];
    let lit = side * latticeVelocity(link) < vec3f(0.0);
    return mat3x3f(select(vec3f(0.0), light, lit.x), select(vec3f(0.0), light, lit.y), select(vec3f(0.0), light, lit.z));
}

fn resolveFaces(side: f32) -> vec4u {
    var faces: mat3x3f;
#unroll link 27 faces += resolveLink(link, side);
    return cubePack(faces);
}

fn kernelMain(index: u32) {
    if (latticeDiffuses) {
        // The published method shades with a cell's intensity, whichever way a surface faces.
        streamClose(streamIn(index), vec3f(0.0));
        let intensity = vec4u(volumePackColor(streamMean(), 0.5));
#unroll i 2 cubesOut[index][i] = intensity;
    } else {
        let node = wallStream(index);
        if (latticeHasFog) {
            scatterThroughFog(node, 0.5);
        }
        cubesOut[index][0] = resolveFaces(1.0);
        cubesOut[index][1] = resolveFaces(-1.0);
    }
}
