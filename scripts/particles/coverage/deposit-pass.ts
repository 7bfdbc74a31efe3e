import {
    BLENDEQUATION_ADD,
    BLENDMODE_ONE,
    BlendState,
    PRIMITIVE_TRIANGLES,
    QuadRender,
    SEMANTIC_POSITION,
    ShaderUtils,
    TYPE_FLOAT32,
    VertexBuffer,
    VertexFormat
} from 'playcanvas';
import type { GraphicsDevice, RenderPass, RenderTarget } from 'playcanvas';

import depositShader from '#shaders/particles/coverage/deposit.wgsl';
import spotShader from '#shaders/particles/coverage/spot.wgsl';

import { noteIfRefused } from '../../gpu/device-problem.js';
import { createRenderPass } from '../../gpu/engine.js';
import { cachedShader } from '../../gpu/shader-cache.js';
import { assemble } from '../../gpu/shader-module.js';

import { COAT_SPOT_CELLS } from './coat-layout.js';

/** The engine binds a shader's inputs only to draw a quad, so the vertices that are a quad's draw nothing. */
const QUAD_VERTICES = 6;

// Entry points only, once for each language. A texture's first row is at the top in one, and at the bottom in the other.

const VERTEX_WGSL = /* wgsl */ `
uniform depositScale: vec2f;
varying spotOffset: vec3f;
varying spotPeak: vec4f;

@vertex
fn vertexMain(input: VertexInput) -> VertexOutput {
    let corner = depositCorner(select(0u, input.vertexIndex - ${QUAD_VERTICES}u, input.vertexIndex >= ${QUAD_VERTICES}u));
    var output: VertexOutput;
    output.position = vec4f((corner.position * uniform.depositScale - 1.0) * vec2f(1.0, -1.0), 0.5, 1.0);
    output.spotOffset = corner.offset;
    output.spotPeak = corner.amounts;
    return output;
}`;

const VERTEX_GLSL = /* glsl */ `
uniform vec2 depositScale;
varying vec3 spotOffset;
varying vec4 spotPeak;

void main() {
    DepositCorner corner = depositCorner(uint(max(gl_VertexID - ${QUAD_VERTICES}, 0)));
    gl_Position = vec4(corner.position * depositScale - 1.0, 0.5, 1.0);
    spotOffset = corner.offset;
    spotPeak = corner.amounts;
}`;

const FRAGMENT_WGSL = /* wgsl */ `
varying spotOffset: vec3f;
varying spotPeak: vec4f;

@fragment
fn fragmentMain(input: FragmentInput) -> FragmentOutput {
    var output: FragmentOutput;
    output.color = spotAmounts(input.spotOffset, input.spotPeak);
    return output;
}`;

const FRAGMENT_GLSL = /* glsl */ `
varying vec3 spotOffset;
varying vec4 spotPeak;

void main() {
    gl_FragColor = spotAmounts(spotOffset, spotPeak);
}`;

/** Adds a spot to a sheet for each logged contact. Its inputs are bound through the device's scope. */
export class DepositPass {
    private readonly quad: QuadRender;
    private readonly pass: RenderPass;
    private readonly scale: Float32Array;

    /** Never read. The engine's cache of WebGPU pipelines takes no vertex buffer for the quad's, which is too short. */
    private readonly standIn: VertexBuffer;

    constructor(target: RenderTarget, contacts: number) {
        const { device } = target.colorBuffer;
        const code = {
            vertexWGSL: assemble(depositShader, 'wgsl') + VERTEX_WGSL,
            vertexGLSL: assemble(depositShader, 'glsl') + VERTEX_GLSL,
            fragmentWGSL: assemble(spotShader, 'wgsl') + FRAGMENT_WGSL,
            fragmentGLSL: assemble(spotShader, 'glsl') + FRAGMENT_GLSL
        };
        const shader = cachedShader(device, 'deposit', code.vertexWGSL + code.fragmentWGSL, (uniqueName) =>
            ShaderUtils.createShader(device, { uniqueName, attributes: {}, ...code })
        );
        const adding = new BlendState(true, BLENDEQUATION_ADD, BLENDMODE_ONE, BLENDMODE_ONE);
        const count = 3 * COAT_SPOT_CELLS * contacts;
        const spots = { type: PRIMITIVE_TRIANGLES, base: QUAD_VERTICES, baseVertex: 0, count, indexed: false };

        this.scale = Float32Array.of(2 / target.width, 2 / target.height);
        const format = new VertexFormat(device, [{ semantic: SEMANTIC_POSITION, components: 1, type: TYPE_FLOAT32 }]);
        format.instancing = true;
        this.standIn = new VertexBuffer(device, format, 1, { data: new ArrayBuffer(4) });
        this.quad = new QuadRender(shader);
        this.pass = createRenderPass(device);
        this.pass.name = 'GridworkDeposit';
        this.pass.init(target);
        this.pass.execute = () => {
            device.setDrawStates(adding);
            this.quad.render();
            device.setVertexBuffer(this.standIn);
            (device as GraphicsDevice).draw(spots);
            noteIfRefused(shader, depositShader.folder, depositShader.name);
        };
    }

    run(): void {
        this.pass.device.scope.resolve('depositScale').setValue(this.scale);
        this.pass.render();
    }

    destroy(): void {
        this.standIn.destroy();
        this.quad.destroy();
        this.pass.destroy();
    }
}
