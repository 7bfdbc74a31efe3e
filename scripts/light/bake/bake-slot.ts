import type { Asset } from 'playcanvas';

import { givenFrame } from '../choose-frame.js';
import type { LightSettings } from '../light-settings.js';
import { Watch } from '../watch.js';

import { Bake } from './bake-file.js';
import { MARK_FLOATS, compareMarks, markMeshes } from './mesh-marks.js';

/** Meshes that are missing may still be being read or made, so they get this many frames to appear. */
const FRAMES_TO_APPEAR = 600;

/** Loads and checks the asset in a volume's `bake` attribute. */
export class BakeSlot {
    bake: Bake | null = null;

    /** What is wrong with the asset, as a sentence. */
    problem: string | null = null;

    /** Settles when the asset has loaded, or failed to. */
    loading: Promise<void> | null = null;

    private readonly watch = new Watch();
    private readonly pose = new Watch();
    private finishLoading: (() => void) | null = null;
    private framesUntilCheck = 0;
    private hasWaited = false;

    constructor(private readonly settings: LightSettings) {}

    /** Catches up with the attribute, and says whether `bake` or `problem` is new. */
    update(): boolean {
        const asset = this.settings.bake;
        const { entity } = this.settings.script;
        const moved = this.pose.noteVector(entity.getPosition()).noteVector(entity.getRotation()).changed();
        if (this.bake && moved) {
            this.bake.frame = this.bake.frameOn(entity);
        }
        if (!this.watch.note(asset).note(asset?.loaded).note(asset?.resource).changed()) {
            return false;
        }
        this.finishLoading?.();
        this.bake = this.problem = null;
        this.framesUntilCheck = 0;
        this.hasWaited = false;
        if (asset && !asset.loaded) {
            this.load(asset);
        } else if (asset) {
            this.open(asset);
        }
        return true;
    }

    /** Warns if the bake was made among other meshes. It looks when the scene's assets have loaded. */
    checkMeshes(): void {
        const { bake, settings } = this;
        const { app, bake: asset } = settings.script;
        if (!bake || --this.framesUntilCheck > 0 || app.assets.list().some(({ loading }) => loading)) {
            return;
        }
        this.framesUntilCheck = Infinity;
        void markMeshes(app, bake.frame).then((marks) => {
            const change = this.bake === bake && compareMarks(bake.marks, marks);
            if (change && MARK_FLOATS * marks.length < bake.marks.length && !this.hasWaited) {
                this.hasWaited = true;
                this.framesUntilCheck = FRAMES_TO_APPEAR;
            } else if (change) {
                settings.reporter.warn(
                    `the bake "${asset?.name}" is out of date, since ${change}. Bake it again, or turn solve on.`
                );
            }
        });
    }

    destroy(): void {
        this.bake = null;
        this.finishLoading?.();
    }

    private load(asset: Asset): void {
        const { assets } = this.settings.script.app;
        this.loading = new Promise((resolve) => {
            const finish = (): void => {
                listeners.forEach((listener) => listener.off());
                this.loading = this.finishLoading = null;
                resolve();
            };
            const listeners = [asset.on('load', finish), asset.on('error', finish)];
            this.finishLoading = finish;
        });
        if (!assets.get(asset.id)) {
            assets.add(asset);
        }
        assets.load(asset);
    }

    private open({ name, resource, loaded }: Asset): void {
        try {
            if (loaded && !resource) {
                throw new Error('could not be loaded. Check its address');
            }
            const bake = new Bake(resource, this.settings.script.entity);
            this.checkMatch(bake);
            this.bake = bake;
        } catch (error) {
            this.problem = `the bake "${name}" ${(error as Error).message}.`;
        }
    }

    private checkMatch({ frame, diffuses, unit }: Bake): void {
        const { settings } = this;
        const sides = frame.dimensions.map((count) => count * frame.cellSize);
        const wanted = settings.fitsScene ? null : givenFrame(settings);
        const differs = (side: number, axis: number): boolean =>
            wanted !== null &&
            Math.abs(side - wanted.dimensions[axis] * wanted.cellSize) > Math.max(frame.cellSize, wanted.cellSize);
        const difference =
            (diffuses !== settings.diffuses && `the ${diffuses ? 'diffusion' : 'transport'} model`) ||
            (unit !== settings.unit && `the scene's physicalUnits ${unit === 1 ? 'off' : 'on'}`) ||
            (sides.some(differs) && `a size of ${sides.map((side) => Number(side.toPrecision(4))).join(' x ')}`) ||
            (settings.resolution > 0 &&
                settings.resolution !== frame.resolution &&
                `a resolution of ${frame.resolution}`);
        if (difference) {
            throw new Error(`does not match, since it was made with ${difference}. Set that again, or bake it again`);
        }
    }
}
