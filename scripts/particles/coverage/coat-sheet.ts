import { ADDRESS_CLAMP_TO_EDGE, FILTER_LINEAR, PIXELFORMAT_RGBA8, RenderTarget, Texture } from 'playcanvas';
import type { EventHandle, GraphicsDevice, MeshInstance } from 'playcanvas';

import { runInSlices } from '../../geometry/sliced-work.js';
import { requireDevice } from '../../gpu/device-loss.js';

import { CoatBackup } from './coat-backup.js';
import { packLattices } from './coat-lattice.js';
import type { CoatLattice } from './coat-lattice.js';
import { COAT_SPOT_CELLS } from './coat-layout.js';
import { CoatSurvey } from './coat-survey.js';
import type { CoveredArea } from './coat-survey.js';
import { planSurvey } from './survey-plan.js';
import type { SurveyPlan } from './survey-plan.js';

export function createCoatTexture(device: GraphicsDevice, width: number, height: number, pixels: Uint8Array): Texture {
    return new Texture(device, {
        name: 'Gridwork coat',
        width,
        height,
        format: PIXELFORMAT_RGBA8,
        levels: [pixels],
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
    readonly backup: CoatBackup;

    /** How many of its lattices are still in use. */
    users: number;

    private readonly onDeviceLost: EventHandle;
    private plan: Promise<SurveyPlan> | null = null;
    private survey: CoatSurvey | null = null;

    constructor(device: GraphicsDevice, meshInstances: readonly MeshInstance[], spotSize: number) {
        const { lattices, width, height } = packLattices(meshInstances, spotSize / COAT_SPOT_CELLS);
        this.lattices = lattices;
        this.users = lattices.length;
        const pixels = new Uint8Array(4 * width * height);
        const colorBuffer = createCoatTexture(device, width, height, pixels);
        this.backup = new CoatBackup(colorBuffer, pixels);
        this.onDeviceLost = device.on('devicelost', this.dropSurvey, this);
        this.target = new RenderTarget({ name: 'Gridwork coat', colorBuffer, depth: false });
    }

    /** For each lattice in turn; nothing, if the sheet is given up first. */
    async read(): Promise<CoveredArea[]> {
        const plan = await (this.plan ??= runInSlices(planSurvey(this.lattices)));
        if (this.users === 0) {
            return [];
        }
        const { colorBuffer } = this.target;
        requireDevice(colorBuffer.device);
        return (this.survey ??= new CoatSurvey(colorBuffer, plan)).read();
    }

    /** Gives up one lattice, and with the last, the sheet. */
    release(): void {
        if (--this.users === 0) {
            this.onDeviceLost.off();
            this.dropSurvey();
            this.target.destroyTextureBuffers();
            this.target.destroy();
        }
    }

    private dropSurvey(): void {
        this.survey?.destroy();
        this.survey = null;
    }
}
