import type { AppBase, MeshInstance } from 'playcanvas';

import { Bounds } from '../../geometry/bounds.js';
import type { BindingTarget } from '../../gpu/bindings.js';
import { GpuTable } from '../../gpu/gpu-table.js';
import type { GridScene } from '../../grid/grid-scene.js';
import type { ScenePart } from '../../grid/scene-part.js';
import { Watch } from '../watch.js';

import { CornerTable } from './corner-table.js';
import type { LightMesh } from './light-meshes.js';
import { CORNERS_AT, SURFACE_FLOATS, THUMBNAILS_AT, colorOverride, describeSurface } from './surface-record.js';
import type { SurfaceRecord } from './surface-record.js';
import { ThumbnailTable } from './thumbnail-table.js';

const NO_OVERRIDE: ArrayLike<number> = [];

/** What is known of one part's surface. */
interface Surface {
    record: SurfaceRecord | null;

    /** What the record was made from, which is cheap to check, and what it says. */
    readonly inputs: Watch;
    readonly contents: Watch;
}

/** The albedo and emission of every body of a scene, as shaders/light/surface.wgsl reads them. */
export class SurfaceTable {
    /** Whether any surface gives light of its own. */
    emits = false;
    brightestAlbedo = 0;

    /** Holds every body. */
    readonly bounds = new Bounds();

    private readonly surfaces = new WeakMap<ScenePart, Surface>();
    private readonly table: GpuTable;
    private readonly corners: CornerTable;
    private readonly thumbnails: ThumbnailTable;
    private writtenLayout = -1;

    constructor(
        private readonly app: AppBase,
        private readonly grid: GridScene,
        private readonly meshes: ReadonlyMap<MeshInstance, LightMesh>
    ) {
        this.table = new GpuTable(grid.device, 'surfaceRecords', 4);
        this.corners = new CornerTable(grid.device);
        this.thumbnails = new ThumbnailTable(grid.device);
    }

    /** Settles when the meshes that are being read are in. */
    get loading(): Promise<void> | null {
        return this.corners.loading;
    }

    /** Catches up with the materials of a scene that is ready, and says whether the table is complete. */
    update(): boolean {
        this.bounds.clear();
        this.meshes.forEach(this.check);
        if (this.writtenLayout !== this.grid.layoutVersion && !this.loading) {
            this.write();
        }
        return this.writtenLayout === this.grid.layoutVersion;
    }

    bind(target: BindingTarget): void {
        this.table.bind(target);
        this.corners.table.bind(target);
        this.thumbnails.table.bind(target);
    }

    destroy(): void {
        this.table.destroy();
        this.corners.destroy();
        this.thumbnails.destroy();
    }

    private readonly check = (mesh: LightMesh): void => {
        const { meshInstance, owner } = mesh;
        const { material, mask, castShadows } = meshInstance;
        const part = this.grid.partOf(meshInstance);
        if (!part) {
            return;
        }
        this.bounds.add(part.bounds);
        const surface = this.surfaces.get(part) ?? { record: null, inputs: new Watch(), contents: new Watch() };
        const { inputs, contents } = surface;
        inputs.note(material).note(material?.updateVersion).note(mask).note(castShadows).note(part.entry);
        inputs.noteEach(owner.layers).noteEach(colorOverride(meshInstance, 'diffuse') ?? NO_OVERRIDE);
        if (!inputs.noteEach(colorOverride(meshInstance, 'emissive') ?? NO_OVERRIDE).changed()) {
            return;
        }
        const record = describeSurface(this.app, mesh);
        this.surfaces.set(part, Object.assign(surface, { record }));
        if (contents.noteEach(record.floats).noteEach(record.maps).note(castShadows).changed()) {
            this.writtenLayout = -1;
            this.grid.disturbanceWatchers.forEach((watcher) => watcher.add(part.bounds));
        }
    };

    private write(): void {
        const parts = [...this.meshes.keys()].flatMap((meshInstance) => this.grid.partOf(meshInstance) ?? []);
        const records = parts.map((part) => this.surfaces.get(part)?.record as SurfaceRecord);
        const cornered = parts.filter((part, i) => records[i].needsCorners && part.entry.grid);
        if (!this.corners.hold(cornered.map((part) => part.entry))) {
            return;
        }
        this.thumbnails.hold(records.flatMap(({ maps }) => maps.flatMap((map) => map ?? [])));

        const floats = new Float32Array(SURFACE_FLOATS * this.grid.bodyEntities.length);
        for (const [i, { entry, bodies, firstBody }] of parts.entries()) {
            const record = records[i].floats.slice();
            record[CORNERS_AT] = records[i].needsCorners ? this.corners.firstTriangleOf(entry) : -1;
            records[i].maps.forEach((map, slot) => (record[THUMBNAILS_AT[slot]] = this.thumbnails.rowOf(map)));
            bodies.forEach((_, body) => floats.set(record, SURFACE_FLOATS * (firstBody + body)));
        }
        this.table.assign(new Uint32Array(floats.buffer));
        this.emits = records.some((record) => record.floats.subarray(4, 7).some(Boolean));
        this.brightestAlbedo = records.reduce((most, record) => Math.max(most, ...record.floats.subarray(0, 3)), 0);
        this.writtenLayout = this.grid.layoutVersion;
    }
}
