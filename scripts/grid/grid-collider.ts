import { Script } from 'playcanvas';
import type { Entity, Mesh } from 'playcanvas';

import { RuntimeSlot } from '../gpu/runtime-slot.js';

import { ColliderRuntime, NO_STATS } from './collider-runtime.js';
import type { GridStats } from './collider-runtime.js';
import { packSegments } from './segment-tracer.js';
import type { SegmentHits } from './segment-tracer.js';
import { announceTeleport } from './teleports.js';

/** @enum {string} */
const GridDebugView = {
    Off: 'off',
    Coarse: 'coarse',
    Fine: 'fine'
} as const;

/**
 * Puts the real triangles of every enabled render and model at or under its entity in a grid on the GPU, for particles
 * to hit and for scripts to trace.
 *
 * @example
 * room.addComponent('script');
 * room.script.create(GridCollider);
 */
export class GridCollider extends Script {
    static override scriptName = 'gridCollider';

    /**
     * Entities with this tag are left out, and so are their children.
     *
     * @attribute
     * @type {string}
     */
    excludeTag = 'no-collide';

    /**
     * Also takes the collision shapes of rigid bodies that have no render or model, such as invisible walls.
     *
     * @attribute
     * @type {boolean}
     */
    includeCollisionShapes = false;

    /**
     * Draws the grid's occupied cells as wire boxes: the top level, or the finest.
     *
     * @attribute
     * @type {GridDebugView}
     */
    debugView: (typeof GridDebugView)[keyof typeof GridDebugView] = GridDebugView.Off;

    /** @internal */
    readonly runtime = new RuntimeSlot(this, 'GridCollider', (reporter) => new ColliderRuntime(this, reporter), 'grid');

    /**
     * What the collider holds so far.
     *
     * @example
     * await collider.whenReady();
     * console.log(collider.stats.triangles, collider.stats.memoryBytes);
     */
    get stats(): GridStats {
        return this.runtime.current?.stats ?? { ...NO_STATS };
    }

    initialize(): void {
        this.runtime.start();
    }

    swap(old: Script): void {
        this.runtime.takeOver(old);
    }

    /**
     * Resolves when the grid holds the scene as it is now.
     *
     * @example
     * await collider.whenReady();
     * loadingScreen.enabled = false;
     */
    async whenReady(): Promise<void> {
        return this.runtime.ask((runtime) => runtime.whenReady());
    }

    /**
     * Says that meshes were edited in code, which the engine does not report. Vertices that have moved push particles.
     *
     * @param edited - A mesh, or an entity with the meshes at or under it. By default, every mesh of this collider.
     * @example
     * const { mesh } = room.findComponent('render').meshInstances[0];
     * mesh.update();
     * collider.markDirty(mesh);
     */
    markDirty(edited: Entity | Mesh = this.entity): void {
        this.runtime.current?.markDirty(edited);
    }

    /**
     * Says that an entity, with all that is under it, has jumped in this frame, so that it sweeps no particles on the
     * way. `rigidbody.teleport()` does this by itself.
     *
     * @param entity - By default, this collider's own.
     * @example
     * room.setPosition(40, 0, 0);
     * collider.teleport(room);
     */
    teleport(entity: Entity = this.entity): void {
        announceTeleport(this.app, entity);
    }

    /**
     * Finds the nearest hit of each segment on this collider's triangles, from either side.
     *
     * @param segments - Six floats a segment, in world space: its start, then its end.
     * @example
     * const hits = await collider.traceSegments(new Float32Array([0, 5, 0, 0, -5, 0]));
     * if (hits.fractions[0] >= 0) console.log(hits.entityAt(0).name);
     */
    async traceSegments(segments: Float32Array): Promise<SegmentHits> {
        const points = packSegments(segments, this.runtime.reporter);
        return this.runtime.ask((runtime) => runtime.traceSegments(points));
    }
}
