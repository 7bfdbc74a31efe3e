import { GraphNode, Mesh } from 'playcanvas';
import type { Entity } from 'playcanvas';

import { isAtOrUnder } from '../geometry/mesh-source.js';
import { FrameSchedule, STAGE_DRAWABLES } from '../gpu/frame-schedule.js';
import { isText, readChoice, readOptional } from '../gpu/read-values.js';
import type { Reporter } from '../gpu/reporter.js';

import { BodyMask } from './body-mask.js';
import { CellView, MAX_VIEWED_CELLS } from './cell-view.js';
import { ColliderMeshes } from './collider-meshes.js';
import type { ColliderFilter } from './collider-meshes.js';
import { collisionScene } from './collision-scene.js';
import type { GridScene } from './grid-scene.js';
import { gridBytes, gridTriangleCount, gridWords } from './mesh-grid.js';
import { SegmentTracer } from './segment-tracer.js';
import type { SegmentHits } from './segment-tracer.js';

/** What a collider holds. Copies of a mesh share one grid, so they add bodies and triangles but no cells or memory. */
export interface GridStats {
    bodies: number;
    triangles: number;
    cells: number;
    memoryBytes: number;
    buildMilliseconds: number;
}

export const NO_STATS: Readonly<GridStats> = {
    bodies: 0,
    triangles: 0,
    cells: 0,
    memoryBytes: 0,
    buildMilliseconds: 0
};

const LEVELS_SHOWN: Record<string, number> = { off: 0, coarse: 1, fine: Infinity };
const DEBUG_VIEWS = /* @__PURE__ */ Object.keys(LEVELS_SHOWN);

interface ColliderSettings extends ColliderFilter {
    readonly debugView: string;
}

/** An enabled GridCollider: its share of the app's collision scene. */
export class ColliderRuntime {
    readonly servesOthers = true;
    readonly scene: GridScene;
    readonly mask: BodyMask;

    private readonly meshes: ColliderMeshes;
    private readonly tracer: SegmentTracer;
    private readonly unschedule: () => void;
    private view: CellView | null = null;
    private viewKey = '';
    private checkedLayout: number;
    private wasEverFilled = false;
    private destroyed = false;

    constructor(
        private readonly settings: ColliderSettings,
        private readonly reporter: Reporter
    ) {
        this.meshes = new ColliderMeshes(settings);
        this.scene = collisionScene(settings.app);
        this.checkedLayout = this.scene.layoutVersion;
        this.scene.addSource(this.meshes.source);
        this.mask = new BodyMask(this.scene, this.meshes.source);
        this.tracer = new SegmentTracer(this.scene, this.mask);
        this.unschedule = FrameSchedule.of(settings.app).add(STAGE_DRAWABLES, () => {
            readOptional('excludeTag', settings.excludeTag, isText, 'a string', reporter);
            if (this.scene.ready) {
                this.reportProblems();
                this.updateView();
            }
        });
    }

    get stats(): GridStats {
        const stats = { ...NO_STATS };
        this.mask.update();
        for (const { grid } of this.mask.parts.flatMap((part) => part.bodies).filter((body) => body.solid)) {
            stats.bodies++;
            stats.triangles += gridTriangleCount(grid);
        }
        for (const { grid, buildMilliseconds } of new Set(this.mask.parts.map((part) => part.entry))) {
            stats.cells += grid ? gridWords(grid)[1] : 0;
            stats.memoryBytes += grid ? gridBytes(grid) : 0;
            stats.buildMilliseconds += buildMilliseconds;
        }
        return stats;
    }

    whenReady(): Promise<void> {
        return this.scene.whenReady(() => this.prepare());
    }

    markDirty(edited: Entity | Mesh): void {
        if (edited instanceof Mesh) {
            this.scene.markDirty((part) => part.entry.mesh === edited);
        } else if (edited instanceof GraphNode) {
            this.scene.markDirty(({ entity }) => isAtOrUnder(entity, edited));
        } else {
            this.reporter.warn(`markDirty(${edited}) does nothing. Pass a Mesh, an Entity or nothing.`, 'markDirty');
        }
    }

    /** @param points - From `packSegments`. */
    traceSegments(points: Float32Array): Promise<SegmentHits> {
        return this.tracer.trace(points, () => this.prepare());
    }

    /** The next one builds the grid again from the meshes, so there is nothing to keep. */
    suspend(): void {
        this.destroy();
    }

    destroy(): void {
        this.destroyed = true;
        this.unschedule();
        this.view?.destroy();
        this.tracer.destroy();
        this.mask.destroy();
        this.scene.removeSource(this.meshes.source);
        this.meshes.destroy();
    }

    private prepare(): void {
        if (this.destroyed) {
            throw this.reporter.stopped();
        }
        this.mask.update();
        this.reportProblems();
    }

    private reportProblems(): void {
        this.scene.reportExcess(this.reporter);
        if (this.checkedLayout === this.scene.layoutVersion) {
            return;
        }
        this.checkedLayout = this.scene.layoutVersion;
        this.mask.update();
        for (const { entity, problem } of this.mask.parts) {
            if (problem) {
                this.reporter.warn(`the mesh on "${entity.name}" ${problem}`);
            }
        }
        this.wasEverFilled ||= this.mask.parts.some(({ entry, problem }) => entry.grid ?? problem);
        if (!this.wasEverFilled && !this.isLoading()) {
            this.reporter.warn(
                'there is nothing to collide with. Put it on an entity that has an enabled render or model with ' +
                    `triangles, or on an ancestor of one, without the tag "${this.settings.excludeTag}".`,
                'empty'
            );
        }
    }

    private isLoading(): boolean {
        const { app, entity } = this.settings;
        const owners = [...entity.findComponents('render'), ...entity.findComponents('model')];
        return owners.some((owner) => 'asset' in owner && app.assets.get(Number(owner.asset))?.loaded === false);
    }

    private updateView(): void {
        const levels = LEVELS_SHOWN[readChoice('debugView', this.settings.debugView, DEBUG_VIEWS, this.reporter)];
        let key = '';
        if (levels) {
            this.mask.update();
            key = `${levels} ${this.scene.layoutVersion} ${this.mask.parts.map((part) => part.version)}`;
        }
        if (key === this.viewKey) {
            return;
        }
        this.viewKey = key;
        this.view?.destroy();
        const bodies = this.mask.parts.flatMap((part) => part.bodies).filter((body) => body.solid);
        this.view = levels && bodies.length > 0 ? new CellView(this.settings.app, bodies, levels) : null;
        if (this.view?.truncated) {
            this.reporter.warn(
                `debugView shows only the first ${MAX_VIEWED_CELLS} cells. Choose the coarse view, or view a smaller collider.`
            );
        }
    }
}
