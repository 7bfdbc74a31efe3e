import { DepthState, FUNC_LESS, RenderTarget, SEMANTIC_POSITION, ShaderUtils, Vec4 } from 'playcanvas';
import type { GraphicsDevice, RenderPassShaderQuad, Shader, Texture } from 'playcanvas';

import type { Binding } from './bindings.js';
import { createQuadPass } from './engine.js';
import type { GpuArray } from './gpu-array.js';
import type { KernelBackend, KernelDeclaration } from './kernel-declaration.js';
import { cachedShader } from './shader-cache.js';
import { assemble } from './shader-module.js';
import type { ShaderModule } from './shader-module.js';
import { TEXEL_ROW_LENGTH } from './texel-layout.js';

function entryPoint(fields: readonly string[], updates: boolean, statement: string): string {
    const forFields = (line: (field: string, i: number) => string): string => fields.map(line).join('\n');
    return `${updates ? forFields((field) => `uniform highp usampler2D ${field};`) : ''}
uniform uint kernelFirst;
uniform uint kernelCount;
uniform uint kernelLength;
void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    uint index = uint(texel.y * ${TEXEL_ROW_LENGTH} + texel.x);
    uint ordinal = index - kernelFirst + (index < kernelFirst ? kernelLength : 0u);
    bool inRange = index < kernelLength && ordinal < kernelCount;
    ${updates ? forFields((field) => `${field}_own = texelFetch(${field}, texel, 0);`) : ''}
    ${statement}
    ${forFields((field, i) => `pcFragColor${i} = ${field}_own;`)}
}`;
}

/**
 * A kernel as a fragment pass. A sieve writes depth wherever it finishes, and the early depth test then keeps the main
 * function from running there.
 */
export class FragmentBackend implements KernelBackend {
    private readonly device: GraphicsDevice;
    private readonly passes = new Map<unknown, RenderPassShaderQuad[]>();
    private readonly rows = new Vec4();

    constructor(
        private readonly name: string,
        private readonly output: GpuArray,
        private readonly declaration: KernelDeclaration
    ) {
        this.device = output.device;
    }

    run(inputs: ReadonlyMap<string, Binding>, first: number, count: number): void {
        const { output } = this;
        const { scope } = this.device;
        inputs.forEach((value, name) => scope.resolve(name).setValue(value));
        scope.resolve('kernelFirst').setValue(first);
        scope.resolve('kernelCount').setValue(count);
        scope.resolve('kernelLength').setValue(output.length);

        if (this.declaration.updates) {
            output.swapTextures();
        }
        const wrapped = first + count - output.length;
        if (wrapped <= 0) {
            this.drawRows(first, first + count);
        } else if (first - wrapped < TEXEL_ROW_LENGTH) {
            this.drawRows(0, output.length);
        } else {
            this.drawRows(first, output.length);
            this.drawRows(0, wrapped);
        }
    }

    destroy(): void {
        for (const passes of this.passes.values()) {
            passes[0].renderTarget?.destroy();
            passes.forEach((pass) => pass.destroy());
        }
    }

    private drawRows(first: number, end: number): void {
        const textures = this.output.resources as Texture[];
        const passes = this.passes.get(textures) ?? this.createPasses(textures);
        const top = Math.floor(first / TEXEL_ROW_LENGTH);
        this.rows.set(0, top, Math.min(end, textures[0].width), Math.ceil(end / TEXEL_ROW_LENGTH) - top);
        for (const pass of passes) {
            pass.render();
        }
    }

    private createPasses(textures: Texture[]): RenderPassShaderQuad[] {
        const { main, sieve } = this.declaration;
        const target = new RenderTarget({ name: this.name, colorBuffers: textures, depth: Boolean(sieve) });
        let passes: RenderPassShaderQuad[];
        if (sieve) {
            // A shader that may discard can lose the early depth test. So the sieve alone checks the range.
            passes = [
                this.createPass(target, sieve, 'if (inRange && !kernelSieve(index)) discard;'),
                this.createPass(target, main, 'kernelMain(index);')
            ];
            passes[0].setClearDepth(1);
            passes[0].setStoreDepth(true);
            passes[0].depthState = new DepthState(FUNC_LESS, true);
            passes[1].depthState = new DepthState(FUNC_LESS, false);
        } else {
            passes = [this.createPass(target, main, 'if (!inRange) discard;\nkernelMain(index);')];
        }
        this.passes.set(textures, passes);
        return passes;
    }

    private createPass(target: RenderTarget, module: ShaderModule, statement: string): RenderPassShaderQuad {
        const pass = createQuadPass(this.device);
        pass.name = this.name;
        pass.shader = this.compile(module, statement);
        pass.viewport = this.rows;
        pass.init(target);
        return pass;
    }

    private compile(module: ShaderModule, statement: string): Shader {
        const { fields } = this.output;
        const source = `${assemble(module, 'glsl')}\n${entryPoint(fields, Boolean(this.declaration.updates), statement)}`;
        return cachedShader(this.device, module.name, source, (uniqueName) =>
            ShaderUtils.createShader(this.device, {
                uniqueName,
                attributes: { vertex_position: SEMANTIC_POSITION },
                vertexChunk: 'fullscreenQuadVS',
                fragmentGLSL: source,
                fragmentOutputTypes: fields.map(() => 'uvec4')
            })
        );
    }
}
