import type { AppBase, Entity, EventHandle, GraphNode, GraphicsDevice, MeshInstance } from 'playcanvas';

import { Bounds } from '../geometry/bounds.js';
import type { MeshSource, MeshVisitor } from '../geometry/mesh-source.js';
import { triangleCount } from '../geometry/mesh-triangles.js';
import type { BindingTarget } from '../gpu/bindings.js';
import { FrameSchedule, STAGE_GEOMETRY } from '../gpu/frame-schedule.js';
import type { Reporter } from '../gpu/reporter.js';

import { BodyTables } from './body-tables.js';
import { ClearanceCache } from './clearance-cache.js';
import { GridStore } from './grid-store.js';
import { ScenePart } from './scene-part.js';
import { EVENT_TELEPORT, announceRigidBodyTeleports } from './teleports.js';

/** A particle's tally has 17 bits for the index of a part. */
const MAX_BODIES = 100_000;

type SceneOwner = { readonly entity: Entity };

export type SceneSource = MeshSource<SceneOwner>;
export type SceneVisitor = MeshVisitor<SceneOwner>;

/**
 * Some of an app's meshes as bodies that shaders can trace (shaders/grid/trace-scene.wgsl), kept current once a frame.
 * It holds no GPU memory and does no work while it has no source.
 *
 * A live scene also knows how its bodies got there since the last frame (shaders/grid/sweep-scene.wgsl), and sweeps
 * meshes as they are edited.
 */
export class GridScene {
    readonly device: GraphicsDevice;

    /** Counts the times that the bodies were numbered afresh. */
    layoutVersion = 0;

    /** Whether any body is swept from another pose or shape at the start of the frame. */
    moving = false;

    /** Counts the times that the present poses became the starting ones. */
    frame = 0;

    /** Each grows to hold every place where a body appears, goes, or moves unswept. Whoever added it empties it. */
    readonly disturbanceWatchers = new Set<Bounds>();

    readonly clearance: ClearanceCache;

    private readonly sources = new Set<SceneSource>();
    private readonly parts = new Map<MeshInstance, ScenePart>();
    private readonly store: GridStore;
    private readonly tables: BodyTables;
    private readonly disturbed = new Bounds();

    /** The parts that the last scan did not find dormant, and those of them that had changed. */
    private readonly awake: ScenePart[] = [];
    private readonly changed: ScenePart[] = [];
    private readonly teleported = new Set<GraphNode>();
    private readonly live: boolean;
    private unschedule: (() => void) | null = null;
    private onTeleport: EventHandle | null = null;

    /** Whether a frame has used the bodies' present poses, which are therefore where the next one starts. */
    private used = false;
    private scan = 0;
    private seenCount = 0;
    private bodiesInScan = 0;

    /** The first entity that was left out of the last scan, for want of room. */
    private refused: Entity | null = null;
    private storeVersion = 0;
    private layoutOutdated = false;

