// The engine's bare WebGL2 device reports a weak one's limits, but the driver under it still allows more. These checks
// log an error, which fails the test, wherever a weak device would have refused.

import * as pc from 'playcanvas';

const LIMITS = { drawBuffers: 4, textureUnits: 16, textureSize: 4096, vertexVectors: 256, fragmentVectors: 224 };
const FLOAT32_FORMATS = [pc.PIXELFORMAT_R32F, pc.PIXELFORMAT_RG32F, pc.PIXELFORMAT_RGB32F, pc.PIXELFORMAT_RGBA32F];

const devices = new WeakMap();

function atMost(limit, value, user) {
    if (value > LIMITS[limit]) {
        console.error(`A weak device allows ${LIMITS[limit]} for ${limit}, and ${user} takes ${value}.`);
    }
}

function before(gl, name, check) {
    const original = gl[name];
    gl[name] = (...values) => {
        check(...values);
        return original.apply(gl, values);
    };
}

/** Uniforms are counted without packing, in each stage whose source names them, which can only overstate them. */
function checkProgram(gl, program, user) {
    const rows = { [gl.FLOAT_MAT2]: 2, [gl.FLOAT_MAT3]: 3, [gl.FLOAT_MAT4]: 4 };
    const samplers = Object.keys(WebGL2RenderingContext).flatMap((name) =>
        /SAMPLER_[23C]/.test(name) ? gl[name] : []
    );
    const length = gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS);
    const uniforms = Array.from({ length }, (_, i) => gl.getActiveUniform(program, i));
    const total = (list) => list.reduce((sum, { type, size }) => sum + size * (rows[type] ?? 1), 0);
    atMost('textureUnits', total(uniforms.filter(({ type }) => samplers.includes(type))), user);
    for (const shader of gl.getAttachedShaders(program) ?? []) {
        const words = new Set(gl.getShaderSource(shader).match(/\w+/g));
        const own = uniforms.filter(({ name, type }) => !samplers.includes(type) && words.has(/\w+/.exec(name)[0]));
        const isVertex = gl.getShaderParameter(shader, gl.SHADER_TYPE) === gl.VERTEX_SHADER;
        atMost(isVertex ? 'vertexVectors' : 'fragmentVectors', total(own), user);
    }
}

/** @param device - A bare WebGL2 device. It may have taken over the context of an earlier one. */
export function holdToWeakDevice(device) {
    const { gl } = device;
    const watched = devices.has(gl);
    devices.set(gl, device);
    if (watched) {
        return;
    }
    const checked = new WeakSet();
    const checkDraw = () => {
        const { shader, blendState, renderTarget } = devices.get(gl);
        const program = shader?.impl.glProgram;
        if (program && !checked.has(program) && !gl.isContextLost()) {
            checked.add(program);
            checkProgram(gl, program, shader.name);
        }
        if (blendState.blend && FLOAT32_FORMATS.includes(renderTarget?.colorBuffer?.format)) {
            console.error(`A weak device cannot blend float32, as ${shader.name} does.`);
        }
    };
    for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
        before(gl, name, checkDraw);
    }
    before(gl, 'drawBuffers', (buffers) => atMost('drawBuffers', buffers.length, 'a render target'));
    for (const name of ['texImage2D', 'texStorage2D']) {
        before(gl, name, (...values) =>
            atMost('textureSize', Math.max(values[3], values[4]) * Number(values.length !== 6), 'a texture')
        );
    }
}
