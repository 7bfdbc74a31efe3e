import { Color, FILTER_NEAREST, PIXELFORMAT_R8U, PIXELFORMAT_RGBA32U, PRIMITIVE_POINTS, Texture } from 'playcanvas';
import type { RenderPass } from 'playcanvas';

import backlogShader from '#shaders/gpu/backlog.wgsl';

import {
    COVERING_VERTEX_SHADER,
    coveringTriangle,
    createFragmentPass,
    destroyFragmentPass,
    elementGlue
} from './fragment-pass.js';
import type { Drawing, FragmentProgram, FragmentRunner } from './fragment-pass.js';
import type { GpuArray } from './gpu-array.js';
import { assemble } from './shader-module.js';
import type { ShaderModule } from './shader-module.js';
import { TEXEL_ROW_LENGTH, TILE_SIDE } from './texel-layout.js';

const TILES_PER_ROW = TEXEL_ROW_LENGTH / TILE_SIDE;
const HALF_TILE = TILE_SIDE ** 2 / 2;

const TILE_VARYINGS = `flat varying uvec4 tileLow;
flat varying uvec4 tileHigh;
flat varying ivec3 tileCounts; // in the low half, in all, and the side of their square`;

/** Gathers a tile's flags into bits, half of them for each texel. */
const GATHER = `uniform highp usampler2D kernelUnfinished;
void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    ivec2 corner = ivec2(texel.x >> 1, texel.y) * ${TILE_SIDE} + ivec2(0, (texel.x & 1) * ${TILE_SIDE / 2});
    uvec4 words = uvec4(0u);
    for (int bit = 31; bit >= 0; bit--) {
        ivec2 at = corner + ivec2(bit & 15, bit >> 4);
        words = 2u * words + uvec4(${[0, 2, 4, 6].map((row) => `texelFetch(kernelUnfinished, at + ivec2(0, ${row}), 0).x`).join(', ')});
    }
    pcFragColor0 = words;
}`;

/** A point over the low corner of each tile that has a backlog, with a side given by an expression. */
function tileVertexShader(side: string): string {
    return `${assemble(backlogShader, 'glsl')}
uniform highp usampler2D kernelBacklog;
${TILE_VARYINGS}
void main() {
    ivec2 tile = ivec2(gl_VertexID % ${TILES_PER_ROW}, gl_VertexID / ${TILES_PER_ROW});
    tileLow = texelFetch(kernelBacklog, ivec2(2 * tile.x, tile.y), 0);
    tileHigh = texelFetch(kernelBacklog, ivec2(2 * tile.x + 1, tile.y), 0);
    int low = backlogCountBefore(tileLow, ${HALF_TILE});
    int count = low + backlogCountBefore(tileHigh, ${HALF_TILE});
    tileCounts = ivec3(low, count, backlogSide(count));
    gl_PointSize = float(${side});
    vec2 centre = vec2(tile * ${TILE_SIDE}) + 0.5 * float(${side});
    vec2 size = vec2(textureSize(kernelBacklog, 0) * ivec2(${TILE_SIDE / 2}, ${TILE_SIDE}));
    gl_Position = vec4(count > 0 ? 2.0 * centre / size - 1.0 : vec2(-3.0), 0.0, 1.0);
}`;
}

function tileFragmentShader(declarations: string, body: string): string {
    return `${declarations}
${assemble(backlogShader, 'glsl')}
${TILE_VARYINGS}
void main() {
    ivec2 within = ivec2(gl_FragCoord.xy) & ${TILE_SIDE - 1};
    ivec2 corner = ivec2(gl_FragCoord.xy) - within;
    ${body}
}`;
}

function readFrom({ fields, device }: GpuArray, resources: readonly unknown[]): void {
    for (let i = 0; i < fields.length; i++) {
        device.scope.resolve(fields[i]).setValue(resources[i]);
    }
}

/**
 * A kernel with a sieve, as fragment passes. Fragments cannot append to a list, so: the sieve flags what it leaves; the
 * flags of each tile are gathered into bits; the main function runs on a point just large enough for the tile's
 * unfinished elements, into the spare textures; and its results are copied back to their places.
 */
export class FragmentSieve implements FragmentRunner {
    private readonly flags: Texture;
    private readonly backlog: Texture;
    private readonly passes = new Map<unknown, RenderPass[]>();
    private readonly rows = coveringTriangle();
    private readonly bands = coveringTriangle();
    private readonly tiles: Drawing = {
        primitive: { type: PRIMITIVE_POINTS, base: 0, baseVertex: 0, count: 0, indexed: false }
    };

