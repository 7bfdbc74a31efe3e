import type { GraphicsDevice } from 'playcanvas';

import { determinant } from '../geometry/affine.js';
import type { SlicedWork } from '../geometry/sliced-work.js';
import type { Reporter } from '../gpu/reporter.js';

import type { Member, SceneState } from './docking-scene.js';
import { countTriangles, readCorners } from './mesh-group.js';
import type { MeshSnapshot } from './mesh-group.js';
import { assemblePart, prepareBody } from './part-model.js';
import type { PartBody, PartModel } from './part-model.js';
import { preparePeg } from './pegs/peg.js';
import type { Peg } from './pegs/peg.js';
import { GapMap } from './seat/gap-map.js';
import type { GpuTarget } from './seat/gap-map.js';
import { sampleSeat } from './seat/seat-samples.js';
import type { Seat } from './seat/seat.js';
import { TargetGrid } from './seat/target-grid.js';
import { TargetTree } from './seat/target-tree.js';
import { pointAt, scaled, unit } from './solid/points.js';
import type { Corners } from './solid/points.js';
import { prepareSolid } from './solid/solid.js';
import type { Solid } from './solid/solid.js';
import { treeDiameter } from './solid/triangle-tree.js';

const MAX_TRIANGLES = 4_000_000;

/** A target is this many times the size of its part. A mistake of metres for millimetres falls outside. */
const PLAUSIBLE_RATIOS = [0.1, 1500];

/** A scene made ready to be measured, in any pose. */
export interface Models {
    readonly target: GpuTarget;
    readonly part: PartModel;

    /** In the order of the scene's; null for one without triangles. */
    readonly keepOut: readonly (Solid | null)[];
    readonly warnings: readonly string[];
}

type Warn = (warning: string) => void;

/** The last value that was made, with the warnings that making it gave. */
class Memo<T> {
    private key: readonly unknown[] | null = null;
    private value?: T;
    private warnings: string[] = [];

    *get(key: readonly unknown[], warn: Warn, make: (warn: Warn) => SlicedWork<T>): SlicedWork<T> {
        if (this.key?.length !== key.length || this.key.some((each, i) => each !== key[i])) {
            this.key = null;
            this.warnings = [];
            this.value = yield* make((warning) => this.warnings.push(warning));
            this.key = key;
        }
        this.warnings.forEach(warn);
        return this.value as T;
    }
}

/** Prepares what a scene holds, again only where it has changed, and owns all that the GPU holds of it. */
export class DockingModels {
    private readonly target = new Memo<GpuTarget>();
    private readonly body = new Memo<PartBody>();
    private readonly part = new Memo<PartModel>();
    private readonly pegs: Memo<Peg | null>[] = [];
    private readonly keepOut: Memo<Solid | null>[] = [];
    private gpuTarget: GpuTarget | null = null;
    private readonly maps = new Map<number, GapMap>();
    private mappedSeat: Seat | null = null;

    constructor(
        private readonly device: GraphicsDevice,
        private readonly reporter: Reporter
    ) {}

    *prepare(state: SceneState): SlicedWork<Models> {
        const { values, markers } = state;
        const warnings: string[] = [];
        const warn: Warn = (warning) => void warnings.push(warning);
        const target = yield* this.target.get([state.target, values.fillCavities], warn, (own) =>
            this.prepareTarget(state, own)
        );
        const bodyKey = [state.body, state.seat, ...markers.map(({ snapshot }) => snapshot)];
        const body = yield* this.body.get(bodyKey, warn, (own) => this.prepareBody(state, own));

        const members = [...state.pegs, ...markers];
        const pegs: (Peg | null)[] = [];
        for (const [i, member] of members.entries()) {
            const entryDepth = values.pegEntryDepths[member.index] ?? values.entryDepth;
            const tipBreach = values.pegTipBreaches[member.index] ?? 0;
            const marked = body.marked[i - state.pegs.length] as Corners | undefined;
            const fromShape = values.pegAxis === 'shape' && !marked;
            const axis = fromShape ? null : unit(scaled(pointAt(member.snapshot.transform, 1), -1));
            const key = [member.snapshot, body, entryDepth, tipBreach, fromShape];
            const make = (own: Warn): SlicedWork<Peg | null> =>
                this.preparePeg(member, marked, own, (corners) =>
                    preparePeg(corners, body.seat, { axis, entryDepth, tipBreach })
                );
            pegs.push(yield* (this.pegs[i] ??= new Memo()).get(key, warn, make));
        }
        const partKey = [body, ...pegs, ...members.map(({ entity }) => entity)];
        const part = yield* this.part.get(partKey, warn, () => assemblePart(body, members, pegs));
        if (!body.seat && pegs.length === 0) {
            throw this.reporter.fail(
                'the part has no face that can meet the target, and no pegs. Give it an enabled render, and check insertionAxis.'
            );
        }

        const keepOut: (Solid | null)[] = [];
        for (const [i, { entity, snapshot }] of state.keepOut.entries()) {
            const make = (own: Warn): SlicedWork<Solid | null> => this.prepareSolid(snapshot, true, own);
            keepOut.push(yield* (this.keepOut[i] ??= new Memo()).get([snapshot], warn, make));
            if (!keepOut[i]) {
                warn(
                    `the keep-out "${entity.name}" has no triangles, so it cannot be passed as safe. Give it an enabled render.`
                );
            }
        }

        const [targetSize, partSize] = [treeDiameter(target.solid.tree), 2 * part.radius];
        if (
            targetSize < PLAUSIBLE_RATIOS[0] * partSize ||
            (partSize > 0 && targetSize > PLAUSIBLE_RATIOS[1] * partSize)
        ) {
            warn(
                `the target is ${targetSize.toPrecision(3)} mm across and the part ${partSize.toPrecision(3)} mm, ` +
                    'which is implausible. Check the units in which each was exported, and millimetresPerUnit.'
            );
        }
        return { target, part, keepOut, warnings };
    }

