import { PROJECTION_ORTHOGRAPHIC, Vec3 } from 'playcanvas';
import type { AppBase, CameraComponent } from 'playcanvas';

import { appShared } from '../gpu/app-shared.js';
import type { BindingTarget } from '../gpu/bindings.js';
import { globalTarget } from '../gpu/bindings.js';
import { GpuTable } from '../gpu/gpu-table.js';

import { MAX_VOLUMES, VOLUME_VECTORS } from './shading-layout.js';

export const VOLUME_FLOATS = 4 * VOLUME_VECTORS;

const FIRST_TEXEL = 15;
const FOG_STEPS = 27;

const hasFog = ({ record }: AtlasEntry): boolean => record[FOG_STEPS] > 0;

/** Says whether any volume of an app has fog, without making an atlas for an app that has no volume. */
export function volumeFog(app: AppBase): { present: boolean } {
    return appShared(app, 'volumeFog', () => ({ present: false }));
}

/** One volume's share of the atlas. */
export interface AtlasEntry {
    /** VOLUME_FLOATS values, as shading-layout.ts lists them. The atlas supplies the first texel. */
    readonly record: Float32Array;
    readonly cellSize: number;

    /** A whole number of rows. */
    readonly texels: number;

    /** Puts its nodes in the table. */
    upload(table: GpuTable, firstTexel: number): void;
}

/**
 * The light of all of an app's volumes, as shaders/shading/volume-light.wgsl reads it. It is one texture, since a
 * material has few to spare, and it is bound through the device's scope, so that any material can read it.
 */
export class VolumeAtlas {
    static of(app: AppBase): VolumeAtlas {
        return appShared(app, 'volumeAtlas', () => new VolumeAtlas(app));
    }

    private entries: AtlasEntry[] = [];
    private readonly records = new Float32Array(VOLUME_FLOATS * MAX_VOLUMES);
    private readonly cameraRays = new Float32Array(3);
    private readonly table: GpuTable;
    private readonly scope: BindingTarget;
    private readonly fog;

    private constructor(app: AppBase) {
        this.table = new GpuTable(app.graphicsDevice, 'volumeAtlas', 4);
        this.scope = globalTarget(app.graphicsDevice);
        this.fog = volumeFog(app);
        this.layOut();
        app.scene.on('prerender', this.startCamera, this);
        app.once('destroy', () => this.table.destroy());
    }

    get count(): number {
        return this.entries.length;
    }

    /** Its place in `volumeRecords`, or -1. */
    indexOf(entry: AtlasEntry | null): number {
        return this.entries.indexOf(entry as AtlasEntry);
    }

    /** Whether there is room for an entry of so many texels in place of `old`. */
    fits(old: AtlasEntry | null, texels: number): boolean {
        const others = this.entries.filter((entry) => entry !== old);
        const total = others.reduce((sum, entry) => sum + entry.texels, texels);
        return others.length < MAX_VOLUMES && total <= this.table.maxCapacity;
    }

    /** Adds, removes or exchanges an entry. With the same one twice, it takes that entry's new nodes. */
    replace(old: AtlasEntry | null, entry: AtlasEntry | null): void {
        if (old !== entry) {
            const others = this.entries.filter((other) => other !== old);
            this.entries = (entry ? [...others, entry] : others).sort((a, b) => a.cellSize - b.cellSize);
            this.layOut();
        } else if (entry) {
            entry.upload(this.table, this.records[VOLUME_FLOATS * this.indexOf(entry) + FIRST_TEXEL]);
            this.refreshRecords();
        }
    }

    /** Call when an entry's record has changed. */
    refreshRecords(): void {
        let firstTexel = 0;
        for (let i = 0; i < this.entries.length; i++) {
            this.records.set(this.entries[i].record, VOLUME_FLOATS * i);
            this.records[VOLUME_FLOATS * i + FIRST_TEXEL] = firstTexel;
            firstTexel += this.entries[i].texels;
        }
        this.fog.present = this.entries.some(hasFog);
        this.bind(this.scope);
    }

    /** For a kernel. Materials need no call. */
    bind(target: BindingTarget): void {
        this.table.bind(target);
        target.setParameter('volumeRecords[0]', this.records);
        target.setParameter('volumeCount', this.entries.length);
    }

    private startCamera({ projection, entity }: CameraComponent): void {
        (projection === PROJECTION_ORTHOGRAPHIC ? entity.forward : Vec3.ZERO).toArray(this.cameraRays);
        this.scope.setParameter('fogCameraRays', this.cameraRays);
    }

    private layOut(): void {
        this.table.allocate(this.entries.reduce((sum, entry) => sum + entry.texels, 0));
        this.refreshRecords();
        this.entries.forEach((entry) => this.replace(entry, entry));
    }
}
