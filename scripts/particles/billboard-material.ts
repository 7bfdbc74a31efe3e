import { BLEND_NORMAL, CULLFACE_NONE, SEMANTIC_POSITION, ShaderMaterial } from 'playcanvas';

import billboardShader from '#shaders/particles/billboard.wgsl';

import { assemble } from '../gpu/shader-module.js';

// Entry points only, once for each language: they join shaders/particles/billboard.wgsl to the engine's chunks.

const VERTEX_WGSL = /* wgsl */ `
attribute vertex_position: vec3f;
uniform matrix_view: mat4x4f;
uniform matrix_viewProjection: mat4x4f;
varying uvAndAlpha: vec3f;

@vertex
fn vertexMain(input: VertexInput) -> VertexOutput {
    let corner = billboardCorner(input.vertex_position, input.instanceIndex, uniform.matrix_view);
    var output: VertexOutput;
    output.position = uniform.matrix_viewProjection * vec4f(corner.position, 1.0);
    output.uvAndAlpha = vec3f(corner.uv, corner.alpha);
    return output;
}`;

const VERTEX_GLSL = /* glsl */ `
attribute vec3 vertex_position;
uniform mat4 matrix_view;
uniform mat4 matrix_viewProjection;
varying vec3 uvAndAlpha;

void main() {
    BillboardCorner corner = billboardCorner(vertex_position, uint(gl_InstanceID), matrix_view);
    gl_Position = matrix_viewProjection * vec4(corner.position, 1.0);
    uvAndAlpha = vec3(corner.uv, corner.alpha);
}`;

const OUTPUT_CHUNKS = `
#include "gammaPS"
#include "tonemappingPS"
#include "fogPS"
`;

const FRAGMENT_WGSL = /* wgsl */ `
uniform billboardColor: vec4f;
var billboardMap: texture_2d<f32>;
var billboardMapSampler: sampler;
varying uvAndAlpha: vec3f;

@fragment
fn fragmentMain(input: FragmentInput) -> FragmentOutput {
    let texel = textureSample(billboardMap, billboardMapSampler, input.uvAndAlpha.xy);
    let color = gammaCorrectOutput(toneMap(addFog(uniform.billboardColor.rgb * {BILLBOARD_DECODE}(texel))));
    var output: FragmentOutput;
    output.color = vec4f(color, uniform.billboardColor.a * texel.a * input.uvAndAlpha.z);
    return output;
}`;

const FRAGMENT_GLSL = /* glsl */ `
uniform vec4 billboardColor;
uniform sampler2D billboardMap;
varying vec3 uvAndAlpha;

void main() {
    vec4 texel = texture2D(billboardMap, uvAndAlpha.xy);
    vec3 color = gammaCorrectOutput(toneMap(addFog(billboardColor.rgb * {BILLBOARD_DECODE}(texel))));
    gl_FragColor = vec4(color, billboardColor.a * texel.a * uvAndAlpha.z);
}`;

export function createBillboardMaterial(): ShaderMaterial {
    const material = new ShaderMaterial({
        uniqueName: 'gridwork-billboard',
        attributes: { vertex_position: SEMANTIC_POSITION },
        vertexWGSL: assemble(billboardShader, 'wgsl') + VERTEX_WGSL,
        vertexGLSL: assemble(billboardShader, 'glsl') + VERTEX_GLSL,
        fragmentWGSL: OUTPUT_CHUNKS + FRAGMENT_WGSL,
        fragmentGLSL: OUTPUT_CHUNKS + FRAGMENT_GLSL
    });
    material.name = 'Gridwork particles';
    material.blendType = BLEND_NORMAL;
    material.depthWrite = false;
    material.cull = CULLFACE_NONE;
    return material;
}
