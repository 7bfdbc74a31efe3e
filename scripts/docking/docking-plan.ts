import { createAffine } from '../geometry/affine.js';
import type { Affine } from '../geometry/affine.js';
import { Veto } from '../gpu/read-values.js';
import type { Reporter } from '../gpu/reporter.js';

import type { DockingPlan } from './docking-result.js';
import { frameOf } from './docking-scene.js';
import { checkValue } from './docking-settings.js';
import type { DockingSettings } from './docking-settings.js';
import { fromDockingPose, placeEntity, toDockingPose } from './part-pose.js';
import { composed, dot, inverse, isMirror } from './solid/points.js';

const FORMAT = 'gridwork-docking-plan';
const VERSION = 1;
const MAX_CHARACTERS = 1_000_000;

const THRESHOLDS = [
    'metric',
    'reach',
    'tolerance',
    'minSeatedShare',
    'maxReaming',
    'entryDepth',
    'pegEntryDepths',
    'pegTipBreaches',
    'minWallClearance',
    'keepOutMargin'
] as const;

function currentPose({ entity, target, millimetresPerUnit }: DockingSettings, reporter: Reporter): Affine {
    if (!target) {
        throw reporter.error('a plan needs a target. Set target first.');
    }
    const [part, base] = [entity, target].map((node) => frameOf(createAffine(), node, millimetresPerUnit));
    return composed(inverse(base), part);
}

export function makePlan(settings: DockingSettings, reporter: Reporter): DockingPlan {
    return {
        format: FORMAT,
        version: VERSION,
        units: { length: 'mm', millimetresPerUnit: settings.millimetresPerUnit },
        pose: toDockingPose(currentPose(settings, reporter)),
        thresholds: structuredClone(Object.fromEntries(THRESHOLDS.map((name) => [name, settings[name]])))
    };
}

const isPoint = (value: unknown): boolean => Array.isArray(value) && value.length === 3 && value.every(Number.isFinite);

function planProblem(plan: DockingPlan | null, current: Affine): string | null | undefined {
    if (plan?.format !== FORMAT) {
        return 'this is not a plan. Load a file that savePlan() wrote.';
    }
    if (plan.version !== VERSION) {
        return `the plan has version ${String(plan.version)}, and only ${VERSION} can be read. Update Gridwork.`;
    }
    const axes = plan.pose?.axes;
    const isRigid =
        Array.isArray(axes) &&
        axes.length === 3 &&
        [plan.pose.position, ...axes].every(isPoint) &&
        axes.every((a, i) => axes.every((b, j) => Math.abs(dot(a, b) - Number(i === j)) < 1e-4));
    if (!isRigid || plan.units?.length !== 'mm') {
        return "the plan's pose or units are damaged. Save it again.";
    }
    if (isMirror(fromDockingPose(plan.pose)) !== isMirror(current)) {
        return 'the plan is for the mirror image of this part or target. Load it on the side that it was made for.';
    }
    const veto = new Veto();
    checkValue('millimetresPerUnit', plan.units.millimetresPerUnit, veto);
    THRESHOLDS.forEach((name) => checkValue(name, plan.thresholds?.[name], veto));
    return veto.problem && `in the plan, ${veto.problem}`;
}

/** Changes nothing unless all of the plan is sound. */
export function applyPlan(json: string, settings: DockingSettings, reporter: Reporter): DockingPlan {
    const current = currentPose(settings, reporter);
    let plan: DockingPlan;
    try {
        // Trimming also drops a byte order mark.
        plan = JSON.parse(json.length > MAX_CHARACTERS ? 'null' : json.trim()) as DockingPlan;
    } catch {
        throw reporter.error('the plan is not JSON, or is cut short. Load the text that savePlan() gave.');
    }
    const problem = planProblem(plan, current);
    if (problem) {
        throw reporter.error(problem);
    }
    const { millimetresPerUnit } = plan.units;
    if (millimetresPerUnit !== settings.millimetresPerUnit) {
        reporter.warn(
            `the plan changed millimetresPerUnit from ${settings.millimetresPerUnit} to ${millimetresPerUnit}. ` +
                'Check that this scene has the units of the one in which it was saved.'
        );
    }
    const thresholds = structuredClone(Object.fromEntries(THRESHOLDS.map((name) => [name, plan.thresholds[name]])));
    Object.assign(settings, thresholds, { millimetresPerUnit });
    placeEntity(settings.entity, settings.target ?? settings.entity, fromDockingPose(plan.pose), millimetresPerUnit);
    return plan;
}
