import { Asset, Color, Vec3 } from 'playcanvas';

import { isInReach } from '../geometry/affine.js';
import {
    HUGE,
    atMost,
    checkPresent,
    isEntityOrBlank,
    isWithin,
    readChoice,
    readColor,
    readList,
    readNumber,
    readOptional,
    readVector
} from '../gpu/read-values.js';
import type { Reporter } from '../gpu/reporter.js';

import { LightDebugView, SliceAxis } from './attributes/debug-attributes.js';
import { DiffusionCells } from './attributes/diffusion-attributes.js';
import type { LightMedium } from './attributes/fog-attributes.js';
import type { SolverAttributes } from './attributes/solver-attributes.js';
import { LightModel, LightReadOut } from './attributes/solver-attributes.js';

export const MIN_RESOLUTION = 8;
export const MAX_RESOLUTION = 128;

/** Each takes a pass over the lattice whenever any of them changes. */
const MAX_MEDIA = 256;

/** The least and the most that each number may be, and what stands in for one that is not a number. */
const NUMBERS = {
    memoryBudget: [1, 1e4, 128],
    intensity: [0, 1e6, 1],
    stepsPerFrame: [0, 1024, 4],
    maxAlbedo: [0, 1, 0.9],
    solidExtinction: [0.01, 1, 1],
    directBlend: [0, 1, 0.5],
    fogDensity: [0, 1e6, 0],
    fogAnisotropy: [-0.5, 0.95, 0.3],
    fogSteps: [1, 256, 24],
    slicePosition: [0, 1, 0.5],
    sliceBrightest: [1e-6, HUGE, 3]
} as const;

const VECTORS = { size: [0, HUGE], scattering: [0, 1], absorption: [0, 1], anisotropy: [-0.5, 1] };

const CHOICES = {
    model: /* @__PURE__ */ Object.values(LightModel),
    readOut: /* @__PURE__ */ Object.values(LightReadOut),
    cells: /* @__PURE__ */ Object.values(DiffusionCells),
    debugView: /* @__PURE__ */ Object.values(LightDebugView),
    sliceAxis: /* @__PURE__ */ Object.values(SliceAxis)
};

const RESOLUTIONS = [MIN_RESOLUTION, MAX_RESOLUTION, 0] as const;

/** One past the limit is not brought down to it, which would take a gigabyte. */
function readResolution(value: number, reporter: Reporter): number {
    if (isWithin(value, -Infinity, MAX_RESOLUTION)) {
        return value && Math.round(readNumber('resolution', value, RESOLUTIONS, reporter));
    }
    reporter.object(
        'resolution',
        `is ${value}`,
        'one is chosen',
        `Set it from ${MIN_RESOLUTION} to ${MAX_RESOLUTION}, or to 0`
    );
    return 0;
}

function isAsset(value: unknown): boolean {
    return value instanceof Asset;
}

function isMedium(medium: LightMedium | null): boolean {
    return medium === null || (typeof medium === 'object' && isEntityOrBlank(medium.entity));
}

/** A volume's attributes, with whatever is out of range repaired. */
export class LightSettings {
    readonly numbers = {} as Record<keyof typeof NUMBERS, number>;
    readonly choices = {} as { [Name in keyof typeof CHOICES]: SolverAttributes[Name] };
    readonly vectors = { size: new Vec3(), scattering: new Vec3(), absorption: new Vec3(), anisotropy: new Vec3() };
    resolution = 0;
    bake: Asset | null = null;
    media: readonly (LightMedium | null)[] = [];

    private readonly linear = new Color();

    constructor(
        readonly script: SolverAttributes,
        readonly reporter: Reporter
    ) {
        this.update();
    }

    get diffuses(): boolean {
        return this.choices.model === LightModel.Diffusion;
    }

    get fitsScene(): boolean {
        return this.vectors.size.x === 0;
    }

    /** What scales the engine's light so that the lattice can hold it. Physical units reach 100,000 and more. */
    get unit(): number {
        return this.script.app.scene.physicalUnits ? 2 ** -10 : 1;
    }

    update(): void {
        const { script, numbers, vectors, choices, reporter } = this;
        let number: keyof typeof NUMBERS;
        for (number in NUMBERS) {
            numbers[number] = readNumber(number, script[number], NUMBERS[number], reporter);
        }
        let vector: keyof typeof VECTORS;
        for (vector in VECTORS) {
            vectors[vector].copy(readVector(vector, script[vector], VECTORS[vector][0], VECTORS[vector][1], reporter));
        }
        let choice: keyof typeof CHOICES;
        for (choice in CHOICES) {
            (choices as Record<string, string>)[choice] = readChoice(choice, script[choice], CHOICES[choice], reporter);
        }
        this.resolution = readResolution(script.resolution, reporter);
        this.bake = readOptional('bake', script.bake, isAsset, 'a binary Asset', reporter);
        const media = readList('media', script.media, isMedium, '{ entity, shape, density, ... }', reporter);
        this.media = checkPresent('media', atMost('media', media, MAX_MEDIA, reporter), reporter);

        const { size } = vectors;
        if (size.x * size.y * size.z === 0 && !size.equals(Vec3.ZERO)) {
            this.reporter.warn(
                'size has a side of 0, so the box is fitted to the scene. Set all three sides, or none.',
                'size'
            );
            size.copy(Vec3.ZERO);
        }
    }

    /** Throws unless the volume's entity is somewhere that a lattice can be put. */
    requirePose(): void {
        const { entity } = this.script;
        if (!entity.getWorldTransform().data.every(isInReach) || Number.isNaN(entity.getRotation().w)) {
            throw this.reporter.fail('it stands still while its transform is NaN or huge. Check it and its ancestors.');
        }
    }

    /** Writes a colour attribute as a linear albedo. */
    albedo(name: string, color: Color, out: Float32Array): void {
        const linear = this.linear.linear(readColor(name, color, 1, this.reporter));
        out[0] = linear.r;
        out[1] = linear.g;
        out[2] = linear.b;
    }
}
