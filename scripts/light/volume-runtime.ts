import { appShared } from '../gpu/app-shared.js';
import { submit } from '../gpu/engine.js';
import { FrameSchedule, STAGE_DRAWABLES, STAGE_SIMULATION } from '../gpu/frame-schedule.js';
import type { Reporter } from '../gpu/reporter.js';

import type { SolverAttributes } from './attributes/solver-attributes.js';
import { writeBake } from './bake/bake-file.js';
import { BakeSlot } from './bake/bake-slot.js';
import { DebugViews } from './display/debug-views.js';
import { VolumeOutput } from './display/volume-output.js';
import type { NodeSource } from './display/volume-output.js';
import { probeIrradiance } from './irradiance-probe.js';
import { MOST_READINGS } from './lattice/lattice-run.js';
import { LightSettings } from './light-settings.js';
import { Sky } from './scene/sky.js';
import { VolumeSolver } from './volume-solver.js';
import { Watch } from './watch.js';

/** Steps a frame while lost light is solved again, in a volume that takes none of its own accord. */
const REVIVING_STEPS = 4;

/** Readings after which light that keeps changing has caught up as well as it ever will. */
const REVIVING_READINGS = 12;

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

    /** @param reviving - Whether light that was solved has been lost. It is solved again, whatever the attributes say. */
    constructor(
        private readonly script: SolverAttributes,
        private readonly reporter: Reporter,
        private reviving = false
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
        return this.solves ? (this.solver?.run?.convergence.progress ?? 0) : Number(this.output.source !== null);
    }

    /** Volumes that border on each other settle together, so it steps its neighbours too. */
    async converge(isEnough = (): boolean => false): Promise<void> {
        for (let round = 0; round < MOST_READINGS; round++) {
            const stepped = await this.whenReady(() => this.stepToReading());
            const others = [...this.connected()].filter((other) => other !== this);
            const othersStepped = others.map((other) =>
                other.whenReady(() => other.stepToReading()).catch(() => false)
            );
            if ((!(await Promise.all(othersStepped)).includes(true) && !stepped) || isEnough()) {
                this.announce();
                return;
            }
        }
        throw this.reporter.error(
            `the light has not settled in ${MOST_READINGS * (this.solver?.run?.interval ?? 0)} steps. ` +
                'Hold the lights and large meshes still, or lower maxAlbedo.'
        );
    }

    /** @param probes - From `packProbes`. */
    async sampleIrradiance(probes: Float32Array): Promise<Float32Array> {
        if (this.reviving) {
            await this.converge(() => this.isChasing);
        }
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
        return this.whenReady((source) => writeBake(source, this.output.fogBounds, this.settings));
    }

    /** Says whether the light came from steps that no attribute will take again, or had settled. */
    suspend(): boolean {
        const run = this.solver?.run;
        const stepsItself = this.script.solve && this.settings.numbers.stepsPerFrame >= 1;
        this.destroy();
        return this.reviving || Boolean(run && (run.convergence.settled || (run.steps > 0 && !stepsItself)));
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

    private get solves(): boolean {
        return this.script.solve || this.reviving;
    }

    private get isChasing(): boolean {
        const run = this.solver?.run;
        return Boolean(run && run.steps >= REVIVING_READINGS * run.interval && run.stepsSinceChange <= run.interval);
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
            if (!this.solves || !solver?.update(false) || !solver.run || solver.run.convergence.settled) {
                return;
            }
            const steps = Math.round(this.settings.numbers.stepsPerFrame) || (this.reviving ? REVIVING_STEPS : 0);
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
        const { bakeSlot, output, reporter } = this;
        this.settings.update();
        this.settings.requirePose();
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
        if (this.solves && !loading) {
            this.solver ??= new VolumeSolver(this.settings, output, this.sky);
        }
        if (!this.solves && output.source === bake) {
            bakeSlot.checkMeshes();
        }
        if (problem && this.solves) {
            reporter.warn(`${problem} The light is solved from the start.`);
        } else if (!this.solves && !loading && !output.source) {
            throw reporter.fail(problem ?? 'it has no light to show. Give it a bake, or turn solve on.');
        }
    }

    /** Calls `use` once the volume shows the scene as it is posed now or later. */
    private async whenReady<T>(use: (source: NodeSource) => T | Promise<T>): Promise<T> {
        const attempt = (): { result: T | Promise<T> } | null => {
            this.requireAlive();
            const { solver, output, sky, settings } = this;
            const solving = solver && this.solves;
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
            const done = this.solver && this.solves ? await this.solver.scene.whenPosed(attempt) : attempt();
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
        if (!this.solves || !solver || !run || run.convergence.settled) {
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
                if (other.solves && (!frame || output.borders(frame))) {
                    group.add(other);
                }
            }
        }
        return group;
    }

    private announce(): void {
        const convergence = this.solver?.run?.convergence;
        this.reviving &&= !convergence?.settled && !this.solver?.run?.exhausted && !this.isChasing;
        if (convergence?.settled && this.announced.note(convergence).note(convergence.epoch).changed()) {
            this.script.fire('converged');
        }
    }

    private requireAlive(): void {
        if (!this.siblings.has(this)) {
            throw this.reporter.stopped();
        }
    }
}
