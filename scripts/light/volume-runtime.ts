import { appShared } from '../gpu/app-shared.js';
import { submit } from '../gpu/engine.js';
import { FrameSchedule, STAGE_DRAWABLES, STAGE_SIMULATION } from '../gpu/frame-schedule.js';
import type { Reporter } from '../gpu/reporter.js';

import type { SolverAttributes } from './attributes/solver-attributes.js';
import { writeBake } from './bake-file.js';
import { BakeSlot } from './bake-slot.js';
import { DebugViews } from './display/debug-views.js';
import { VolumeOutput } from './display/volume-output.js';
import type { NodeSource } from './display/volume-output.js';
import { packProbes, probeIrradiance } from './irradiance-probe.js';
import { MOST_READINGS } from './lattice/lattice-run.js';
import { LightSettings } from './light-settings.js';
import { Sky } from './scene/sky.js';
import { VolumeSolver } from './volume-solver.js';
import { Watch } from './watch.js';

/** An enabled LbmLightVolume. It owns all that the volume has on the GPU. */
export class VolumeRuntime {
    readonly output: VolumeOutput;
    solver: VolumeSolver | null = null;

    private readonly settings: LightSettings;
    private readonly bakeSlot: BakeSlot;
    private readonly sky: Sky;
    private readonly views: DebugViews;
    private readonly siblings: Set<VolumeRuntime>;
    private readonly unschedule: (() => void)[];
    private readonly announced = new Watch();

    constructor(
        private readonly script: SolverAttributes,
        private readonly reporter: Reporter
    ) {
        const { app } = script;
        this.settings = new LightSettings(script, reporter);
        this.output = new VolumeOutput(this.settings);
        this.bakeSlot = new BakeSlot(this.settings);
        this.sky = new Sky(app);
        this.views = new DebugViews(this.settings);
        this.siblings = appShared(app, 'lightVolumes', () => new Set<VolumeRuntime>()).add(this);
        this.unschedule = [
            FrameSchedule.of(app).add(STAGE_DRAWABLES, () => this.beforeFrame()),
            FrameSchedule.of(app).add(STAGE_SIMULATION, () => this.simulate())
        ];
    }

    get progress(): number {
        return this.script.solve ? (this.solver?.run?.convergence.progress ?? 0) : Number(this.output.source !== null);
    }

    /** Volumes that border on each other settle together, so it steps its neighbours too. */
    async converge(): Promise<void> {
        for (let round = 0; round < MOST_READINGS; round++) {
            const stepped = await this.whenReady(() => this.stepToReading());
            const others = [...this.connected()].filter((other) => other !== this);
            const othersStepped = others.map((other) =>
                other.whenReady(() => other.stepToReading()).catch(() => false)
            );
            if (!(await Promise.all(othersStepped)).includes(true) && !stepped) {
                this.announce();
                return;
            }
        }
        throw this.reporter.error(
            `the light has not settled in ${MOST_READINGS * (this.solver?.run?.interval ?? 0)} steps. ` +
                'Hold the lights and large meshes still, or lower maxAlbedo.'
        );
    }

    async sampleIrradiance(points: Float32Array, normals: Float32Array): Promise<Float32Array> {
        const probes = packProbes(points, normals, this.reporter);
        return this.whenReady(({ frame }) =>
            probeIrradiance(this.script.app.graphicsDevice, probes, (target) => {
                frame.bind(target);
                this.output.atlas.bind(target);
                this.sky.bind(target);
                target.setParameter('latticeUnit', this.settings.unit);
            })
        );
    }

    async saveBake(): Promise<ArrayBuffer> {
        await this.converge();
        return this.whenReady((source) =>
            writeBake(source, this.output.fogBounds, this.script.entity, this.settings.unit)
        );
    }

    destroy(): void {
        this.siblings.delete(this);
        this.unschedule.forEach((unschedule) => unschedule());
        this.output.destroy();
        this.solver?.destroy();
        this.bakeSlot.destroy();
        this.views.destroy();
        this.sky.destroy();
    }

