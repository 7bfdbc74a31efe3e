import type { GraphicsDevice } from 'playcanvas';

import { Bounds } from '../geometry/bounds.js';
import { runInSlices, whileWanted } from '../geometry/sliced-work.js';
import type { BindingTarget } from '../gpu/bindings.js';
import { GpuTable } from '../gpu/gpu-table.js';

import { buildClearanceField } from './clearance-field.js';
import type { ClearanceField } from './clearance-field.js';
import type { ScenePart } from './scene-part.js';
import { StirredCells } from './stirred-cells.js';

/** Frames between two looks at which parts have come to rest. */
const SETTLING_FRAMES = 60;

/** A lattice of one cell that every segment is outside. */
const NOWHERE = [1e30, 1e30, 1e30, 1, 1, 1, 1, 1, 1];

type PartVersions = Map<ScenePart, number>;

function versionsOf(parts: readonly ScenePart[]): PartVersions {
    return new Map(parts.map((part) => [part, part.version]));
}

/**
 * Lets a shader show with one read that a segment is in open air (shaders/grid/open-air.wgsl). Parts at rest are in a
 * field that is built in the background; the others are in one box, and in StirredCells. It changes speed, never a result.
 */
export class ClearanceCache {
    /** Settles when the field that is being built, if any, is in use. */
    built: Promise<void> = Promise.resolve();

    private readonly table: GpuTable;
    private readonly lattice = new Float32Array(9);
    private readonly beyondBox = new Float32Array(9);
    private readonly looseBox = new Float32Array(9);
    private readonly loose = new Bounds();
    private readonly looseOrDisturbed = new Bounds();
    private readonly looseParts = new Set<ScenePart>();
    private readonly stirred: StirredCells;
    private beyond = new Bounds();
    private stirredOutdated = true;
    private inField: PartVersions = new Map();
    private holdsGoneParts = false;
    private lastLook: PartVersions | null = null;
    private building: PartVersions | null = null;
    private framesUntilLook = Infinity;

    constructor(
        device: GraphicsDevice,
        private readonly parts: ReadonlyMap<unknown, ScenePart>
    ) {
        this.table = new GpuTable(device, 'clearanceCells', 1);
        this.stirred = new StirredCells(device);
    }

    /** Call when a part goes, and `noteChange` afterwards. */
    forget(part: ScenePart): void {
        this.looseParts.delete(part);
        this.holdsGoneParts ||= this.inField.has(part);
    }

    /** Call when parts have gone, or with those that have appeared or moved. */
    noteChange(changed: readonly ScenePart[]): void {
        for (const part of changed) {
            this.looseParts.add(part);
        }
        this.measureLoose();
        if (this.lastLook) {
            this.framesUntilLook = Math.min(this.framesUntilLook, SETTLING_FRAMES);
        } else {
            this.look();
        }
    }

    /** Call once a frame. */
    advance(): void {
        if (--this.framesUntilLook <= 0 && !this.building) {
            this.look();
        }
    }

    /** @param disturbed - Counts as loose too. */
    bind(target: BindingTarget, disturbed?: Bounds): void {
        if (this.table.capacity === 0) {
            this.adopt(null, new Map());
        }
        const loose = disturbed ? this.looseOrDisturbed.clear().add(this.loose).add(disturbed) : this.loose;
        this.table.bind(target);
        target.setParameter('clearanceLattice', this.lattice);
        target.setParameter('clearanceHasBoxes', Number(!loose.empty || !this.beyond.empty));
        target.setParameter('clearanceBeyond', this.beyond.toUniform(this.beyondBox));
        target.setParameter('clearanceLoose', loose.toUniform(this.looseBox));
    }

    /** Supplies shaders/grid/stirred.wgsl. Call after `bind`. */
    bindStirred(target: BindingTarget): void {
        if (this.stirredOutdated) {
            this.stirred.mark(this.looseParts, this.loose);
            this.stirredOutdated = false;
        }
        this.stirred.bind(target);
    }

    /** Frees the GPU memory, and forgets the scene. */
    clear(): void {
        this.stirred.destroy();
        this.table.destroy();
        this.inField.clear();
        this.holdsGoneParts = false;
        this.lastLook = this.building = null;
        this.framesUntilLook = Infinity;
    }

    /** Builds a new field if a part has come to rest outside the present one, or has gone from it. */
    private look(): void {
        const { lastLook, looseParts } = this;
        const restless = new Set([...looseParts].filter((part) => lastLook && lastLook.get(part) !== part.version));
        this.lastLook = versionsOf([...looseParts]);
        this.framesUntilLook = restless.size > 0 ? SETTLING_FRAMES : Infinity;
        if (restless.size < looseParts.size || this.holdsGoneParts) {
            this.built = this.rebuild(versionsOf([...this.parts.values()].filter((part) => !restless.has(part))));
        }
    }

    // A part that moves meanwhile is marked in the wrong place, but its version then keeps it in the loose box.
    private async rebuild(resting: PartVersions): Promise<void> {
        this.building = resting;
        const bodies = [...resting.keys()].flatMap((part) => part.bodies).filter((body) => body.solid);
        const wanted = (): boolean => this.building === resting;
        const field = bodies.length > 0 ? await runInSlices(whileWanted(buildClearanceField(bodies), wanted)) : null;
        if (wanted()) {
            this.building = null;
            this.adopt(field, resting);
        }
    }

    private adopt(field: ClearanceField | null, parts: PartVersions): void {
        this.inField = parts;
        this.holdsGoneParts = [...parts.keys()].some((part) => this.parts.get(part.meshInstance) !== part);
        this.looseParts.clear();
        for (const part of this.parts.values()) {
            if (parts.get(part) !== part.version) {
                this.looseParts.add(part);
            }
        }
        this.table.assign(field?.cubes ?? new Uint32Array(1));
        this.lattice.set(
            field ? [...field.corner, ...field.cellSize.map((size) => 1 / size), ...field.dimensions] : NOWHERE
        );
        this.beyond = field?.beyond ?? new Bounds();
        this.measureLoose();
    }

    private measureLoose(): void {
        this.loose.clear();
        this.stirredOutdated = true;
        for (const part of this.looseParts) {
            this.loose.add(part.bounds);
        }
    }
}
