import { SEMANTIC_NORMAL, SEMANTIC_POSITION, SEMANTIC_TEXCOORD0, ShaderMaterial } from 'playcanvas';

import lightingShader from '#shaders/particles/drawing/lighting.wgsl';
import spriteShader from '#shaders/particles/drawing/sprite.wgsl';
import fogShader from '#shaders/shading/volume-fog.wgsl';

import type { ShaderModule } from '../../gpu/shader-module.js';
import type { ShaderSwitches } from '../../gpu/shader-switches.js';

// Entry points only, once for each language: they join shaders/particles/drawing to the engine's chunks.

const SKY_CHUNKS = `
#ifdef DRAW_SKY
#include "decodePS"
#include "envAtlasPS"
#include "sphericalPS"
#endif`;

const VERTEX_WGSL = /* wgsl */ `${SKY_CHUNKS}
attribute vertex_position: vec4f;
uniform matrix_view: mat4x4f;
uniform matrix_viewProjection: mat4x4f;
varying drawnColor: vec4f;
varying drawnUv: vec2f;
#ifdef DRAW_MESH
attribute vertex_normal: vec3f;
attribute vertex_texCoord0: vec2f;
#endif
#ifdef DRAW_SOFT
varying drawnDepth: f32;
#endif
#ifdef DRAW_VOLUME_FOG
uniform view_position: vec3f;
varying drawnFog: vec4f;
#endif
#ifdef DRAW_SKY
var drawSky: texture_2d<f32>;
var drawSkySampler: sampler;
uniform cubeMapRotationMatrix: mat3x3f;
uniform skyboxIntensity: f32;
#else
uniform light_globalAmbient: vec3f;
#endif

@vertex
fn vertexMain(input: VertexInput) -> VertexOutput {
    #ifdef DRAW_MESH
    let drawn = drawVertex(input.vertex_position, input.vertex_normal, input.vertex_texCoord0, input.instanceIndex, uniform.matrix_view);
    #else
    let drawn = drawVertex(input.vertex_position, vec3f(0.0), vec2f(0.0), input.instanceIndex, uniform.matrix_view);
    #endif
    var output: VertexOutput;
    output.position = uniform.matrix_viewProjection * vec4f(drawn.position, 1.0);
    output.drawnUv = drawn.uv;
    output.drawnColor = drawn.color;
    #ifdef DRAW_SKY
    let sky = toSphericalUv(normalize(drawn.normal * uniform.cubeMapRotationMatrix) * vec3f(-1.0, 1.0, 1.0));
    let texel = textureSampleLevel(drawSky, drawSkySampler, mapUv(sky, vec4f(128.0, 384.0, 64.0, 32.0) / atlasSize), 0.0);
    output.drawnColor *= vec4f(lightingAt(drawn, uniform.skyboxIntensity * {DRAW_SKY_DECODE}(texel)), 1.0);
    #elif defined(DRAW_LIT)
    output.drawnColor *= vec4f(lightingAt(drawn, uniform.light_globalAmbient), 1.0);
    #endif
    #ifdef DRAW_SOFT
    output.drawnDepth = -(uniform.matrix_view * vec4f(drawn.position, 1.0)).z;
    #endif
    #ifdef DRAW_VOLUME_FOG
    output.drawnFog = fogBetween(uniform.view_position, drawn.position);
    #endif
    return output;
}`;

const VERTEX_GLSL = /* glsl */ `${SKY_CHUNKS}
attribute vec4 vertex_position;
uniform mat4 matrix_view;
uniform mat4 matrix_viewProjection;
varying vec4 drawnColor;
varying vec2 drawnUv;
#ifdef DRAW_MESH
attribute vec3 vertex_normal;
attribute vec2 vertex_texCoord0;
#endif
#ifdef DRAW_SOFT
varying float drawnDepth;
#endif
#ifdef DRAW_VOLUME_FOG
uniform vec3 view_position;
varying vec4 drawnFog;
#endif
#ifdef DRAW_SKY
uniform highp sampler2D drawSky;
uniform mat3 cubeMapRotationMatrix;
uniform float skyboxIntensity;
#else
uniform vec3 light_globalAmbient;
#endif

void main() {
    #ifdef DRAW_MESH
    LookVertex drawn = drawVertex(vertex_position, vertex_normal, vertex_texCoord0, uint(gl_InstanceID), matrix_view);
    #else
    LookVertex drawn = drawVertex(vertex_position, vec3(0.0), vec2(0.0), uint(gl_InstanceID), matrix_view);
    #endif
    gl_Position = matrix_viewProjection * vec4(drawn.position, 1.0);
    drawnUv = drawn.uv;
    drawnColor = drawn.color;
    #ifdef DRAW_SKY
    vec2 sky = toSphericalUv(normalize(drawn.normal * cubeMapRotationMatrix) * vec3(-1.0, 1.0, 1.0));
    vec4 texel = textureLod(drawSky, mapUv(sky, vec4(128.0, 384.0, 64.0, 32.0) / atlasSize), 0.0);
    drawnColor.rgb *= lightingAt(drawn, skyboxIntensity * {DRAW_SKY_DECODE}(texel));
    #elif defined(DRAW_LIT)
    drawnColor.rgb *= lightingAt(drawn, light_globalAmbient);
    #endif
    #ifdef DRAW_SOFT
    drawnDepth = -(matrix_view * vec4(drawn.position, 1.0)).z;
    #endif
    #ifdef DRAW_VOLUME_FOG
    drawnFog = fogBetween(view_position, drawn.position);
    #endif
}`;