    constructor(
        private readonly name: string,
        private readonly output: GpuArray,
        private readonly main: ShaderModule,
        private readonly sieve: ShaderModule,
        private readonly updates: boolean,
        private readonly notes: readonly GpuArray[]
    ) {
        const { width, height } = output.resources[0] as Texture;
        const create = (suffix: string, format: number, size: { width: number; height: number }): Texture =>
            new Texture(output.device, {
                name: name + suffix,
                format,
                ...size,
                mipmaps: false,
                minFilter: FILTER_NEAREST,
                magFilter: FILTER_NEAREST
            });
        this.flags = create('Unfinished', PIXELFORMAT_R8U, { width, height });
        this.backlog = create('Backlog', PIXELFORMAT_RGBA32U, { width: 2 * TILES_PER_ROW, height: height / TILE_SIDE });
    }

    drawRows(top: number, bottom: number, width: number): void {
        const { output, rows, bands, tiles } = this;
        const [sift, gather, finish, copyBack] = this.passes.get(output.resources) ?? this.createPasses();
        const firstBand = Math.floor(top / TILE_SIDE);
        const bandCount = Math.ceil(bottom / TILE_SIDE) - firstBand;
        rows.scissor.set(0, top, width, bottom - top);
        bands.scissor.set(0, firstBand, 2 * Math.ceil(width / TILE_SIDE), bandCount);
        tiles.primitive.base = firstBand * TILES_PER_ROW;
        tiles.primitive.count = (bandCount - 1) * TILES_PER_ROW + Math.ceil(width / TILE_SIDE);

        const { scope } = output.device;
        scope.resolve('kernelUnfinished').setValue(this.flags);
        scope.resolve('kernelBacklog').setValue(this.backlog);
        readFrom(output, output.spareTextures);
        sift.render();
        gather.render();
        readFrom(output, output.resources);
        finish.render();
        readFrom(output, output.spareTextures);
        for (const array of this.notes) {
            readFrom(array, array.spareTextures);
        }
        copyBack.render();
    }

    destroy(): void {
        [...this.passes.values()].flat().forEach(destroyFragmentPass);
        this.flags.destroy();
        this.backlog.destroy();
    }

    private createPasses(): RenderPass[] {
        const { output, main, sieve } = this;
        const { fields } = output;
        const results = output.resources as Texture[];
        const arrays = [output, ...this.notes];
        const finished = arrays.flatMap((array) => array.fields);
        const create = (program: FragmentProgram, textures: Texture[], drawing: Drawing): RenderPass =>
            createFragmentPass({ name: this.name, folder: main.folder }, program, textures, drawing);

        const sift = `${assemble(sieve, 'glsl')}
${elementGlue(fields, this.updates)}
void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    kernelLoad(texel);
    bool unfinished = kernelInRange(kernelIndex(texel)) && !kernelSieve(kernelIndex(texel));
    kernelStore();
    pcFragColor${fields.length} = uvec4(unfinished);
}`;
        const finish = tileFragmentShader(
            `${assemble(main, 'glsl')}\n${elementGlue(fields, this.updates, finished)}`,
            `int rank = within.x + tileCounts.z * within.y;
    if (rank >= tileCounts.y) { discard; return; }
    bool high = rank >= tileCounts.x;
    int place = backlogPlace(high ? tileHigh : tileLow, high ? rank - tileCounts.x : rank) + (high ? ${HALF_TILE} : 0);
    ivec2 texel = corner + ivec2(place & 15, place >> 4);
    kernelLoad(texel);
    kernelMain(kernelIndex(texel));
    kernelStore();`
        );
        const copyBack = tileFragmentShader(
            finished.map((field) => `uniform highp usampler2D ${field};`).join('\n'),
            `int place = within.x + ${TILE_SIDE} * within.y;
    bool high = place >= ${HALF_TILE};
    uvec4 words = high ? tileHigh : tileLow;
    if (!backlogHas(words, place & ${HALF_TILE - 1})) discard;
    int rank = backlogCountBefore(words, place & ${HALF_TILE - 1}) + (high ? tileCounts.x : 0);
    int row = int((float(rank) + 0.5) / float(tileCounts.z));
    ivec2 texel = corner + ivec2(rank - row * tileCounts.z, row);
    ${finished.map((field, i) => `pcFragColor${i} = texelFetch(${field}, texel, 0);`).join('\n')}`
        );

        const passes = [
            create(
                { name: sieve.name, vertex: COVERING_VERTEX_SHADER, fragment: sift },
                [...results, this.flags],
                this.rows
            ),
            create({ name: 'gather', vertex: COVERING_VERTEX_SHADER, fragment: GATHER }, [this.backlog], this.bands),
            create(
                { name: main.name, vertex: tileVertexShader('tileCounts.z'), fragment: finish },
                arrays.flatMap((array) => array.spareTextures),
                this.tiles
            ),
            create(
                { name: 'copy-back', vertex: tileVertexShader(`${TILE_SIDE}`), fragment: copyBack },
                arrays.flatMap((array) => array.resources as Texture[]),
                this.tiles
            )
        ];
        passes[0].setClearColor(new Color(0, 0, 0, 0), fields.length);
        this.passes.set(results, passes);
        return passes;
    }
}
