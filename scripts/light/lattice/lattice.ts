import type { GraphicsDevice } from 'playcanvas';

import blocksShader from '#shaders/light/blocks.wgsl';
import borderShader from '#shaders/light/border.wgsl';
import cellsShader from '#shaders/light/cells.wgsl';
import densityShader from '#shaders/light/density.wgsl';
import diffusionShader from '#shaders/light/diffusion.wgsl';
import fogLightShader from '#shaders/light/fog-light.wgsl';
import glowShader from '#shaders/light/glow.wgsl';
import injectShader from '#shaders/light/inject.wgsl';
import linksShader from '#shaders/light/links.wgsl';
import resolveShader from '#shaders/light/resolve.wgsl';
import samplesShader from '#shaders/light/samples.wgsl';
import seedShader from '#shaders/light/seed.wgsl';
import shapeShader from '#shaders/light/shape.wgsl';
import smoothShader from '#shaders/light/smooth.wgsl';
import sourcesShader from '#shaders/light/sources.wgsl';
import transportShader from '#shaders/light/transport.wgsl';

import { GpuArray, fieldBindings } from '../../gpu/gpu-array.js';
import type { GpuTable } from '../../gpu/gpu-table.js';
import type { ShaderModule } from '../../gpu/shader-module.js';
import { asFloats } from '../../gpu/words.js';
import type { NodeSource } from '../display/volume-output.js';
import type { LatticeFrame } from '../lattice-frame.js';
import { LATTICE_BLOCK_SIDE } from '../light-layout.js';
import type { Media } from '../scene/media.js';

import { LatticeKernels } from './lattice-kernels.js';
import { LatticeState } from './lattice-state.js';

const MEDIUM = ['latticeMedium'];

/**
 * The nodes of one volume on the GPU, and the passes over them, in the order in which they depend on each other.
 * Bind the scene to `kernels`, and then call `bind`, before any of them.
 */
export class Lattice implements NodeSource {
    readonly switches;
    readonly kernels: LatticeKernels;
    readonly state: LatticeState;

    /** See shaders/light/shape.wgsl. */
    readonly shape: GpuArray;

    /** What is in each cell, and what the lamps make of it. */
    private readonly surfaces: GpuArray[];
    private readonly sources: GpuArray;
    private readonly border: GpuArray;

    /** The nodes as the atlas holds them, and the light before its last smoothing. */
    private readonly nodes: GpuArray;
    private readonly cubes: GpuArray;
    private readonly blocks: GpuArray;
    private fog: Record<'density' | 'lit' | 'glow', GpuArray> | null = null;

    private readonly cubeNames: string[];

    /** @param frame - May be exchanged for another of the same dimensions. */
    constructor(
        readonly device: GraphicsDevice,
        public frame: LatticeFrame,
        readonly diffuses: boolean
    ) {
        this.switches = {
            latticeDiffuses: diffuses,
            latticeHasFog: false,
            transportHasSkybox: false,
            diffusionIsAnisotropic: false,
            diffusionHasPlanes: false
        };
        this.kernels = new LatticeKernels(device, this.switches);
        this.state = new LatticeState(device, this.kernels, frame.nodes);
        this.shape = this.createArray('latticeShape');
        this.surfaces = (diffuses ? ['latticeCells'] : ['latticeHits[2]', 'latticeSamples[4]']).map((field) =>
            this.createArray(field)
        );
        this.sources = this.createArray(diffuses ? 'latticeSources[2]' : 'latticeWalls');
        this.border = this.createArray('latticeBorder');
        this.nodes = this.createArray('cubesOut[2]');
        this.cubes = this.createArray('cubesOut[2]');
        this.cubeNames = fieldBindings(device, ['cubesIn[2]']);
        const blocks = frame.dimensions.reduce((count, side) => count * Math.ceil(side / LATTICE_BLOCK_SIDE), 1);
        this.blocks = new GpuArray(device, ['latticeBlocks'], blocks, false);
    }

    get planes(): number {
        return this.fog ? 3 : 2;
    }

    bind(): void {
        const { kernels, fog } = this;
        this.frame.bind(kernels);
        [...this.surfaces, this.shape, this.sources, this.border].forEach((array) => array.bind(kernels));
        (this.diffuses ? fog?.density : fog?.lit)?.bind(kernels, MEDIUM);
    }

    /** Binds its shape, border, walls and lit fog by other names, in that order. */
    bindScene(names: string[]): void {
        [this.shape, this.border, this.sources, this.fog?.lit].forEach((array, i) =>
            array?.bind(this.kernels, [names[i]])
        );
    }

