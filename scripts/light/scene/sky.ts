import { Color, Quat } from 'playcanvas';
import type { AppBase, Texture, Vec3 } from 'playcanvas';

import type { BindingTarget } from '../../gpu/bindings.js';
import { asFloats } from '../../gpu/words.js';
import { linkVelocity } from '../lattice/velocities.js';
import { LATTICE_LINKS, THUMBNAIL_SIDE } from '../light-layout.js';
import { Watch } from '../watch.js';

import { Thumbnailer } from './thumbnailer.js';

/** Where the sharpest image of the sky lies in an environment atlas, less its seam. */
const SKY_RECTANGLE = [1 / 512, 1 / 512, 510 / 512, 254 / 512];

/** Blurred by this power of the cosine, the sky gives a face through nine links what it would through all directions. */
const LOBE_POWER = 10;

/** The mean of an equirectangular image round a direction in its own space. */
function skyTowards(pixels: Float32Array, { x, y, z }: Vec3): number[] {
    const sum = [0, 0, 0];
    let total = 0;
    for (let i = 0; i < THUMBNAIL_SIDE ** 2; i++) {
        const longitude = 2 * Math.PI * (((i % THUMBNAIL_SIDE) + 0.5) / THUMBNAIL_SIDE - 0.5);
        const polar = (Math.PI * (Math.floor(i / THUMBNAIL_SIDE) + 0.5)) / THUMBNAIL_SIDE;

        // The engine mirrors x when it looks the sky up.
        const cosine = Math.sin(polar) * (z * Math.cos(longitude) - x * Math.sin(longitude)) + y * Math.cos(polar);
        const weight = cosine > 0.5 ? Math.sin(polar) * cosine ** LOBE_POWER : 0;
        total += weight;
        for (let channel = 0; channel < 3; channel++) {
            sum[channel] += weight * pixels[4 * i + channel];
        }
    }
    return sum.map((channel) => channel / total);
}

/** What the engine takes its ambient light from, as the radiance along each link: the environment, or else a colour. */
export class Sky {
    /** Counts its changes. */
    version = 0;

    /** Settles when the environment has been read. */
    loading: Promise<void> | null = null;

    private readonly radiance = new Float32Array(4 * LATTICE_LINKS);
    private readonly watch = new Watch();
    private thumbnailer: Thumbnailer | null = null;
    private atlas: Texture | null = null;
    private pixels: Float32Array | null = null;

    constructor(private readonly app: AppBase) {}

    /** Whether it is an environment, and so differs from one link to the next. */
    get varies(): boolean {
        return this.pixels !== null;
    }

    /** Catches up with the scene for a lattice that is turned so, and says whether the sky is known. */
    update(rotation: Quat, unit: number): boolean {
        const { envAtlas, ambientLight, physicalUnits, skyboxRotation } = this.app.scene;
        const { skyboxIntensity, skyboxLuminance, ambientLuminance } = this.app.scene;
        if (envAtlas !== this.atlas && !this.loading) {
            this.atlas = envAtlas;
            this.pixels = null;
            this.loading = envAtlas && this.read(envAtlas).finally(() => (this.loading = null));
        }
        if (this.loading) {
            return false;
        }
        const { pixels, watch } = this;
        const physicalScale = pixels ? skyboxLuminance : ambientLuminance;
        const scale = unit * (physicalUnits ? physicalScale : pixels ? skyboxIntensity : 1);
        watch.note(pixels).note(scale).note(ambientLight.r).note(ambientLight.g).note(ambientLight.b);
        if (watch.noteVector(rotation).noteVector(skyboxRotation).changed()) {
            const toSky = new Quat().mul2(skyboxRotation, rotation);
            const ambient = new Color().linear(ambientLight).toArray().slice(0, 3);
            for (let link = 0; link < LATTICE_LINKS; link++) {
                const upstream = toSky.transformVector(linkVelocity(link).mulScalar(-1).normalize());
                const color = pixels ? skyTowards(pixels, upstream) : ambient;
                color.forEach((channel, i) => (this.radiance[4 * link + i] = Math.max(scale * channel, 0) || 0));
            }
            this.version++;
        }
        return true;
    }

    bind(target: BindingTarget): void {
        target.setParameter('skyRadiance[0]', this.radiance);
    }

    destroy(): void {
        this.thumbnailer?.destroy();
    }

    private async read(atlas: Texture): Promise<void> {
        this.thumbnailer ??= new Thumbnailer(this.app.graphicsDevice);
        const pixels = this.thumbnailer.shrink(atlas, SKY_RECTANGLE);
        try {
            const words = await pixels.read(0, 0, pixels.length);
            this.pixels = asFloats(words);
        } catch {
            // The device was lost, or the app destroyed. The ambient colour stands in.
        }
    }
}
