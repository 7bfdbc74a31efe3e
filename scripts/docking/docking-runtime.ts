import type { EventHandler } from 'playcanvas';

import type { Affine } from '../geometry/affine.js';
import { runInSlices, whileWanted } from '../geometry/sliced-work.js';
import type { SlicedWork } from '../geometry/sliced-work.js';
import { FrameSchedule, STAGE_DRAWABLES } from '../gpu/frame-schedule.js';
import { Veto } from '../gpu/read-values.js';
import type { Reporter } from '../gpu/reporter.js';

import { composeResult } from './compose-result.js';
import { DockingModels } from './docking-models.js';
import type { Models } from './docking-models.js';
import type { DockingMap, DockingSection } from './docking-result.js';
import { DockingScene } from './docking-scene.js';
import type { SceneState } from './docking-scene.js';
import { checkSettings } from './docking-settings.js';
import type { DockingSettings } from './docking-settings.js';
import { DragResolution } from './drag-resolution.js';
import type { Measurement } from './measurement.js';
import { judgePart, seatRules } from './part-verdict.js';
import { MapPicture } from './pictures/map-picture.js';
import { Overlay } from './pictures/overlay.js';
import { cutSection, sectionFrame } from './pictures/section.js';
import { decideReadings } from './seat/cpu-readings.js';
import { NO_SAMPLES } from './seat/seat-samples.js';
import { summarise } from './seat/seat-statistics.js';
import { composed, translation } from './solid/points.js';

/** What outlasts a device loss: the last result, and its map, whose texture users may hold. */
export interface DockingKept {
    readonly latest: Measurement | null;
    readonly picture: MapPicture;
}

/** An enabled DockingAnalyzer. It does one job at a time, in the order in which they were asked for. */
export class DockingRuntime {
    /** Takes back a move that is still being measured, if there is one. */
    undoMove: (() => void) | null = null;

    /** Null until there is one, and while the analyzer cannot run. */
    latest: Measurement | null;

    private readonly picture: MapPicture;
    private readonly scene: DockingScene;
    private readonly models: DockingModels;
    private readonly overlay: Overlay;
    private readonly drag = new DragResolution();
    private readonly veto = new Veto();
    private readonly unschedule: () => void;
    private readonly waiting = new Set<(error: Error) => void>();
    private queue: Promise<unknown> = Promise.resolve();

    /** The scene's version when it was last measured, or found unfit to be. */
    private version = -1;
    private destroyed = false;

    constructor(
        readonly settings: DockingSettings & EventHandler,
        readonly reporter: Reporter,
        kept?: DockingKept
    ) {
        this.latest = kept?.latest ?? null;
        this.scene = new DockingScene(settings);
        this.models = new DockingModels(settings.app.graphicsDevice, reporter);
        this.picture = kept?.picture ?? new MapPicture(settings.app.graphicsDevice);
        this.overlay = new Overlay(settings, this.picture);
        this.unschedule = FrameSchedule.of(settings.app).add(STAGE_DRAWABLES, () => {
            const refused = this.refuse();
            this.overlay.update(this.latest);
            if (settings.live && !refused) {
                this.follow();
            }
        });
    }

    get map(): DockingMap | null {
        return this.picture.of(this.latest);
    }

    get section(): DockingSection | null {
        const { latest, settings } = this;
        return latest && cutSection(latest, sectionFrame(latest, settings.sectionAngle, settings.sectionOffset));
    }

    /** Measures the scene in a job, which goes on with `use`. */
    analyze<T>(use: (measurement: Measurement) => T | Promise<T>): Promise<T> {
        return this.enqueue(async () => use(await this.measureScene()));
    }

    /** Runs a job after those before it. It never starts inside the caller's update or render pass. */
    private enqueue<T>(job: () => Promise<T>): Promise<T> {
        return new Promise((resolve, reject) => {
            this.waiting.add(reject);
            const done = this.queue.then(() => this.whileAlive(job)).finally(() => this.waiting.delete(reject));
            this.queue = done.then(resolve, reject);
        });
    }