    /** Finds the surfaces round the nodes of some layers along z. */
    trace(firstLayer: number, endLayer: number): void {
        const shaders = this.diffuses ? [cellsShader] : [linksShader, samplesShader];
        shaders.forEach((shader, i) => this.runLayers(shader, this.surfaces[i], firstLayer, endLayer));
    }

    fill(media: Media): void {
        this.switches.latticeHasFog = !media.bounds.empty;
        if (media.bounds.empty) {
            this.dropFog();
            return;
        }
        const { density } = (this.fog ??= {
            density: this.createArray('latticeDensity'),
            lit: this.createArray('latticeLitMedium'),
            glow: this.createArray('latticeGlow')
        });
        media.forEachBody(this.kernels, () => this.run(densityShader, density, true));
    }

    /** Works out what the lamps give the surfaces and the fog. */
    inject(): void {
        const { kernels, fog } = this;
        fog?.density.bind(kernels, MEDIUM);
        this.run(this.diffuses ? sourcesShader : injectShader, this.sources);
        if (fog && !this.diffuses) {
            this.run(fogLightShader, fog.lit);
            fog.lit.bind(kernels, MEDIUM);
        }
    }

    /**
     * Works out what comes in from outside the box.
     *
     * @param volume - Its own place in the atlas.
     * @param skyKnown - Whether the same links see the sky as last time.
     */
    enclose(volume: number, skyKnown: boolean): void {
        this.kernels.setParameter('borderVolume', volume);
        this.kernels.setParameter('borderSkyKnown', Number(skyKnown));
        this.run(borderShader, this.border, true);
    }

    /** Makes the two ends of each link agree, and finds the size of the room and the open sky round each node. */
    connect(firstLayer: number, endLayer: number): void {
        this.runLayers(shapeShader, this.shape, firstLayer, endLayer);
    }

    /** Takes its light from a volume of the atlas. */
    seed(volume: number): void {
        this.kernels.setParameter('seedVolume', volume);
        this.state.update(seedShader);
    }

    /** Streams and collides once. */
    step(): void {
        this.state.update(this.diffuses ? diffusionShader : transportShader);
    }

    /** Turns the state into what `upload`, `read` and `readBlocks` give. */
    resolve(): void {
        const { nodes, cubes } = this;
        this.state.bind();
        this.run(resolveShader, nodes);
        this.smooth(nodes, cubes);
        this.smooth(cubes, nodes);
        if (this.fog) {
            this.run(glowShader, this.fog.glow);
        }
    }

    /** The mean light of each block of nodes. */
    async readBlocks(): Promise<Float32Array> {
        const { blocks } = this;
        this.cubes.bind(this.kernels, this.cubeNames);
        this.kernels.run(blocksShader, blocks, 0, blocks.length);
        const words = await blocks.read(0, 0, blocks.length);
        return asFloats(words).filter((_, i) => i % 4 === 0);
    }

    upload(table: GpuTable, firstTexel: number, planes: number): void {
        for (let plane = 0; plane < Math.min(planes, this.planes); plane++) {
            table.copyFrom(this.arrayOf(plane), plane % 2, firstTexel + plane * this.frame.paddedNodes);
        }
    }

    read(plane: number): Promise<Uint32Array> {
        return this.arrayOf(plane).read(plane % 2, 0, this.frame.nodes);
    }

    destroy(): void {
        const { state, shape, surfaces, sources, border, nodes, cubes, blocks } = this;
        this.dropFog();
        this.kernels.destroy();
        [state, shape, ...surfaces, sources, border, nodes, cubes, blocks].forEach((array) => array.destroy());
    }

    private arrayOf(plane: number): GpuArray {
        return plane === 2 && this.fog ? this.fog.glow : this.nodes;
    }

    private smooth(from: GpuArray, to: GpuArray): void {
        from.bind(this.kernels, this.cubeNames);
        this.kernels.setParameter('smoothForAtlas', Number(to === this.nodes));
        this.run(smoothShader, to);
    }

    private dropFog(): void {
        for (const array of Object.values(this.fog ?? {}) as GpuArray[]) {
            this.kernels.forget(array);
            array.destroy();
        }
        this.fog = null;
    }

    private createArray(...fields: string[]): GpuArray {
        return new GpuArray(this.device, fields, this.frame.paddedNodes, false);
    }

    private run(shader: ShaderModule, output: GpuArray, updates = false): void {
        this.kernels.run(shader, output, 0, this.frame.nodes, updates);
    }

    private runLayers(shader: ShaderModule, output: GpuArray, firstLayer: number, endLayer: number): void {
        const [width, height, depth] = this.frame.dimensions;
        const [first, end] = [Math.max(firstLayer, 0), Math.min(endLayer, depth)];
        this.kernels.run(shader, output, width * height * first, width * height * (end - first));
    }
}