const OUTPUT_CHUNKS = `
#include "gammaPS"
#include "tonemappingPS"
#include "fogPS"
#ifdef DRAW_SOFT
#include "screenDepthPS"
#endif`;

const FRAGMENT_WGSL = /* wgsl */ `${OUTPUT_CHUNKS}
varying drawnColor: vec4f;
varying drawnUv: vec2f;
uniform drawCutOff: f32;
#ifdef DRAW_MAP
var drawMap: texture_2d<f32>;
var drawMapSampler: sampler;
#endif
#ifdef DRAW_SOFT
varying drawnDepth: f32;
uniform drawHardness: f32;
#endif
#ifdef DRAW_VOLUME_FOG
varying drawnFog: vec4f;
#endif

@fragment
fn fragmentMain(input: FragmentInput) -> FragmentOutput {
    #ifdef DRAW_MAP
    let texel = textureSample(drawMap, drawMapSampler, input.drawnUv);
    let picture = vec4f({DRAW_MAP_DECODE}(texel), texel.a);
    #else
    let picture = spritePicture(input.drawnUv);
    #endif
    var color = input.drawnColor.rgb * picture.rgb;
    var opacity = input.drawnColor.a;
    #ifdef DRAW_SOFT
    opacity *= saturate(uniform.drawHardness * (getLinearScreenDepthFrag() - input.drawnDepth));
    #endif
    #ifdef DRAW_CUT_OUT
    if (picture.a * opacity < uniform.drawCutOff) { discard; }
    #endif
    #ifdef DRAW_VOLUME_FOG
    color = spriteThroughFog(color, picture.a, input.drawnFog);
    #endif
    #ifdef DRAW_FOG
    dBlendModeFogFactor = spriteFogShare(picture.a);
    color = addFog(color);
    #endif
    #ifdef DRAW_TONE_MAP
    color = toneMap(color);
    #endif
    var output: FragmentOutput;
    output.color = spriteBlend(gammaCorrectOutput(color), picture.a, opacity);
    return output;
}`;

const FRAGMENT_GLSL = /* glsl */ `${OUTPUT_CHUNKS}
varying vec4 drawnColor;
varying vec2 drawnUv;
uniform float drawCutOff;
#ifdef DRAW_MAP
uniform highp sampler2D drawMap;
#endif
#ifdef DRAW_SOFT
varying float drawnDepth;
uniform float drawHardness;
#endif
#ifdef DRAW_VOLUME_FOG
varying vec4 drawnFog;
#endif

void main() {
    #ifdef DRAW_MAP
    vec4 texel = texture2D(drawMap, drawnUv);
    vec4 picture = vec4({DRAW_MAP_DECODE}(texel), texel.a);
    #else
    vec4 picture = spritePicture(drawnUv);
    #endif
    vec3 color = drawnColor.rgb * picture.rgb;
    float opacity = drawnColor.a;
    #ifdef DRAW_SOFT
    opacity *= clamp(drawHardness * (getLinearScreenDepth() - drawnDepth), 0.0, 1.0);
    #endif
    #ifdef DRAW_CUT_OUT
    if (picture.a * opacity < drawCutOff) discard;
    #endif
    #ifdef DRAW_VOLUME_FOG
    color = spriteThroughFog(color, picture.a, drawnFog);
    #endif
    #ifdef DRAW_FOG
    dBlendModeFogFactor = spriteFogShare(picture.a);
    color = addFog(color);
    #endif
    #ifdef DRAW_TONE_MAP
    color = toneMap(color);
    #endif
    gl_FragColor = spriteBlend(gammaCorrectOutput(color), picture.a, opacity);
}`;

/**
 * @param shape - Defines `drawVertex`.
 * @param switches - Those in capitals choose among the lines above.
 */
export function createParticleMaterial(shape: ShaderModule, switches: ShaderSwitches): ShaderMaterial {
    const names = switches.key.split(',');
    const includes = [
        shape,
        ...(names.includes('DRAW_LIT') ? [lightingShader] : []),
        ...(names.includes('DRAW_VOLUME_FOG') ? [fogShader] : [])
    ];
    const vertex = switches.apply({ name: shape.name, includes, wgsl: '', glsl: '' });
    const fragment = switches.apply(spriteShader);
    const ofMesh = { vertex_normal: SEMANTIC_NORMAL, vertex_texCoord0: SEMANTIC_TEXCOORD0 };
    const material = new ShaderMaterial({
        uniqueName: `gridwork-particle-${shape.name}`,
        attributes: { vertex_position: SEMANTIC_POSITION, ...(names.includes('DRAW_MESH') && ofMesh) },
        vertexWGSL: vertex.wgsl + VERTEX_WGSL,
        vertexGLSL: vertex.glsl + VERTEX_GLSL,
        fragmentWGSL: fragment.wgsl + FRAGMENT_WGSL,
        fragmentGLSL: fragment.glsl + FRAGMENT_GLSL
    });
    material.name = 'Gridwork particles';
    names.filter((name) => name.startsWith('DRAW_')).forEach((name) => material.setDefine(name, true));
    return material;
}
