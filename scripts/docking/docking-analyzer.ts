import type { Script } from 'playcanvas';

import { RuntimeSlot } from '../gpu/runtime-slot.js';

import { DockingAttributes } from './docking-attributes.js';
import { mapToPng, resultToCsv, resultToJson } from './docking-export.js';
import { applyPlan, makePlan } from './docking-plan.js';
import type * as Docking from './docking-result.js';
import { DockingRuntime } from './docking-runtime.js';
import type { DockingKept } from './docking-runtime.js';
import { findBestPose, seatAlongAxis } from './part-moves.js';

/**
 * Measures how the part at or under its entity seats on a target, and whether each peg is safe in it. It fires `result`
 * with each new result, and `verdict` with `pass` and the result when `pass` changes.
 *
 * @example
 * const analyzer = implant.addComponent('script').create(DockingAnalyzer, { properties: { target: bone, pegs } });
 * analyzer.on('verdict', (pass) => console.log(pass));
 */
export class DockingAnalyzer extends DockingAttributes {
    static override scriptName = 'dockingAnalyzer';

    /** The pose from which deviations are measured. `savePlan` and `loadPlan` set it. */
    plan: Docking.DockingPlan | null = null;

    /** @internal */
    readonly runtime = new RuntimeSlot(
        this,
        'DockingAnalyzer',
        (reporter, kept?: DockingKept) => new DockingRuntime(this, reporter, kept),
        'docking'
    );

    /**
     * The latest result.
     *
     * @example
     * label.text = analyzer.result?.pass ? 'Fits' : 'Does not fit';
     */
    get result(): Docking.DockingResult | null {
        return this.runtime.current?.latest?.result ?? null;
    }

    /**
     * The picture of the latest result; null without a seat.
     *
     * @example
     * context.putImageData(analyzer.map.image, 0, 0);
     */
    get map(): Docking.DockingMap | null {
        return this.runtime.current?.map ?? null;
    }

    initialize(): void {
        this.runtime.start();
    }

    swap(old: Script): void {
        this.runtime.takeOver(old);
    }

    /**
     * Measures the scene as it is now.
     *
     * @example
     * const { pass, seat, pegs } = await analyzer.analyze();
     */
    async analyze(): Promise<Docking.DockingResult> {
        return this.runtime.ask((runtime) => runtime.analyze(({ result }) => result));
    }

    /**
     * Slides the part to where a share is first seated, or else the most is.
     *
     * @example
     * await analyzer.seatAlongAxis(0.9);
     */
    async seatAlongAxis(share = this.minSeatedShare): Promise<Docking.DockingMove> {
        return this.runtime.ask((runtime) => seatAlongAxis(runtime, share));
    }

    /**
     * Moves the part to the best seat nearby that breaks no other rule.
     *
     * @example
     * await analyzer.findBestPose();
     */
    async findBestPose(options: Docking.PoseSearchOptions = {}): Promise<Docking.DockingMove> {
        return this.runtime.ask((runtime) => findBestPose(runtime, options));
    }

    /**
     * The outlines in the section's plane, for the latest result.
     *
     * @example
     * const { target } = analyzer.getSection();
     */
    getSection(): Docking.DockingSection | null {
        return this.runtime.current?.section ?? null;
    }

    /**
     * Makes the present pose the plan, and gives that as JSON.
     *
     * @example
     * localStorage.plan = analyzer.savePlan();
     */
    savePlan(): string {
        return JSON.stringify((this.plan = makePlan(this, this.runtime.reporter)), null, 2);
    }

    /**
     * Takes the pose, thresholds and units of a plan, or throws.
     *
     * @example
     * analyzer.loadPlan(localStorage.plan);
     */
    loadPlan(json: string): void {
        this.plan = applyPlan(json, this, this.runtime.reporter);
    }

    /**
     * The present result as JSON.
     *
     * @example
     * const text = await analyzer.exportJson();
     */
    async exportJson(): Promise<string> {
        return resultToJson(await this.analyze());
    }

    /**
     * The present result as rows of a name and a value.
     *
     * @example
     * const text = await analyzer.exportCsv();
     */
    async exportCsv(): Promise<string> {
        return resultToCsv(await this.analyze());
    }

    /**
     * The present map with its legend.
     *
     * @example
     * image.src = URL.createObjectURL(await analyzer.exportPng());
     */
    async exportPng(): Promise<Blob> {
        return this.runtime.ask((runtime) => runtime.analyze(() => mapToPng(runtime.map, runtime.reporter)));
    }
}
