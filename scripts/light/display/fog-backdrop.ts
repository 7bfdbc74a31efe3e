import { BLEND_PREMULTIPLIED, CULLFACE_NONE, Mesh, SEMANTIC_POSITION, ShaderMaterial } from 'playcanvas';
import type { AppBase } from 'playcanvas';

import backdropShader from '#shaders/light/backdrop.wgsl';

import { assemble } from '../../gpu/shader-module.js';

import { Overlay } from './overlay.js';

// Entry points only, once for each language: they join shaders/light/backdrop.wgsl to the engine's chunks.

const VERTEX_WGSL = /* wgsl */ `
attribute vertex_position: vec3f;
varying screenPoint: vec2f;

@vertex
fn vertexMain(input: VertexInput) -> VertexOutput {
    var output: VertexOutput;
    output.position = vec4f(input.vertex_position, 1.0);
    output.screenPoint = input.vertex_position.xy;
    return output;
}`;

const VERTEX_GLSL = /* glsl */ `
attribute vec3 vertex_position;
varying vec2 screenPoint;

void main() {
    gl_Position = vec4(vertex_position, 1.0);
    screenPoint = vertex_position.xy;
}`;

const OUTPUT_CHUNKS = `
#include "gammaPS"
#include "tonemappingPS"
`;

const FRAGMENT_WGSL = /* wgsl */ `
uniform matrix_projection: mat4x4f;
uniform matrix_viewInverse: mat4x4f;
varying screenPoint: vec2f;

@fragment
fn fragmentMain(input: FragmentInput) -> FragmentOutput {
    let fog = backdropFog(input.screenPoint, uniform.matrix_projection, uniform.matrix_viewInverse);
    var output: FragmentOutput;
    output.color = vec4f(gammaCorrectOutput(toneMap(fog.rgb)), 1.0 - gammaCorrectOutput(fog.aaa).r);
    return output;
}`;

const FRAGMENT_GLSL = /* glsl */ `
uniform mat4 matrix_projection;
uniform mat4 matrix_viewInverse;
varying vec2 screenPoint;

void main() {
    vec4 fog = backdropFog(screenPoint, matrix_projection, matrix_viewInverse);
    gl_FragColor = vec4(gammaCorrectOutput(toneMap(fog.rgb)), 1.0 - gammaCorrectOutput(fog.aaa).r);
}`;

/** Draws the fog in front of the sky. It lies on the far plane, and materials draw the fog in front of themselves. */
export function createFogBackdrop(app: AppBase): Overlay {
    const material = new ShaderMaterial({
        uniqueName: 'gridwork-fog-backdrop',
        attributes: { vertex_position: SEMANTIC_POSITION },
        vertexWGSL: VERTEX_WGSL,
        vertexGLSL: VERTEX_GLSL,
        fragmentWGSL: OUTPUT_CHUNKS + assemble(backdropShader, 'wgsl') + FRAGMENT_WGSL,
        fragmentGLSL: OUTPUT_CHUNKS + assemble(backdropShader, 'glsl') + FRAGMENT_GLSL
    });
    Object.assign(material, { blendType: BLEND_PREMULTIPLIED, depthWrite: false, cull: CULLFACE_NONE });

    const mesh = new Mesh(app.graphicsDevice);
    mesh.setPositions([-1, -1, 1, 3, -1, 1, -1, 3, 1]);
    mesh.update();
    const overlay = new Overlay(app, mesh, material);

    // Before everything else that is transparent.
    overlay.meshInstance.drawBucket = 255;
    return overlay;
}
