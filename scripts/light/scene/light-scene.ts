import { Mat4 } from 'playcanvas';
import type { AppBase, Mesh, StandardMaterial } from 'playcanvas';

import { affineToMatrix } from '../../geometry/affine.js';
import { Bounds } from '../../geometry/bounds.js';
import { appShared } from '../../gpu/app-shared.js';
import type { BindingTarget } from '../../gpu/bindings.js';
import { FrameSchedule, STAGE_DRAWABLES } from '../../gpu/frame-schedule.js';
import type { Reporter } from '../../gpu/reporter.js';
import { BodyMask } from '../../grid/body-mask.js';
import { GridScene } from '../../grid/grid-scene.js';
import type { FitItem } from '../fit-box.js';
import { addMovedBox } from '../lattice-frame.js';
import type { LatticeFrame } from '../lattice-frame.js';

import { LightMeshes, MOVER_CELLS, largestFixture } from './light-meshes.js';
import { standingWalls } from './standing-walls.js';
import { SurfaceTable } from './surface-table.js';

/** One that uses the scene. */
export interface LightSceneUser {
    readonly frame: LatticeFrame | null;

    /** Grows to hold every place where a surface changes. The user empties it. */
    readonly disturbed: Bounds;
}

/** The triangles and surfaces that all of an app's light volumes trace. It lives while any of them does. */
export class LightScene {
    static join(app: AppBase, user: LightSceneUser): LightScene {
        const shared = appShared(app, 'lightScene', () => ({ scene: null as LightScene | null }));
        shared.scene = shared.scene?.users.size ? shared.scene : new LightScene(app);
        shared.scene.users.add(user);
        shared.scene.grid.disturbanceWatchers.add(user.disturbed);
        return shared.scene;
    }

    readonly surfaces: SurfaceTable;

    private readonly users = new Set<LightSceneUser>();
    private readonly grid: GridScene;
    private readonly meshes: LightMeshes;
    private readonly shadowless: BodyMask;
    private readonly unschedule: () => void;

    private constructor(app: AppBase) {
        this.meshes = new LightMeshes(app);
        this.grid = new GridScene(app);
        this.grid.addSource(this.meshes.source);
        this.surfaces = new SurfaceTable(app, this.grid, this.meshes.all);
        this.shadowless = new BodyMask(this.grid, this.meshes.shadowless);
        this.unschedule = FrameSchedule.of(app).add(STAGE_DRAWABLES, () => this.meshes.frame++);
    }

    /** Catches up with the materials, and says whether the scene can be traced. */
    update(): boolean {
        return this.grid.ready && this.surfaces.update();
    }

    /** Calls `use` once the triangles are as they are posed now or later. The surfaces may still be loading. */
    async whenPosed<T>(use: () => T): Promise<T> {
        await this.surfaces.loading;
        this.meshes.eager = true;
        return this.grid.whenReady(() => {
            this.meshes.eager = false;
            return use();
        });
    }

    /** Call when a user's frame has changed. Says whether that may change which meshes are taken. */
    rescale(): boolean {
        const { largest } = this.meshes;
        const frames = [...this.users].flatMap(({ frame }) => frame ?? []);
        const least = (size: (frame: LatticeFrame) => number): number => Math.min(...frames.map(size));
        const mover = least(({ cellSize }) => MOVER_CELLS * cellSize);
        const fixture = least(largestFixture);
        if (frames.length === 0 || (mover === largest.mover && fixture === largest.fixture)) {
            return false;
        }
        Object.assign(largest, { mover, fixture });
        this.meshes.forgetLamps();
        return true;
    }

    /** The box of every body, in the space to which a matrix takes the world. */
    measure(fromWorld: Mat4): FitItem[] {
        const matrix = new Mat4();
        return [...this.meshes.all.keys()].flatMap((meshInstance) => {
            const unlit = (meshInstance.material as StandardMaterial).useLighting !== true;
            const { mesh, node, instancingData } = meshInstance;
            const bodies = this.grid.partOf(meshInstance)?.bodies.filter((body) => body.solid) ?? [];
            return bodies.map(({ grid, gridToWorld }) => {
                const { corner, extent } = grid.frame;
                affineToMatrix(matrix.data, gridToWorld);
                const far = corner.map((low, axis) => low + extent[axis]);
                const bounds = addMovedBox(new Bounds(), corner, far, matrix.mul2(fromWorld, matrix));
                const findWalls = (): Bounds =>
                    standingWalls(mesh as Mesh, matrix.mul2(fromWorld, node.getWorldTransform()), grid);
                return { bounds, unlit, ...(!instancingData && { findWalls }) };
            });
        });
    }

    /** Warns of meshes that are left out. */
    report(reporter: Reporter): void {
        this.grid.reportExcess(reporter);
        for (const meshInstance of this.meshes.all.keys()) {
            const part = this.grid.partOf(meshInstance);
            if (part?.problem) {
                reporter.warn(`the mesh on "${part.entity.name}" ${part.problem}`);
            }
        }
    }

    bind(target: BindingTarget): void {
        this.grid.bind(target);
        this.shadowless.update();
        this.shadowless.bind(target);
        this.surfaces.bind(target);
    }

    leave(user: LightSceneUser): void {
        this.users.delete(user);
        this.grid.disturbanceWatchers.delete(user.disturbed);
        this.rescale();
        if (this.users.size === 0) {
            this.unschedule();
            this.surfaces.destroy();
            this.shadowless.destroy();
            this.grid.removeSource(this.meshes.source);
        }
    }
}
