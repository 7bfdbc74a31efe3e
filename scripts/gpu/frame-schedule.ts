import type { AppBase, CameraComponent, EventHandle, FramePass } from 'playcanvas';

import { appShared } from './app-shared.js';
import { createFramePass, submit } from './engine.js';

// Jobs run stage by stage, after the frame's scripts, animation and physics, and before it is drawn.

/** Runs before the engine culls, so only this stage may add mesh instances to layers or remove them. */
export const STAGE_DRAWABLES = 0;
export const STAGE_GEOMETRY = 1;
export const STAGE_SIMULATION = 2;

const LAST_STAGE = STAGE_SIMULATION;

interface ScheduledJob {
    stage: number;
    run: () => void;

    /** A job may fire an event whose listener destroys a component that is further down the same list. */
    removed: boolean;
}

/**
 * Runs each job exactly once a frame.
 *
 * The frame graph has no scene-level hook, so one pass heads every camera's `beforePasses`, and the first camera to
 * reach it does the work. A frame that renders no camera does the work as it ends.
 */
export class FrameSchedule {
    static of(app: AppBase): FrameSchedule {
        return appShared(app, 'schedule', () => new FrameSchedule(app));
    }

    private jobs: ScheduledJob[] = [];
    private readonly cameras = new Set<CameraComponent>();
    private listeners: EventHandle[] = [];
    private pass: FramePass | null = null;
    private nextStage = Infinity;

    private constructor(private readonly app: AppBase) {}

    /** Returns the function that removes the job again. */
    add(stage: number, run: () => void): () => void {
        if (this.jobs.length === 0) {
            this.attach();
        }
        const job = { stage, run, removed: false };
        this.jobs = [...this.jobs, job].sort((a, b) => a.stage - b.stage);
        return () => {
            job.removed = true;
            this.jobs = this.jobs.filter((other) => other !== job);
            if (this.jobs.length === 0) {
                this.detach();
            }
        };
    }

    /** Does a frame's jobs between frames, for a query that cannot wait for the next one. */
    runNow(): void {
        this.nextStage = 0;
        this.runThrough(LAST_STAGE);
        submit(this.app.graphicsDevice);
    }

    private attach(): void {
        const { app } = this;
        const pass = createFramePass(app.graphicsDevice);
        pass.name = 'Gridwork';
        pass.execute = () => this.runThrough(LAST_STAGE);
        this.pass = pass;
        this.listeners = [
            app.on('update', () => (this.nextStage = 0)),
            app.on('prerender', () => {
                this.runThrough(STAGE_DRAWABLES);
                this.joinCameras();
            }),
            app.on('postrender', () => this.runThrough(LAST_STAGE)),
            app.on('frameend', () => {
                if (this.nextStage <= LAST_STAGE) {
                    this.runThrough(LAST_STAGE);
                    submit(app.graphicsDevice);
                }
            })
        ];
    }

    private detach(): void {
        this.listeners.forEach((listener) => listener.off());
        this.cameras.forEach((camera) => this.leave(camera));
        this.pass?.destroy();
        this.pass = null;
    }

    private joinCameras(): void {
        // The last job may just have removed itself.
        const { pass } = this;
        if (!pass) {
            return;
        }
        for (const camera of this.cameras) {
            if (!camera.entity.enabled || camera.entity.camera !== camera) {
                this.leave(camera);
            }
        }
        for (const camera of this.app.systems.camera?.cameras ?? []) {
            if (!camera.beforePasses.includes(pass)) {
                camera.beforePasses.unshift(pass);
                this.cameras.add(camera);
            }
        }
    }

    private leave(camera: CameraComponent): void {
        const index = camera.beforePasses.findIndex((pass) => pass === this.pass);
        if (index >= 0) {
            camera.beforePasses.splice(index, 1);
        }
        this.cameras.delete(camera);
    }

    private runThrough(stage: number): void {
        const first = this.nextStage;
        this.nextStage = Math.max(first, stage + 1);
        for (const job of this.jobs) {
            if (job.stage >= first && job.stage <= stage && !job.removed) {
                job.run();
            }
        }
    }
}
