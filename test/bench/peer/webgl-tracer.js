import { DataTexture, FloatType, RGFormat, ShaderMaterial, WebGLRenderer, WebGLRenderTarget } from 'three';
import { FullScreenQuad } from 'three/addons/postprocessing/Pass.js';
import { BVHShaderGLSL, MeshBVHUniformStruct } from 'three-mesh-bvh';

import { webglAdapterName } from '../page/gpu.js';

import { stackDepth } from './bvh.js';

const MAX_WIDTH = 512;

/** The peer's ray has no length, which would flatter us: start its search from the length passed in `dist`. */
function boundedRayFunctions() {
    const unbounded = 'float triangleDistance = INFINITY;';
    if (!BVHShaderGLSL.bvh_ray_functions.includes(unbounded)) {
        throw new Error('The ray functions of three-mesh-bvh have changed, and its ray cannot be given a length.');
    }
    return BVHShaderGLSL.bvh_ray_functions.replace(unbounded, 'float triangleDistance = dist;');
}

// The peer has no top-level tree on WebGL2, so each mesh is traced in turn, as far as the nearest hit so far.
const fragmentShader = (trees) => /* glsl */ `
    precision highp usampler2D;
    ${BVHShaderGLSL.common_functions}
    ${BVHShaderGLSL.bvh_struct_definitions}
    ${boundedRayFunctions()}

    uniform sampler2D segments;
    uniform BVH ${trees.join(', ')};

    vec2 segmentPair(int pair) {
        return texelFetch(segments, ivec2(3 * int(gl_FragCoord.x) + pair, gl_FragCoord.y), 0).xy;
    }

    void main() {
        vec2 middle = segmentPair(1);
        vec3 start = vec3(segmentPair(0), middle.x);
        vec3 end = vec3(middle.y, segmentPair(2));
        float reach = distance(start, end);
        vec3 direction = (end - start) / reach;

        uvec4 face = uvec4(0);
        vec3 normal = vec3(0), barycoord = vec3(0);
        float side = 0.0, dist = reach;
        ${trees.map((tree) => `bvhIntersectFirstHit(${tree}, start, direction, face, normal, barycoord, side, dist);`).join('\n')}
        gl_FragColor = vec4(dist < reach ? max(dist, 0.0) / reach : -1.0, normal);
    }
`;

function treeUniform(bvh) {
    const value = new MeshBVHUniformStruct();
    value.updateFrom(bvh);
    return { value };
}

/** three-mesh-bvh as a fragment pass over `count` segments, a power of two. Hits are laid out as on WebGPU. */
export function createWebglTracer(bvhs, count) {
    const renderer = new WebGLRenderer({ powerPreference: 'high-performance' });
    renderer.autoClear = false;

    const width = Math.min(count, MAX_WIDTH);
    const height = count / width;
    // Three two-float texels a segment take the caller's array as it is, without repacking.
    const input = new DataTexture(null, 3 * width, height, RGFormat, FloatType);
    const output = new WebGLRenderTarget(width, height, { type: FloatType, depthBuffer: false });
    const trees = Object.fromEntries(bvhs.map((bvh, i) => [`bvh${i}`, treeUniform(bvh)]));
    const quad = new FullScreenQuad(
        new ShaderMaterial({
            // The default epsilon would accept hits just behind a segment's start.
            defines: { BVH_STACK_DEPTH: stackDepth(bvhs), TRI_INTERSECT_EPSILON: '0.0' },
            uniforms: { segments: { value: input }, ...trees },
            vertexShader: 'void main() { gl_Position = vec4(position, 1.0); }',
            fragmentShader: fragmentShader(Object.keys(trees))
        })
    );

    const traceAnd = (read) => async () => {
        const hits = new Float32Array(4 * count);
        renderer.setRenderTarget(output);
        quad.render(renderer);
        await read.call(renderer, output, 0, 0, width, height, hits);
        return hits;
    };

    return {
        adapter: webglAdapterName(renderer.getContext()),
        upload(segments) {
            input.image.data = segments;
            input.needsUpdate = true;
        },
        followGeometry: () => bvhs.forEach((bvh, i) => trees[`bvh${i}`].value.updateFrom(bvh)),
        trace: traceAnd(renderer.readRenderTargetPixels),
        traceWithoutBlocking: traceAnd(renderer.readRenderTargetPixelsAsync)
    };
}
