import { LIGHTTYPE_DIRECTIONAL } from 'playcanvas';
import type { LightComponent } from 'playcanvas';

import { Bounds } from '../geometry/bounds.js';
import { SceneLights } from '../shading/scene-lights.js';

import { DiffusionCells } from './attributes/diffusion-attributes.js';
import { fittedFrame, givenFrame } from './choose-frame.js';
import type { VolumeOutput } from './display/volume-output.js';
import { LatticeRun } from './lattice/lattice-run.js';
import { Lattice } from './lattice/lattice.js';
import { addMovedBox, gapBetween } from './lattice-frame.js';
import type { LatticeFrame } from './lattice-frame.js';
import type { LightSettings } from './light-settings.js';
import { LightScene } from './scene/light-scene.js';
import type { LightSceneUser } from './scene/light-scene.js';
import { Media } from './scene/media.js';
import type { Sky } from './scene/sky.js';
import { Watch } from './watch.js';

/** A surface matters to the nodes within this many cells of it. */
const SURFACE_REACH = 2;

const NO_LAYERS = [0, 0];

/** Keeps a volume's lattice true to the scene, redoing only what a change calls for. */
export class VolumeSolver implements LightSceneUser {
    frame: LatticeFrame | null;
    readonly disturbed = new Bounds();
    readonly scene: LightScene;
    run: LatticeRun | null = null;

    /** Counts the changes to the blocked links. */
    shapeVersion = 0;

    private readonly lights: SceneLights;
    private readonly media: Media;
    private readonly watches = {
        box: new Watch(),
        pose: new Watch(),
        surfaces: new Watch(),
        sky: new Watch(),
        neighbours: new Watch(),
        collision: new Watch()
    };
    private readonly diffusionAir = new Float32Array(9);
    private readonly diffusionOptions = new Float32Array(2);
    private readonly scratch = new Bounds();
    private maxAlbedo = 1;

    /** Whether a surface has changed since the box was last fitted, and since the rooms were last measured. */
    private fitOutdated = false;
    private roomsOutdated = false;

    /** It starts from what `output` shows, if anything. */
    constructor(
        private readonly settings: LightSettings,
        private readonly output: VolumeOutput,
        private readonly sky: Sky
    ) {
        const { app } = settings.script;
        this.frame = output.source?.frame ?? null;
        this.scene = LightScene.join(app, this);
        this.lights = new SceneLights(app, this.isNear);
        this.media = new Media(app.graphicsDevice, settings);
    }

    /**
     * Catches up with the scene, and says whether the lattice can be stepped. Throws if it never can.
     *
     * @param thorough - Also does what would otherwise wait until things have stopped moving.
     */
    update(thorough: boolean): boolean {
        this.settings.requirePose();
        if (!this.scene.update()) {
            return false;
        }
        const atRest = thorough || this.disturbed.empty;
        const frame = this.chooseFrame(atRest);
        const reframed = frame !== this.frame || !this.run;
        this.frame = frame;
        if ((reframed && this.scene.rescale()) || !this.sky.update(frame.rotation, this.settings.unit)) {
            return false;
        }
        const before = this.run;
        const same = before?.lattice.diffuses === this.settings.diffuses && sameDimensions(before.lattice.frame, frame);
        const run = same ? before : this.createRun(frame);
        this.run = run;
        this.refresh(run, frame, atRest);
        if (run !== before) {
            run.start();
            before?.destroy();
        }
        return true;
    }

    /** Takes steps, and shows the result. Call it straight after an `update` that has said that it may. */
    advance(steps: number): void {
        if (this.run) {
            this.bind(this.run.lattice);
            this.run.advance(steps);
        }
    }

    destroy(): void {
        this.run?.destroy();
        this.lights.destroy();
        this.media.destroy();
        this.scene.leave(this);
    }

    /** A lamp may also matter by lighting what lies round the box. */
    private readonly isNear = ({ entity, light, range }: LightComponent): boolean => {
        const { worldBounds } = this.frame as LatticeFrame;
        const { x, y, z } = entity.getPosition();
        this.scratch.clear().addPoint(x, y, z);
        const gap = gapBetween(worldBounds, this.scratch);
        return light.type === LIGHTTYPE_DIRECTIONAL || gap < range + worldBounds.longestExtent / 2;
    };

    private chooseFrame(atRest: boolean): LatticeFrame {
        const { settings, watches, frame } = this;
        const { entity } = settings.script;
        const { vectors, resolution, numbers } = settings;
        const resized = watches.box.noteVector(vectors.size).note(resolution).note(numbers.memoryBudget).changed();
        const moved = watches.pose.noteVector(entity.getPosition()).noteVector(entity.getRotation()).changed();
        if (!settings.fitsScene) {
            return frame && !resized && !moved ? frame : givenFrame(settings);
        }
        this.fitOutdated ||= moved || !this.disturbed.empty;
        if (frame && !resized && !moved && !(this.fitOutdated && atRest)) {
            return frame;
        }
        this.fitOutdated = !atRest;
        return fittedFrame(settings, this.scene, resized && this.run ? null : frame);
    }

    private createRun(frame: LatticeFrame): LatticeRun {
        const device = this.settings.script.app.graphicsDevice;
        this.output.requireRoom(frame);
        return new LatticeRun(new Lattice(device, frame, this.settings.diffuses), this.output, this.media.bounds);
    }

