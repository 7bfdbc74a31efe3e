import { ADDRESS_CLAMP_TO_EDGE, Asset, Mat4, PIXELFORMAT_RGBA8, Texture } from 'playcanvas';
import type { GraphicsDevice } from 'playcanvas';

import { Bounds } from '../../geometry/bounds.js';
import type { BindingTarget } from '../../gpu/bindings.js';
import { isActive, readChoice, readNumber } from '../../gpu/read-values.js';
import { LightMedium, MediumShape } from '../attributes/fog-attributes.js';
import { addMovedBox } from '../lattice-frame.js';
import type { LatticeFrame } from '../lattice-frame.js';
import type { LightSettings } from '../light-settings.js';
import { Watch } from '../watch.js';

const SHAPES = /* @__PURE__ */ Object.values(MediumShape);
const DENSITIES = [0, 1e6, 0] as const;
const SOFTNESSES = [0, 1, 0.25] as const;
const DEFAULTS = /* @__PURE__ */ new LightMedium() as Required<LightMedium>;

/** One run of shaders/light/density.wgsl. */
class FogBody {
    readonly toWorld = new Mat4();
    readonly color = new Float32Array(4);
    readonly shape = new Float32Array(2);
    texture: Texture | null = null;
}

/** A volume's fog: that which fills it, and then each body of it. */
export class Media {
    /** Holds all the fog, in lattice space. It is empty if there is none. */
    readonly bounds = new Bounds();

    private readonly bodies = [new FogBody()];
    private readonly toBody = new Mat4();
    private readonly watch = new Watch();
    private count = 1;
    private white: Texture | null = null;

    constructor(
        private readonly device: GraphicsDevice,
        private readonly settings: LightSettings
    ) {}

    /** Catches up with the attributes, and says whether the fog has changed. */
    update(frame: LatticeFrame): boolean {
        const { settings, bodies, watch } = this;
        settings.albedo('fogColor', settings.script.fogColor, bodies[0].color);
        bodies[0].color[3] = settings.numbers.fogDensity * frame.cellSize;
        this.count = 1;
        for (const medium of settings.media) {
            if (
                medium &&
                isActive(medium.entity) &&
                this.describe(medium, (bodies[this.count] ??= new FogBody()), frame)
            ) {
                this.count++;
            }
        }
        for (let i = 0; i < this.count; i++) {
            const { toWorld, color, shape, texture } = bodies[i];
            watch.noteEach(toWorld.data).noteEach(color).noteEach(shape).note(texture).note(texture?.uploadVersion);
        }
        const changed = watch.note(frame).changed();
        if (changed) {
            this.measure(frame);
        }
        return changed;
    }

    /** Binds each body in turn, and calls `run` for it. */
    forEachBody(target: BindingTarget, run: () => void): void {
        for (const { toWorld, color, shape, texture } of this.bodies.slice(0, this.count)) {
            target.setParameter('densityToBody', new Mat4().invert(toWorld).data);
            target.setParameter('densityColor', color);
            target.setParameter('densityShape', shape);
            target.setParameter('densityMap', texture ?? (this.white ??= this.createWhite()));
            run();
        }
    }

    destroy(): void {
        this.white?.destroy();
    }

    private describe(medium: LightMedium, body: FogBody, { cellSize }: LatticeFrame): boolean {
        const { settings } = this;
        const { reporter } = settings;
        const { entity, density = DEFAULTS.density, softness = DEFAULTS.softness, texture } = medium;
        body.toWorld.copy(entity?.getWorldTransform() ?? Mat4.IDENTITY);
        settings.albedo('a color in media', medium.color ?? DEFAULTS.color, body.color);
        body.color[3] = cellSize * readNumber('a density in media', density, DENSITIES, reporter);
        body.shape[0] =
            1 + SHAPES.indexOf(readChoice('a shape in media', medium.shape ?? DEFAULTS.shape, SHAPES, reporter));
        body.shape[1] = readNumber('a softness in media', softness, SOFTNESSES, reporter);
        body.texture = (texture instanceof Asset ? (texture.resource as Texture) : texture) ?? null;
        if (body.texture && !body.texture.volume) {
            reporter.warn(`the texture of "${entity?.name}" in media is ignored. Give it a 3D texture.`);
            body.texture = null;
        }

        // The engine's inverse of a matrix that is scaled flat is the identity.
        const solid = !this.toBody.invert(body.toWorld).isIdentity() || body.toWorld.isIdentity();
        return body.color[3] > 0 && solid && this.toBody.data.every(Number.isFinite);
    }

    private measure(frame: LatticeFrame): void {
        const { bounds, bodies } = this;
        bounds.clear();
        if (bodies[0].color[3] > 0) {
            bounds.add(frame.bounds);
        }
        for (const { toWorld } of bodies.slice(1, this.count)) {
            addMovedBox(bounds, [-0.5, -0.5, -0.5], [0.5, 0.5, 0.5], new Mat4().mul2(frame.toLattice, toWorld));
        }
        for (let axis = 0; axis < 3; axis++) {
            // Interpolation spreads a body by a cell.
            bounds.min[axis] = Math.max(bounds.min[axis] - 1, frame.bounds.min[axis]);
            bounds.max[axis] = Math.min(bounds.max[axis] + 1, frame.bounds.max[axis]);
        }
        if (bounds.min.some((low, axis) => low >= bounds.max[axis])) {
            bounds.clear();
        }
    }

    private createWhite(): Texture {
        return new Texture(this.device, {
            name: 'densityMap',
            volume: true,
            width: 1,
            height: 1,
            depth: 1,
            format: PIXELFORMAT_RGBA8,
            mipmaps: false,
            addressW: ADDRESS_CLAMP_TO_EDGE,
            levels: [new Uint8Array(4).fill(255)]
        });
    }
}
