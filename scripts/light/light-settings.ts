import { Color, Vec3, math } from 'playcanvas';

import type { Reporter } from '../gpu/reporter.js';

import { LightDebugView, SliceAxis } from './attributes/debug-attributes.js';
import { DiffusionCells } from './attributes/diffusion-attributes.js';
import type { SolverAttributes } from './attributes/solver-attributes.js';
import { LightModel, LightReadOut } from './attributes/solver-attributes.js';

export const MIN_RESOLUTION = 8;
export const MAX_RESOLUTION = 128;

/** The least and the most that each number may be, and what stands in for one that is not a number. */
const NUMBERS = {
    memoryBudget: [1, Infinity, 128],
    intensity: [0, 1e6, 1],
    stepsPerFrame: [0, 1024, 4],
    maxAlbedo: [0, 1, 0.9],
    solidExtinction: [0.01, 1, 1],
    directBlend: [0, 1, 0.5],
    fogDensity: [0, 1e6, 0],
    fogAnisotropy: [-0.5, 0.95, 0.3],
    fogSteps: [1, 256, 24],
    slicePosition: [0, 1, 0.5],
    sliceBrightest: [1e-6, 1e9, 3]
};

const VECTORS = { size: [0, 1e9], scattering: [0, 1], absorption: [0, 1], anisotropy: [-0.5, 1] };

const CHOICES = {
    model: /* @__PURE__ */ Object.values(LightModel),
    readOut: /* @__PURE__ */ Object.values(LightReadOut),
    cells: /* @__PURE__ */ Object.values(DiffusionCells),
    debugView: /* @__PURE__ */ Object.values(LightDebugView),
    sliceAxis: /* @__PURE__ */ Object.values(SliceAxis)
};

/** A volume's attributes, with whatever is out of range repaired. */
export class LightSettings {
    readonly numbers = {} as Record<keyof typeof NUMBERS, number>;
    readonly choices = {} as { [Name in keyof typeof CHOICES]: SolverAttributes[Name] };
    readonly vectors = { size: new Vec3(), scattering: new Vec3(), absorption: new Vec3(), anisotropy: new Vec3() };
    resolution = 0;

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
        const { script, numbers, vectors, choices } = this;
        let number: keyof typeof NUMBERS;
        for (number in NUMBERS) {
            const range = NUMBERS[number];
            numbers[number] = this.within(number, script[number], range[0], range[1], range[2]);
        }
        let vector: keyof typeof VECTORS;
        for (vector in VECTORS) {
            const range = VECTORS[vector];
            vectors[vector].x = this.within(vector, script[vector]?.x, range[0], range[1], 0);
            vectors[vector].y = this.within(vector, script[vector]?.y, range[0], range[1], 0);
            vectors[vector].z = this.within(vector, script[vector]?.z, range[0], range[1], 0);
        }
        let choice: keyof typeof CHOICES;
        for (choice in CHOICES) {
            (choices as Record<string, string>)[choice] = this.oneOf(choice, script[choice], CHOICES[choice]);
        }
        this.resolution =
            script.resolution === 0
                ? 0
                : Math.round(this.within('resolution', script.resolution, MIN_RESOLUTION, MAX_RESOLUTION, 0));

        const { size } = vectors;
        if (size.x * size.y * size.z === 0 && !size.equals(Vec3.ZERO)) {
            this.reporter.warn(
                'size has a side of 0, so the box is fitted to the scene. Set all three sides, or none.',
                'size'
            );
            size.copy(Vec3.ZERO);
        }
    }

    within(name: string, value: number, least: number, most: number, standIn: number): number {
        const held = typeof value === 'number' && !Number.isNaN(value) ? math.clamp(value, least, most) : standIn;
        if (held !== value) {
            this.reporter.warn(
                `${name} has the value ${value}, so ${held} is used. Set it from ${least} to ${most}.`,
                name
            );
        }
        return held;
    }

    oneOf<T extends string>(name: string, value: string, choices: readonly T[]): T {
        if (choices.includes(value as T)) {
            return value as T;
        }
        this.reporter.warn(`${name} is "${value}", so "${choices[0]}" is used. Set it to ${choices.join(', ')}.`, name);
        return choices[0];
    }

    /** Writes a colour attribute as a linear albedo. */
    albedo(name: string, color: Color, out: Float32Array): void {
        const { linear } = this;
        linear.r = this.within(name, color?.r, 0, 1, 1);
        linear.g = this.within(name, color?.g, 0, 1, 1);
        linear.b = this.within(name, color?.b, 0, 1, 1);
        linear.linear();
        out[0] = linear.r;
        out[1] = linear.g;
        out[2] = linear.b;
    }
}