    /**
     * Measures the scene as it is now, and announces the result. For use in a job.
     *
     * @param dragging - Whether a slow device may use a smaller map.
     */
    async measureScene(dragging = false): Promise<Measurement> {
        const { scene, latest, settings } = this;
        const refused = this.whileAlive(() => this.refuse());
        if (refused) {
            throw refused;
        }
        scene.refresh();
        if (latest && this.version === scene.version && !this.isCoarse()) {
            return latest;
        }
        this.version = scene.version;
        let measurement: Measurement;
        try {
            const state = this.capture();
            const models = await this.slice(this.models.prepare(state));
            models.warnings.forEach((warning) => this.reporter.warn(warning));
            measurement = await this.measure(state, models, dragging);
        } catch (error) {
            this.latest = null;
            throw error;
        }
        const { result } = (this.latest = measurement);
        settings.fire('result', result);
        if (result.pass !== latest?.result.pass) {
            settings.fire('verdict', result.pass, result);
        }
        return measurement;
    }

    /** Measures another pose of a scene, and announces nothing. For use in a job. */
    measureAt({ state, models }: Measurement, pose: Affine): Promise<Measurement> {
        return this.measure({ ...state, pose }, models);
    }

    /** Runs work without freezing the page. Rejects if the analyzer stops, or with the reason of the signal. */
    async slice<T>(work: SlicedWork<T>, signal?: AbortSignal): Promise<T> {
        const value = await runInSlices(whileWanted(work, () => !this.destroyed && !signal?.aborted));
        signal?.throwIfAborted();
        return this.whileAlive(() => value as T);
    }

    suspend(): DockingKept {
        this.destroyed = true;
        this.undoMove?.();
        this.waiting.forEach((reject) => reject(this.reporter.stopped()));
        this.unschedule();
        this.overlay.destroy();
        this.models.destroy();
        return { latest: this.latest, picture: this.picture };
    }

    destroy(): void {
        this.suspend().picture.destroy();
    }

    private whileAlive<T>(action: () => T): T {
        if (this.destroyed) {
            throw this.reporter.stopped();
        }
        return action();
    }

    /** The error for an attribute that cannot be measured with, if there is one. The last result then goes. */
    private refuse(): Error | null {
        const { veto, reporter } = this;
        veto.problem = null;
        checkSettings(this.settings, veto, reporter);
        if (!veto.problem) {
            return null;
        }
        this.latest = null;
        this.version = -1;
        return reporter.fail(veto.problem, veto.name);
    }

    private isCoarse(): boolean {
        return this.latest !== null && this.latest.result.resolution < this.latest.state.values.resolution;
    }

    private follow(): void {
        const { scene, drag } = this;
        scene.refresh();
        const dragging = drag.isMoving(scene.version);
        if (this.waiting.size > 0 || (this.version === scene.version && (dragging || !this.isCoarse()))) {
            return;
        }
        if (scene.loading) {
            this.latest = null;
            this.version = scene.version;
        } else {
            // A scene that cannot be measured has been logged. Anything else is a fault, in a listener or here.
            this.enqueue(() => this.measureScene(dragging)).catch(
                (error) => this.latest && !this.destroyed && reportError(error)
            );
        }
    }

    private capture(): SceneState {
        const { target, entity } = this.settings;
        if (!target || target === entity) {
            throw this.reporter.fail('it has no target. Set target to the entity that the part is fitted to.');
        }
        const state = this.scene.capture();
        if (!state.pose.every(Number.isFinite) || !state.targetToReference.every(Number.isFinite)) {
            throw this.reporter.fail(
                'the part, its target or its referenceFrame has a scale of 0, or a transform that is NaN. Check the scripts that move them.'
            );
        }
        return state;
    }

    private async measure(state: SceneState, models: Models, dragging = false): Promise<Measurement> {
        const resolution = dragging ? this.drag.choose(state.values.resolution) : state.values.resolution;
        const { part, target } = models;
        const { pose } = state;
        const rules = seatRules(state, part);
        const map = part.seat && (await this.slice(this.models.mapOf(part.seat, resolution, state.values.resolution)));
        const samples = map?.samples ?? NO_SAMPLES;
        const placement = composed(pose, translation(part.entry));
        if (map && rules.metric === 'closest') {
            await this.slice(target.tree.upload());
        }
        const start = performance.now();
        if (map) {
            await this.slice(map.measure(target, placement, rules));
        }

        // The pegs are judged while the GPU is busy with the map.
        const [readings, findings] = await Promise.all([
            map?.read(!dragging) ?? new Float32Array(),
            this.slice(judgePart(state, models, pose))
        ]);
        await this.slice(decideReadings(readings, target.solid, samples, placement, rules.metric));
        const statistics = await this.slice(summarise(readings, samples, rules));
        this.drag.note(resolution, performance.now() - start);
        const result = composeResult(state, models, pose, statistics, findings, resolution);
        return { state, models, rules, samples, readings, bestTravel: statistics.bestTravel, result };
    }
}
