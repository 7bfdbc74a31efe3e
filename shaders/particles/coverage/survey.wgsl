#constants "../../../scripts/particles/coverage/coat-layout.ts"
#include "../../gpu/texel.wgsl"
#include "coat.wgsl"

// For each run of samples: their lattice's block, its slices and whether either side counts; then each one's place and normal.
var surveySamples: texture_2d<u32>;

// How many of each run are covered.
var<storage, read_write> surveyCounts: array<vec4u>;

fn surveyTexel(index: u32) -> vec4f {
    return bitcast<vec4f>(textureLoad(surveySamples, gpuTexel(index), 0));
}

fn kernelMain(index: u32) {
    let first = SURVEY_RUN_TEXELS * index;
    let block = surveyTexel(first);
    let slices = surveyTexel(first + 1u);
    var count = 0u;
    for (var at = first + 2u; at < first + SURVEY_RUN_TEXELS; at += 2u) {
        let place = surveyTexel(at).xyz;
        let normal = surveyTexel(at + 1u).xyz;
        let opacity = max(coatOpacity(block, slices.xy, place, normal), slices.z * coatOpacity(block, slices.xy, place, -normal));
        count += u32(opacity >= COAT_COVERED);
    }
    surveyCounts[index] = vec4u(count);
}