    /** Runs the passes that what has changed calls for. */
    private refresh(run: LatticeRun, frame: LatticeFrame, atRest: boolean): void {
        const { lattice } = run;
        const { settings, watches, disturbed, output } = this;
        const { surfaces } = this.scene;
        const lightsChanged = this.lights.update();
        const fogChanged = this.media.update(frame);
        const { maxAlbedo } = settings.numbers;
        this.maxAlbedo =
            (this.lights.count > 0 || surfaces.emits) && surfaces.brightestAlbedo > maxAlbedo ? maxAlbedo : 1;

        const whole = watches.surfaces.note(lattice).note(frame).note(this.maxAlbedo).note(settings.unit).changed();
        const skyChanged = watches.sky.note(this.sky.version).changed();
        const neighboursChanged = output.noteNeighbours(watches.neighbours, frame).changed();
        const collisionChanged = this.updateCollision(lattice);

        // What moves far away can only cast a shadow, and is not worth waking for until it stops.
        const near = !disturbed.empty && frame.distanceTo(disturbed) < frame.worldBounds.longestExtent;
        this.roomsOutdated ||= !disturbed.empty;
        const reshaped = whole || near || (this.roomsOutdated && atRest);
        const relit = reshaped || lightsChanged || fogChanged || collisionChanged;
        if (relit || skyChanged || neighboursChanged) {
            lattice.frame = frame;
            this.bind(lattice);
            const [first, end] = whole ? [0, Infinity] : this.disturbedLayers(frame);
            lattice.trace(first, end);
            if (whole || fogChanged) {
                lattice.fill(this.media);
                this.bind(lattice);
            }
            if (relit) {
                lattice.inject();
            }
            const skyKnown = !reshaped && !neighboursChanged;
            if (!skyKnown || skyChanged || !this.holdsScene(frame)) {
                lattice.enclose(output.index, skyKnown);
            }
            if (reshaped) {
                // A door changes the size of rooms far from it, but so little that they can wait until it stops.
                this.roomsOutdated = !whole && !atRest;
                lattice.connect(this.roomsOutdated ? first - 1 : 0, this.roomsOutdated ? end + 1 : Infinity);
                this.scene.report(settings.reporter);
                this.shapeVersion++;
            }
            run.restart(lightsChanged && !reshaped && !fogChanged);
        }
        disturbed.clear();
    }

    /** Whether no surface lies outside the box, so that lamps and fog have no part in what comes in. */
    private holdsScene({ bounds, toLattice }: LatticeFrame): boolean {
        const { min, max, empty } = this.scene.surfaces.bounds;
        return empty || bounds.contains(addMovedBox(this.scratch.clear(), min, max, toLattice));
    }

    /** The first layer along z in which a surface has changed, and the one after the last. */
    private disturbedLayers(frame: LatticeFrame): number[] {
        const { min, max, empty } = this.disturbed;
        const changed = empty ? null : addMovedBox(this.scratch.clear(), min, max, frame.toLattice);
        return changed && gapBetween(changed, frame.bounds) < SURFACE_REACH
            ? [Math.ceil(changed.min[2] - SURFACE_REACH), Math.ceil(changed.max[2] + SURFACE_REACH)]
            : NO_LAYERS;
    }

    /** Says whether what cells do with light has changed. */
    private updateCollision({ switches }: Lattice): boolean {
        const { diffusionAir, diffusionOptions } = this;
        const { vectors, numbers, choices, script, diffuses } = this.settings;
        const watch = this.watches.collision.note(numbers.fogAnisotropy);
        switches.transportHasSkybox = this.sky.varies;
        if (diffuses) {
            vectors.scattering.toArray(diffusionAir, 0);
            vectors.absorption.toArray(diffusionAir, 3);
            vectors.anisotropy.toArray(diffusionAir, 6);
            diffusionAir.fill(0, choices.cells === DiffusionCells.Isotropic ? 6 : 9);
            diffusionOptions[0] = choices.cells === DiffusionCells.SolidOrAir ? numbers.solidExtinction : 0;
            diffusionOptions[1] = Number(Boolean(script.parkAbsorbed));
            switches.diffusionIsAnisotropic = Boolean(diffusionAir[6] || diffusionAir[7] || diffusionAir[8]);
            switches.diffusionHasPlanes = choices.cells === DiffusionCells.MeanPlane;
            watch.noteEach(diffusionAir).noteEach(diffusionOptions).note(choices.cells);
        }
        return watch.changed();
    }

    private bind(lattice: Lattice): void {
        const { kernels, frame } = lattice;
        const everything = this.scratch.clear().add(frame.worldBounds).add(this.scene.surfaces.bounds);
        kernels.unbind();
        lattice.bind();
        this.scene.bind(kernels);
        this.lights.bind(kernels);
        this.sky.bind(kernels);
        this.output.atlas.bind(kernels);
        kernels.setParameter('latticeUnit', this.settings.unit);
        kernels.setParameter('surfaceMaxAlbedo', this.maxAlbedo);
        kernels.setParameter('directReach', (2 * everything.longestExtent) / frame.cellSize);
        kernels.setParameter('mediumAnisotropy', this.settings.numbers.fogAnisotropy);
        kernels.setParameter('diffusionAir', this.diffusionAir);
        kernels.setParameter('diffusionOptions', this.diffusionOptions);
    }
}

function sameDimensions(a: LatticeFrame, b: LatticeFrame): boolean {
    return a === b || a.dimensions.every((side, axis) => side === b.dimensions[axis]);
}
