// The twin of MeshPose.moveVertices. Positions and deltas are three floats a vertex.
var<storage, read> poseRest: array<f32>;
var<storage, read> poseDeltas: array<f32>;
var<storage, read> poseBones: array<vec4f>;
var<storage, read> poseWeights: array<vec4f>;

// Twelve floats for each bone; then, for each morph target that has a weight, its index and that weight.
var<storage, read> poseValues: array<f32>;
var<uniform> posePaletteLength: u32;
var<uniform> poseValueCount: u32;
var<uniform> poseVertexCount: u32;

var<storage, read_write> poseVertices: array<vec4f>;

fn poseColumn(at: u32) -> vec3f {
    return vec3f(poseValues[at], poseValues[at + 1u], poseValues[at + 2u]);
}

fn kernelMain(index: u32) {
    var position = vec3f(poseRest[3u * index], poseRest[3u * index + 1u], poseRest[3u * index + 2u]);
    for (var i = posePaletteLength; i < poseValueCount; i += 2u) {
        let at = 3u * (u32(poseValues[i]) * poseVertexCount + index);
        position += poseValues[i + 1u] * vec3f(poseDeltas[at], poseDeltas[at + 1u], poseDeltas[at + 2u]);
    }

    if (posePaletteLength > 0u) {
        let starts = 12u * vec4u(poseBones[index]);
        let weights = poseWeights[index];
        var skinned = vec3f(0.0);
        for (var i = 0; i < 4; i++) {
            let at = starts[i];
            if (weights[i] > 0.0) {
                skinned += weights[i] * (mat3x3f(poseColumn(at), poseColumn(at + 3u), poseColumn(at + 6u)) * position + poseColumn(at + 9u));
            }
        }
        position = skinned;
    }
    poseVertices[index] = vec4f(position, 0.0);
}
