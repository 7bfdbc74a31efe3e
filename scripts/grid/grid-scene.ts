import type { AppBase, Entity, GraphicsDevice, MeshInstance } from 'playcanvas';

import { Bounds } from '../geometry/bounds.js';
import type { MeshSource, MeshVisitor } from '../geometry/mesh-source.js';
import { triangleCount } from '../geometry/mesh-triangles.js';
import type { BindingTarget } from '../gpu/bindings.js';
import { FrameSchedule, STAGE_GEOMETRY } from '../gpu/frame-schedule.js';

import { BodyTables } from './body-tables.js';
import { ClearanceCache } from './clearance-cache.js';
import { GridStore } from './grid-store.js';
import { ScenePart } from './scene-part.js';

/**
 * Some of an app's meshes as bodies that shaders can trace (shaders/grid/trace-scene.wgsl), kept current once a frame.
 * It holds no GPU memory and does no work while it has no source.
 */
export class GridScene {
    readonly device: GraphicsDevice;

    /** Counts the times that the bodies were numbered afresh. */
    layoutVersion = 0;

    /** Each grows to hold every place where a body appears, moves or goes. Whoever added it empties it. */
    readonly disturbanceWatchers = new Set<Bounds>();

    readonly clearance: ClearanceCache;

    private readonly sources = new Set<MeshSource>();
    private readonly parts = new Map<MeshInstance, ScenePart>();
    private readonly store: GridStore;
    private readonly tables: BodyTables;
    private readonly disturbed = new Bounds();
    private readonly moved: ScenePart[] = [];
    private unschedule: (() => void) | null = null;
    private scan = 0;
    private storeVersion = 0;
    private layoutOutdated = false;

    constructor(private readonly app: AppBase) {
        this.device = app.graphicsDevice;
        this.store = new GridStore(this.device);
        this.tables = new BodyTables(this.device, this.store.atlas);
        this.clearance = new ClearanceCache(this.device, this.parts);
    }

    /** False while a grid is being built. Nothing may be traced then. */
    get ready(): boolean {
        return !this.store.busy && !this.layoutOutdated;
    }

    /** Whether there is nothing to hit. Nothing can be bound then. */
    get empty(): boolean {
        return this.tables.empty;
    }

    /** The entity of each body, as the bodies are numbered now. */
    get bodyEntities(): readonly Entity[] {
        return this.tables.entities;
    }

    addSource(source: MeshSource): void {
        this.sources.add(source);
        this.layoutOutdated = true;
        this.unschedule ??= FrameSchedule.of(this.app).add(STAGE_GEOMETRY, () => {
            this.refresh(false);
            this.clearance.advance();
        });
    }

    removeSource(source: MeshSource): void {
        if (this.sources.delete(source) && this.sources.size === 0) {
            this.unschedule?.();
            this.unschedule = null;
            this.scan++;
            this.dropUnseenParts();
            this.publish();
            this.clearance.clear();
        }
    }

    partOf(meshInstance: MeshInstance): ScenePart | undefined {
        return this.parts.get(meshInstance);
    }

    /**
     * Calls `use` once the scene can be traced, as it is posed now or later. The scene may change again at the first
     * `await`, which is why this takes a function.
     *
     * @param repose - Whether to rebuild skinned and morphed meshes whose pose has changed.
     */
    async whenReady<T>(repose: boolean, use: () => T | Promise<T>): Promise<T> {
        // A caller inside a script's update may still move things, and one inside a render pass must not record work.
        await Promise.resolve();
        this.refresh(repose);
        while (!this.ready) {
            await this.store.catchUp();
            this.refresh(false);
        }
        return use();
    }

    /** @param disturbed - A region that shaders should not take for granted, whatever is in it. */
    bind(target: BindingTarget, disturbed?: Bounds): void {
        this.store.atlas.bind(target);
        this.tables.bind(target);
        this.clearance.bind(target, disturbed);
    }

    private readonly noteMesh: MeshVisitor = (meshInstance, { entity }) => {
        if (!meshInstance.mesh || triangleCount(meshInstance.mesh) === 0) {
            return;
        }
        let part = this.parts.get(meshInstance);
        if (!part) {
            part = new ScenePart(meshInstance, meshInstance.mesh, entity, this.store);
            this.parts.set(meshInstance, part);
            this.layoutOutdated = true;
        }
        part.seenInScan = this.scan;
    };

    private refresh(repose: boolean): void {
        if (this.sources.size === 0) {
            return;
        }
        this.scan++;
        for (const source of this.sources) {
            source(this.noteMesh);
        }
        this.dropUnseenParts();
        for (const part of this.parts.values()) {
            part.updateShape(repose);
        }
        void this.store.catchUp();
        if (!this.store.busy) {
            this.publish();
        }
    }

    private dropUnseenParts(): void {
        this.parts.forEach((part, meshInstance) => {
            if (part.seenInScan !== this.scan) {
                this.disturbed.add(part.bounds);
                part.destroy();
                this.parts.delete(meshInstance);
                this.layoutOutdated = true;
            }
        });
    }

    private publish(): void {
        const { moved, disturbed } = this;
        // A new grid may have moved the others in the atlas.
        let reshaped = this.layoutOutdated || this.storeVersion !== this.store.version;
        moved.length = 0;
        for (const part of this.parts.values()) {
            const change = part.updateBodies(disturbed);
            reshaped ||= change === 'reshaped';
            if (change === 'moved') {
                moved.push(part);
            }
        }

        if (reshaped) {
            this.tables.layOut([...this.parts.values()]);
            this.layoutVersion++;
            this.layoutOutdated = false;
            this.storeVersion = this.store.version;
        } else if (moved.length > 0) {
            this.tables.move(moved);
        }
        if (!disturbed.empty) {
            this.disturbanceWatchers.forEach((watcher) => watcher.add(disturbed));
            this.clearance.noteChange();
            disturbed.clear();
        }
    }
}
