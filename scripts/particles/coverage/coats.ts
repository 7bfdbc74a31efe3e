import type { AppBase, Material, MeshInstance } from 'playcanvas';

import showShader from '#shaders/particles/coverage/show.wgsl';

import type { MeshOwner } from '../../geometry/mesh-source.js';
import { appShared } from '../../gpu/app-shared.js';
import type { Binding } from '../../gpu/bindings.js';
import { FrameSchedule, STAGE_DRAWABLES } from '../../gpu/frame-schedule.js';
import { MaterialPatch } from '../../shading/material-patch.js';

import { CoatSheet, createCoatTexture } from './coat-sheet.js';
import { Coat } from './coat.js';

const SURFACE = `coatHere = coatShown(vPositionW, uniform.view_position);
litArgs_albedo = mix(litArgs_albedo, uniform.coatFinish.rgb, coatHere);
litArgs_gloss = mix(litArgs_gloss, uniform.coatFinish.a, coatHere);
litArgs_opacity = mix(litArgs_opacity, 1.0, coatHere);
litArgs_metalness *= 1.0 - coatHere;
litArgs_transmission *= 1.0 - coatHere;
litArgs_emission *= 1.0 - coatHere;`;

/** All the coats in an app. Emitters share them, and they are shown for as long as any emitter lists them. */
export class Coats {
    /** Throws if the app's shader chunks have no place for them. */
    static of(app: AppBase): Coats {
        return appShared(app, 'coats', () => new Coats(app));
    }

    private readonly coats = new Map<MeshInstance, Coat>();
    private readonly sheets = new Set<CoatSheet>();
    private readonly patch: MaterialPatch;

    /** What a mesh instance without a coat gets from a material that shows them. */
    private readonly defaults: Map<string, Binding>;
    private readonly materialsInUse = new Set<Material>();

    /** A batch is drawn as one mesh, so a coated one must leave its group. These are the groups to go back to. */
    private readonly batchGroups = new Map<MeshOwner, number>();
    private unschedule: (() => void) | null = null;

    private constructor(private readonly app: AppBase) {
        const device = app.graphicsDevice;
        this.patch = new MaterialPatch(device, {
            define: 'GRIDWORK_COAT',
            shader: showShader,
            slots: { surface: SURFACE }
        });
        const blank = createCoatTexture(device, 1, 1, new Uint8Array(4));
        const zeros = new Float32Array(16);
        this.defaults = new Map<string, Binding>([
            ['coatMap', blank],
            ['coatFromWorld', zeros],
            ['coatBlock', zeros.subarray(0, 4)],
            ['coatSlices', zeros.subarray(0, 2)],
            ['coatFinish', zeros.subarray(0, 4)]
        ]);
        this.defaults.forEach((value, name) => device.scope.resolve(name).setValue(value));
        app.once('destroy', () => blank.destroy());
    }

    get(meshInstance: MeshInstance): Coat | undefined {
        const coat = this.coats.get(meshInstance);
        if (coat?.orphaned) {
            this.remove(coat);
        }
        return this.coats.get(meshInstance);
    }

    /** Gives each of some mesh instances a bare coat. Call before the engine culls. */
    add(owners: ReadonlyMap<MeshInstance, MeshOwner>, spotSize: number): void {
        const sheet = new CoatSheet(this.app.graphicsDevice, [...owners.keys()], spotSize);
        this.sheets.add(sheet);
        for (const lattice of sheet.lattices) {
            const coat = new Coat(sheet, lattice, owners.get(lattice.meshInstance) as MeshOwner);
            this.coats.set(lattice.meshInstance, coat);
            this.show(coat);
        }
        this.unschedule ??= FrameSchedule.of(this.app).add(STAGE_DRAWABLES, () => this.update());
    }

    /** Its material and its batch are put right in the next frame, unless it has a new coat by then. */
    remove(coat: Coat): void {
        if (this.coats.get(coat.meshInstance) === coat) {
            this.coats.delete(coat.meshInstance);
            coat.destroy();
        }
    }

    private update(): void {
        this.materialsInUse.clear();
        for (const coat of this.coats.values()) {
            if (coat.orphaned) {
                this.remove(coat);
            } else {
                coat.follow(true);
                this.show(coat);
            }
        }
        for (const sheet of this.sheets) {
            if (sheet.users > 0) {
                sheet.backup.advance();
            } else {
                this.sheets.delete(sheet);
            }
        }
        for (const material of this.patch.materials) {
            if (!this.materialsInUse.has(material)) {
                this.patch.delete(material);
                this.defaults.forEach((_, name) => material.deleteParameter(name));
            }
        }
        this.batchGroups.forEach(this.restoreBatch);
        if (this.coats.size === 0) {
            this.unschedule?.();
            this.unschedule = null;
        }
    }

    private show({ meshInstance: { material }, owner }: Coat): void {
        if (material && !this.patch.materials.has(material)) {
            // The engine undoes a mesh instance's parameter only if its material has one too.
            this.defaults.forEach((value, name) => material.setParameter(name, value as Float32Array));
            this.patch.add(material);
        }
        this.materialsInUse.add(material as Material);
        if (owner.batchGroupId >= 0) {
            this.batchGroups.set(owner, owner.batchGroupId);
            owner.batchGroupId = -1;
        }
    }

    private readonly isCoated = (meshInstance: MeshInstance): boolean => this.coats.has(meshInstance);

    private readonly restoreBatch = (group: number, owner: MeshOwner): void => {
        const present = owner.entity.render === owner || owner.entity.model === owner;
        if (!present || !owner.meshInstances?.some(this.isCoated)) {
            this.batchGroups.delete(owner);
            if (present) {
                owner.batchGroupId = group;
            }
        }
    };
}