    private beforeFrame(): void {
        try {
            this.configure();
        } catch (error) {
            this.noteFailure(error);
        }
        this.views.update(this.output.source?.frame, this.solver?.run?.lattice, this.solver?.shapeVersion);
        this.announce();
    }

    private simulate(): void {
        const { solver } = this;
        try {
            if (!this.script.solve || !solver?.update(false) || !solver.run || solver.run.convergence.settled) {
                return;
            }
            const steps = Math.round(this.settings.numbers.stepsPerFrame);
            if (solver.run.exhausted) {
                this.reporter.warn('the light does not settle, so it is left as it is. Lower maxAlbedo.');
            } else if (steps > 0 && !solver.run.isAhead(steps)) {
                solver.advance(steps);
            }
        } catch (error) {
            this.noteFailure(error);
        }
    }

    /** A volume that cannot run has said why, and must not stop the frame. Anything else is a fault of ours. */
    private noteFailure(error: unknown): void {
        if (!(error as Error).message.startsWith('LbmLightVolume')) {
            throw error;
        }
    }

    /** Catches up with the attributes that say where the light comes from. Throws if there can be none. */
    private configure(): void {
        const { script, bakeSlot, output, reporter } = this;
        this.settings.update();
        if (bakeSlot.update() && (bakeSlot.bake || output.source?.baked)) {
            output.hide();
            this.solver?.destroy();
            this.solver = null;
        }
        const { bake, problem, loading } = bakeSlot;
        if (bake && !output.source) {
            output.requireRoom(bake.frame);
            output.show(bake, bake.fogBounds);
        }
        output.update();
        if (script.solve && !loading) {
            this.solver ??= new VolumeSolver(this.settings, output, this.sky);
        }
        if (problem && script.solve) {
            reporter.warn(`${problem} The light is solved from the start.`);
        } else if (!script.solve && !loading && !output.source) {
            throw reporter.fail(problem ?? 'it has no light to show. Give it a bake, or turn solve on.');
        }
    }

    /** Calls `use` once the volume shows the scene as it is posed now or later. */
    private async whenReady<T>(use: (source: NodeSource) => T | Promise<T>): Promise<T> {
        const attempt = (): { result: T | Promise<T> } | null => {
            this.requireAlive();
            const { solver, output, sky, settings } = this;
            const solving = solver && this.script.solve;
            const ready = solving
                ? solver.update(true)
                : output.source && sky.update(output.source.frame.rotation, settings.unit);
            return ready && output.source && !this.bakeSlot.loading ? { result: use(output.source) } : null;
        };
        for (;;) {
            // A caller inside a script's update may still move things, and one inside a pass must not record work.
            await Promise.all([this.bakeSlot.loading, this.sky.loading]);
            this.requireAlive();
            this.configure();
            const done = this.solver && this.script.solve ? await this.solver.scene.whenPosed(attempt) : attempt();
            this.requireAlive();
            if (done) {
                return done.result;
            }
        }
    }

    /** Steps as far as the next reading and waits for it, unless the light has settled. Says whether it stepped. */
    private async stepToReading(): Promise<boolean> {
        const { solver } = this;
        const run = solver?.run;
        if (!this.script.solve || !solver || !run || run.convergence.settled) {
            return false;
        }
        solver.advance(run.interval - (run.steps % run.interval));
        submit(this.script.app.graphicsDevice);
        await run.reading;
        return true;
    }

    /** This volume, and all that a chain of neighbours joins it to. */
    private connected(): Set<VolumeRuntime> {
        const group = new Set<VolumeRuntime>([this]);
        for (const { output } of group) {
            for (const other of this.siblings) {
                const frame = other.solver?.frame;
                if (other.script.solve && (!frame || output.borders(frame))) {
                    group.add(other);
                }
            }
        }
        return group;
    }

    private announce(): void {
        const convergence = this.solver?.run?.convergence;
        if (convergence?.settled && this.announced.note(convergence).note(convergence.epoch).changed()) {
            this.script.fire('converged');
        }
    }

    private requireAlive(): void {
        if (!this.siblings.has(this)) {
            throw this.reporter.error('it was disabled or destroyed before it could answer.');
        }
    }
}
