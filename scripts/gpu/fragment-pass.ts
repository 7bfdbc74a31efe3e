import { PRIMITIVE_TRIANGLES, RenderTarget, ShaderUtils, Vec4 } from 'playcanvas';
import type { GraphicsDevice, RenderPass, Texture, WebglGraphicsDevice } from 'playcanvas';

import { noteIfRefused } from './device-problem.js';
import { createRenderPass } from './engine.js';
import { cachedShader } from './shader-cache.js';
import { TEXEL_ROW_LENGTH } from './texel-layout.js';

/** A GLSL program that writes `uvec4`s, and takes its vertices from `gl_VertexID`. */
export interface FragmentProgram {
    readonly name: string;
    readonly vertex: string;
    readonly fragment: string;
}

/** A kernel's name, and the folder of its shader. */
export interface KernelLabel {
    readonly name: string;
    readonly folder?: string;
}

/** What a pass draws. It may be changed between runs. */
export interface Drawing {
    readonly primitive: { type: number; base: number; baseVertex: number; count: number; indexed: false };

    /** The rectangle that it is confined to; by default, the whole target. */
    readonly scissor?: Vec4;
}

/** The passes of one kernel. */
export interface FragmentRunner {
    /** Runs it on the elements in range that lie in some rows, and in their first `width` columns. */
    drawRows(top: number, bottom: number, width: number): void;
    destroy(): void;
}

/** For COVERING_VERTEX_SHADER. */
export function coveringTriangle(): Required<Drawing> {
    return {
        primitive: { type: PRIMITIVE_TRIANGLES, base: 0, baseVertex: 0, count: 3, indexed: false },
        scissor: new Vec4()
    };
}

/** One triangle that covers the viewport. Two would each run the fragments along their diagonal. */
export const COVERING_VERTEX_SHADER = `void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
}`;

/** The GLSL round a kernel's function: its element's index, and loading and storing that element. */
export function elementGlue(fields: readonly string[], loads: boolean, stored = fields): string {
    const forFields = (line: (field: string) => string): string => fields.map(line).join('\n');
    return `${forFields((field) => `uniform highp usampler2D ${field};`)}
uniform uint kernelFirst;
uniform uint kernelCount;
uniform uint kernelLength;
uint kernelIndex(ivec2 texel) {
    return uint(texel.y * ${TEXEL_ROW_LENGTH} + texel.x);
}
bool kernelInRange(uint index) {
    return index < kernelLength && index - kernelFirst + (index < kernelFirst ? kernelLength : 0u) < kernelCount;
}
void kernelLoad(ivec2 texel) {
    ${loads ? forFields((field) => `${field}_own = texelFetch(${field}, texel, 0);`) : ''}
}
void kernelStore() {
    ${stored.map((field, i) => `pcFragColor${i} = ${field}_own;`).join('\n')}
}`;
}

export function createFragmentPass(
    { name, folder }: KernelLabel,
    program: FragmentProgram,
    textures: Texture[],
    drawing: Drawing
): RenderPass {
    const device = textures[0].device as WebglGraphicsDevice;
    const shader = cachedShader(device, program.name, program.vertex + program.fragment, (uniqueName) =>
        ShaderUtils.createShader(device, {
            uniqueName,
            attributes: {},
            vertexGLSL: program.vertex,
            fragmentGLSL: program.fragment,
            fragmentOutputTypes: textures.map(() => 'uvec4')
        })
    );
    const pass = createRenderPass(device);
    pass.name = name;
    pass.init(new RenderTarget({ name, colorBuffers: textures, depth: false }));
    pass.execute = () => {
        const { primitive, scissor } = drawing;
        if (scissor) {
            device.setScissor(scissor.x, scissor.y, scissor.z, scissor.w);
        }
        device.setDrawStates();
        device.setShader(shader);
        (device as GraphicsDevice).draw(primitive);
        noteIfRefused(shader, folder, program.name);
    };
    return pass;
}

export function destroyFragmentPass(pass: RenderPass): void {
    pass.renderTarget?.destroy();
    pass.destroy();
}
