import { Script } from 'playcanvas';

import { RuntimeSlot } from '../gpu/runtime-slot.js';

import { ColliderRuntime, NO_STATS } from './collider-runtime.js';
import type { GridStats } from './collider-runtime.js';
import type { SegmentHits } from './segment-tracer.js';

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
     * Draws the grid's occupied cells as wire boxes: the top level, or the finest.
     *
     * @attribute
     * @type {GridDebugView}
     */
    debugView: (typeof GridDebugView)[keyof typeof GridDebugView] = GridDebugView.Off;

    /** @internal */
    readonly runtime = new RuntimeSlot(this, 'GridCollider', (reporter) => new ColliderRuntime(this, reporter));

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
        return this.runtime.require().whenReady();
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
        return this.runtime.require().traceSegments(segments);
    }
}
