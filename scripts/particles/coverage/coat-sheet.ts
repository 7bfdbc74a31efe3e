import { ADDRESS_CLAMP_TO_EDGE, FILTER_LINEAR, PIXELFORMAT_RGBA8, RenderTarget, Texture } from 'playcanvas';
import type { GraphicsDevice, MeshInstance } from 'playcanvas';

import { runInSlices } from '../../geometry/sliced-work.js';

import { packLattices } from './coat-lattice.js';
import type { CoatLattice } from './coat-lattice.js';
import { COAT_SPOT_CELLS } from './coat-layout.js';
import { CoatSurvey, planSurvey } from './coat-survey.js';
import type { CoveredArea } from './coat-survey.js';

/** It starts clear, as every new texture does on both back ends. */
export function createCoatTexture(device: GraphicsDevice, width: number, height: number): Texture {
    return new Texture(device, {
        name: 'Gridwork coat',
        width,
        height,
        format: PIXELFORMAT_RGBA8,
        mipmaps: false,
        minFilter: FILTER_LINEAR,
        addressU: ADDRESS_CLAMP_TO_EDGE,
        addressV: ADDRESS_CLAMP_TO_EDGE
    });
}

/** One texture, which holds the coats of the mesh instances that were listed together. */
export class CoatSheet {
    readonly lattices: readonly CoatLattice[];
    readonly target: RenderTarget;

    /** How many of its lattices are still in use. */
    users: number;

    private planned: Promise<void> | null = null;
    private survey: CoatSurvey | null = null;

    constructor(device: GraphicsDevice, meshInstances: readonly MeshInstance[], spotSize: number) {
        const { lattices, width, height } = packLattices(meshInstances, spotSize / COAT_SPOT_CELLS);
        this.lattices = lattices;
        this.users = lattices.length;
        const colorBuffer = createCoatTexture(device, width, height);
        this.target = new RenderTarget({ name: 'Gridwork coat', colorBuffer, depth: false });
    }

    /** For each lattice in turn; nothing, if the sheet is given up first. */
    async read(): Promise<CoveredArea[]> {
        this.planned ??= runInSlices(planSurvey(this.lattices)).then((plan) => {
            this.survey = this.users > 0 ? new CoatSurvey(this.target.colorBuffer, plan) : null;
        });
        await this.planned;
        return this.survey && this.users > 0 ? this.survey.read() : [];
    }

    /** Gives up one lattice, and with the last, the sheet. */
    release(): void {
        if (--this.users === 0) {
            this.survey?.destroy();
            this.target.destroyTextureBuffers();
            this.target.destroy();
        }
    }
}