    /** @param kept - A resolution whose map stays too. Those for a drag are small beside it, and are all kept. */
    *mapOf(seat: Seat, resolution: number, kept: number): SlicedWork<GapMap> {
        this.maps.forEach((map, size) => {
            const servesDrag = size < kept && Math.log2(size) % 1 === 0;
            if (seat !== this.mappedSeat || !(size === kept || size === resolution || servesDrag)) {
                map.destroy();
                this.maps.delete(size);
            }
        });
        this.mappedSeat = seat;
        const map = this.maps.get(resolution) ?? new GapMap(this.device, yield* sampleSeat(seat, resolution));
        this.maps.set(resolution, map);
        return map;
    }

    destroy(): void {
        this.freeTarget();
        this.maps.forEach((map) => map.destroy());
    }

    private freeTarget(): void {
        this.gpuTarget?.grid.destroy();
        this.gpuTarget?.tree.destroy();
    }

    private *read(snapshot: MeshSnapshot, warn: Warn): SlicedWork<Corners> {
        const [name, count] = [snapshot.root?.name, countTriangles(snapshot)];
        if (count > MAX_TRIANGLES) {
            throw this.reporter.fail(
                `"${name}" has ${count} triangles, over the limit of ${MAX_TRIANGLES}. Simplify it.`
            );
        }
        const corners = yield* readCorners(snapshot);
        if (corners.length < 9 * count) {
            warn(
                `in "${name}", triangles with a corner that is NaN, huge or missing were left out (${count - corners.length / 9}). ` +
                    'Repair the mesh, or check its transform.'
            );
        }
        return corners;
    }

    private *prepareSolid(snapshot: MeshSnapshot, fill: boolean, warn: Warn): SlicedWork<Solid | null> {
        return yield* prepareSolid(yield* this.read(snapshot, warn), fill);
    }

    private *prepareTarget({ target, values }: SceneState, warn: Warn): SlicedWork<GpuTarget> {
        const name = target.root?.name;
        const solid = yield* this.prepareSolid(target, values.fillCavities, warn);
        if (!solid) {
            throw this.reporter.fail(
                `the target "${name}" has no triangles outside the part and the keep-outs. Give it an enabled render.`
            );
        }
        solid.findings.forEach((finding) => warn(`in "${name}", ${finding}. Repair the mesh if that is not meant.`));
        this.freeTarget();
        this.gpuTarget = {
            solid,
            grid: new TargetGrid(this.device, solid.whole),
            tree: new TargetTree(this.device, solid)
        };
        if (!(yield* this.gpuTarget.grid.upload())) {
            throw this.reporter.fail(`the target "${name}" has more triangles than this device can hold. Simplify it.`);
        }
        return this.gpuTarget;
    }

    private *prepareBody({ body, seat, markers }: SceneState, warn: Warn): SlicedWork<PartBody> {
        const fitting = seat.root && (yield* this.read(seat, warn));
        const prepared = yield* prepareBody(
            yield* this.read(body, warn),
            fitting,
            markers.map(({ snapshot }) => snapshot.transform)
        );
        if (seat.root && !prepared.seat) {
            throw this.reporter.fail(
                `the seat "${seat.root.name}" has no face that can meet the target. Give it an enabled render, and check insertionAxis.`
            );
        }
        return prepared;
    }

    private *preparePeg(
        { entity, snapshot }: Member,
        marked: Corners | undefined,
        warn: Warn,
        prepare: (corners: Corners) => SlicedWork<Peg>
    ): SlicedWork<Peg | null> {
        const corners = marked ?? (yield* this.read(snapshot, warn));
        const hasVolume = snapshot.transform.every(Number.isFinite) && determinant(snapshot.transform) !== 0;
        const peg = corners.length > 0 && hasVolume ? yield* prepare(corners) : null;
        const warnedOnReading = !marked && corners.length < 9 * countTriangles(snapshot);
        if (!peg && !warnedOnReading) {
            const cure = marked
                ? 'Scale it to enclose the peg'
                : 'Give it an enabled render, and a scale that is not 0';
            warn(`the peg "${entity.name}" has no triangles. ${cure}.`);
        } else if (peg && !peg.beyond) {
            warn(`the peg "${entity.name}" lies wholly in its entry zone. Lower entryDepth, or check its axis.`);
        }
        return peg;
    }
}
