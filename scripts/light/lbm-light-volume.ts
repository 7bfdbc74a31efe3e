import type { Quat, Script, Vec3 } from 'playcanvas';

import { RuntimeSlot } from '../gpu/runtime-slot.js';

import { SolverAttributes } from './attributes/solver-attributes.js';
import { NODE_BYTES } from './choose-frame.js';
import { packProbes } from './irradiance-probe.js';
import { VolumeRuntime } from './volume-runtime.js';

/** The lattice that a volume has chosen. */
export interface LightStats {
    /** The centre of its box, and how the box is turned, in the world. */
    centre: Vec3;
    rotation: Quat;

    /** Cells along each side, and the side of a cell in world units. */
    dimensions: number[];
    cellSize: number;

    /** Of the lattice on the GPU, without the grid of the scene's triangles. */
    memoryBytes: number;

    /** Taken since the scene last changed. */
    steps: number;
}

/**
 * Lights every StandardMaterial in a box with bounced light, and fills the box with fog that scatters it. The light
 * follows the scene as it changes. Fires `converged` each time that it has settled.
 *
 * @example
 * const volume = room.addComponent('script').create(LbmLightVolume);
 * volume.on('converged', () => console.log('The light has settled'));
 */
export class LbmLightVolume extends SolverAttributes {
    static override scriptName = 'lbmLightVolume';

    /** @internal */
    readonly runtime = new RuntimeSlot(
        this,
        'LbmLightVolume',
        (reporter, wasSolved?: boolean) => new VolumeRuntime(this, reporter, wasSolved),
        'light'
    );

    /**
     * How far the light has settled: 0 when the scene changes, and 1 within 1% of its steady state.
     *
     * @example
     * loadingBar.style.width = `${100 * volume.progress}%`;
     */
    get progress(): number {
        return this.runtime.current?.progress ?? 0;
    }

    /**
     * The lattice in use, or null until there is one.
     *
     * @example
     * await volume.converge();
     * console.log(volume.stats.dimensions, volume.stats.cellSize);
     */
    get stats(): LightStats | null {
        const { output, solver } = this.runtime.current ?? {};
        if (!output?.source) {
            return null;
        }
        const { frame, planes, baked } = output.source;
        const fogBytes = planes === 3 ? NODE_BYTES / 6 : 0;
        return {
            centre: frame.centre.clone(),
            rotation: frame.rotation.clone(),
            dimensions: [...frame.dimensions],
            cellSize: frame.cellSize,
            memoryBytes: frame.paddedNodes * (baked ? 16 * planes : NODE_BYTES + fogBytes),
            steps: solver?.run?.stepsSinceChange ?? 0
        };
    }

    initialize(): void {
        this.runtime.start();
    }

    swap(old: Script): void {
        this.runtime.takeOver(old);
    }

    /**
     * Steps as fast as the GPU can until the light is within 1% of its steady state, following any change on the way.
     * Rejects after 100 steps for each cell of the longest side, or for diffusion after 200 or more.
     *
     * @example
     * await volume.converge();
     * loadingScreen.enabled = false;
     */
    async converge(): Promise<void> {
        return this.runtime.ask((runtime) => runtime.converge());
    }

    /**
     * What a material would get at each point, in place of the ambient light: RGB, where an open white sky gives 1.
     *
     * @param points - Three floats a point, in world space.
     * @param normals - Three floats a point: the way that its surface faces.
     * @example
     * const [r, g, b] = await volume.sampleIrradiance(new Float32Array([0, 1, 0]), new Float32Array([0, 1, 0]));
     */
    async sampleIrradiance(points: Float32Array, normals: Float32Array): Promise<Float32Array> {
        const probes = packProbes(points, normals, this.runtime.reporter);
        return this.runtime.ask((runtime) => runtime.sampleIrradiance(probes));
    }

    /**
     * Converges, and gives the light as a file for the `bake` attribute.
     *
     * @example
     * const url = URL.createObjectURL(new Blob([await volume.saveBake()]));
     */
    async saveBake(): Promise<ArrayBuffer> {
        return this.runtime.ask((runtime) => runtime.saveBake());
    }
}
