import { Bounds } from '../../geometry/bounds.js';
import type { GpuTable } from '../../gpu/gpu-table.js';
import { MAX_VOLUMES, VOLUME_PLANES } from '../../shading/shading-layout.js';
import { VOLUME_FLOATS, VolumeAtlas } from '../../shading/volume-atlas.js';
import type { AtlasEntry } from '../../shading/volume-atlas.js';
import { LightDebugView } from '../attributes/debug-attributes.js';
import { LightReadOut } from '../attributes/solver-attributes.js';
import type { LatticeFrame } from '../lattice-frame.js';
import type { LightSettings } from '../light-settings.js';
import { Watch } from '../watch.js';

import { Receivers } from './receivers.js';

/** Nodes as the atlas holds them: those of a lattice, or of a bake. */
export interface NodeSource {
    readonly frame: LatticeFrame;
    readonly planes: number;
    readonly diffuses: boolean;
    readonly baked?: boolean;

    /** Puts at most so many of its planes in a table. */
    upload(table: GpuTable, firstTexel: number, planes: number): void;
    read(plane: number): Promise<Uint32Array>;
}

/** What one volume shows to materials and to its neighbours. */
export class VolumeOutput {
    readonly atlas: VolumeAtlas;
    source: NodeSource | null = null;

    /** Holds the fog, in lattice space. */
    readonly fogBounds = new Bounds();

    /** Counts the changes in its light that a neighbour should follow. */
    version = 0;

    private readonly receivers: Receivers;
    private readonly record = new Float32Array(VOLUME_FLOATS);
    private readonly watch = new Watch();
    private entry: AtlasEntry | null = null;

    constructor(private readonly settings: LightSettings) {
        this.atlas = VolumeAtlas.of(settings.script.app);
        this.receivers = Receivers.of(settings.script.app);
        this.receivers.add(this, settings.reporter);
    }

    /** Its place in the atlas, or -1. */
    get index(): number {
        return this.atlas.indexOf(this.entry);
    }

    /** Throws if a lattice could not be shown. */
    requireRoom(frame: LatticeFrame): void {
        if (!this.atlas.fits(this.entry, VOLUME_PLANES * frame.paddedNodes)) {
            throw this.settings.reporter.fail(
                `there is no room for it beside the other volumes, of which ${MAX_VOLUMES} can run at once. ` +
                    'Disable one that is out of sight, or lower their resolutions.'
            );
        }
    }

    /** Shows a source's nodes as they are now. It must outlive its showing, since the atlas may ask for them again. */
    show(source: NodeSource, fogBounds: Bounds): void {
        const before = this.entry;
        const { frame, planes } = source;
        const texels = planes * frame.paddedNodes;
        if (source !== this.source || before?.texels !== texels || before.cellSize !== frame.cellSize) {
            const upload = (table: GpuTable, first: number): void => source.upload(table, first, planes);
            this.entry = { record: this.record, cellSize: frame.cellSize, texels, upload };
            this.version++;
        }
        this.source = source;
        this.fogBounds.clear().add(fogBounds);
        this.update();
        this.atlas.replace(before, this.entry);
    }

    hide(): void {
        this.atlas.replace(this.entry, null);
        this.entry = this.source = null;
        this.fogBounds.clear();
    }

    /** Catches up with the attributes that only change how the nodes are read. */
    update(): void {
        if (!this.source) {
            return;
        }
        const { record, fogBounds } = this;
        const { frame, diffuses } = this.source;
        const { numbers, choices, unit } = this.settings;
        for (let i = 0; i < 12; i++) {
            record[i] = frame.toLattice.data[4 * (i % 4) + Math.floor(i / 4)];
        }
        record.set(frame.dimensions, 12);
        record[16] = frame.paddedNodes;
        record[17] = (numbers.intensity * (diffuses ? 1 - numbers.directBlend : 1)) / unit;
        record[18] = choices.debugView === LightDebugView.Indirect ? 0 : diffuses ? numbers.directBlend : 1;
        record[19] = Number(choices.readOut === LightReadOut.Fast);
        record.fill(0, 20);
        if (!fogBounds.empty) {
            record.set(fogBounds.min, 20);
            record[23] = numbers.fogAnisotropy;
            record.set(fogBounds.max, 24);
            record[27] = Math.round(numbers.fogSteps);
        }
        if (this.watch.noteEach(record).changed()) {
            this.atlas.refreshRecords();
        }
    }

    /** Whether it shows light that a lattice takes in at its border. */
    borders(frame: LatticeFrame): boolean {
        return this.source !== null && frame.distanceTo(this.source.frame.worldBounds) < frame.cellSize;
    }

    noteNeighbours(watch: Watch, frame: LatticeFrame): Watch {
        for (const other of this.receivers.outputs) {
            if (other !== this && other.borders(frame)) {
                watch.note(other).note(other.version);
            }
        }
        return watch;
    }

    destroy(): void {
        this.hide();
        this.receivers.delete(this);
    }
}