    constructor(
        private readonly app: AppBase,
        { live = false } = {}
    ) {
        this.live = live;
        this.device = app.graphicsDevice;
        this.store = new GridStore(this.device, live);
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

    /** The parts, by their indices. Each new numbering makes a new array. */
    get laidOut(): readonly ScenePart[] {
        return this.tables.parts;
    }

    /** Warns if there are too many bodies. */
    reportExcess(reporter: Reporter): void {
        if (this.refused) {
            const cause = `the scene has over ${MAX_BODIES} meshes and instances, so "${this.refused.name}" is skipped`;
            reporter.warn(`${cause}, and perhaps more. Merge small meshes, or leave some out.`, 'bodies');
        }
    }

    addSource(source: SceneSource): void {
        this.sources.add(source);
        this.layoutOutdated = true;
        this.unschedule ??= FrameSchedule.of(this.app).add(STAGE_GEOMETRY, () => {
            this.refresh();
            this.clearance.advance();
            this.used = this.ready;
        });
        if (this.live) {
            announceRigidBodyTeleports(this.app);
            this.onTeleport ??= this.app.on(EVENT_TELEPORT, (node: GraphNode) => this.teleported.add(node));
        }
    }

    removeSource(source: SceneSource): void {
        if (this.sources.delete(source) && this.sources.size === 0) {
            this.unschedule?.();
            this.onTeleport?.off();
            this.unschedule = this.onTeleport = null;
            this.findParts();
            this.publish();
            this.clearance.clear();
        }
    }

    partOf(meshInstance: MeshInstance): ScenePart | undefined {
        return this.parts.get(meshInstance);
    }

    /** Has the meshes of some parts read again. */
    markDirty(isEdited: (part: ScenePart) => boolean): void {
        for (const part of this.parts.values()) {
            if (isEdited(part)) {
                this.store.markDirty(part.entry);
            }
        }
    }

    /**
     * Calls `use` once the scene can be traced, as it is posed now or later. The scene may change again at the first
     * `await`, which is why this takes a function.
     */
    async whenReady<T>(use: () => T | Promise<T>): Promise<T> {
        // A caller inside a script's update may still move things, and one inside a render pass must not record work.
        await Promise.resolve();
        this.refresh();
        while (!this.ready) {
            await this.store.catchUp();
            this.refresh();
        }
        return use();
    }

    /** Grows a box to hold all that is swept in this frame. */
    addMotion(region: Bounds): void {
        if (this.moving) {
            for (const part of this.awake) {
                if (part.moving) {
                    region.add(part.bounds);
                }
            }
        }
    }

    /** @param disturbed - A region that shaders should not take for granted, whatever is in it. */
    bind(target: BindingTarget, disturbed?: Bounds): void {
        this.store.atlas.bind(target);
        this.tables.bind(target);
        this.clearance.bind(target, disturbed);
    }

    private readonly noteMesh: SceneVisitor = (meshInstance, { entity }) => {
        if (!meshInstance.mesh || triangleCount(meshInstance.mesh) === 0) {
            return;
        }
        let part = this.parts.get(meshInstance);
        const copies = part?.seenInScan === this.scan ? 0 : (meshInstance.instancingData?.count ?? 1);
        if (this.bodiesInScan + copies > MAX_BODIES) {
            this.refused ??= entity;
            return;
        }
        this.bodiesInScan += copies;
        if (!part) {
            part = new ScenePart(meshInstance, meshInstance.mesh, entity, this.store);
            this.parts.set(meshInstance, part);
            this.layoutOutdated = true;
        }
        if (part.seenInScan !== this.scan) {
            part.seenInScan = this.scan;
            this.seenCount++;
            if (!part.dormant) {
                this.awake.push(part);
            }
        }
    };

    private refresh(): void {
        if (this.sources.size === 0) {
            return;
        }
        this.findParts();
        for (const part of this.awake) {
            if (this.used) {
                part.commit();
            }
            part.updateShape();
        }
        if (this.used) {
            this.store.commit();
            this.used = false;
            this.frame++;
        }
        void this.store.catchUp();
        if (!this.store.busy) {
            this.publish();
        }
    }

    private findParts(): void {
        this.scan++;
        this.seenCount = this.bodiesInScan = this.awake.length = 0;
        this.refused = null;
        for (const source of this.sources) {
            source(this.noteMesh);
        }
        if (this.seenCount < this.parts.size) {
            this.dropUnseenParts();
        }
    }

    private dropUnseenParts(): void {
        this.parts.forEach((part, meshInstance) => {
            if (part.seenInScan !== this.scan) {
                this.disturbed.add(part.bounds);
                part.destroy();
                this.parts.delete(meshInstance);
                this.clearance.forget(part);
                this.layoutOutdated = true;
            }
        });
    }

    private publish(): void {
        const { awake, changed, disturbed, teleported } = this;
        this.store.deform();

        // A new grid may have moved the others in the atlas.
        let reshaped = this.layoutOutdated || this.storeVersion !== this.store.version;
        if (reshaped) {
            awake.length = 0;
            this.parts.forEach((part) => awake.push(part));
        }
        changed.length = 0;
        this.moving = false;
        for (const part of awake) {
            const change = part.updateBodies(
                this.live && !(teleported.size > 0 && part.follows(teleported)),
                disturbed
            );
            this.moving ||= part.moving;
            reshaped ||= change === 'reshaped';
            if (change !== 'none') {
                changed.push(part);
            }
        }

        if (reshaped) {
            this.tables.layOut([...this.parts.values()]);
            this.layoutVersion++;
            this.layoutOutdated = false;
            this.storeVersion = this.store.version;
        } else if (changed.length > 0) {
            this.tables.move(changed);
        }
        if (!disturbed.empty || changed.length > 0) {
            this.disturbanceWatchers.forEach((watcher) => watcher.add(disturbed));
            this.clearance.noteChange(changed);
            disturbed.clear();
        }
        teleported.clear();
    }
}
