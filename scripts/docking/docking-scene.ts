import type { Entity, GraphNode } from 'playcanvas';

import { applyAffine, axisLength, createAffine, invertAffine, worldAffine } from '../geometry/affine.js';
import type { Affine } from '../geometry/affine.js';
import { isActive } from '../gpu/read-values.js';

import type { DockingPlan } from './docking-result.js';
import { SCALAR_NAMES, copyValues } from './docking-settings.js';
import type { DockingSettings, DockingValues } from './docking-settings.js';
import { MeshGroup } from './mesh-group.js';
import type { MeshSnapshot } from './mesh-group.js';
import { composed, frameAlong, inverse, unit } from './solid/points.js';

// Each entity has a frame: at its origin, along its axes, in millimetres, whatever its scale. Distances are the same
// in all of them. The part's is turned so that its z is the insertion.

/** From an entity's frame to the world. Not finite if its transform is singular. */
export function frameOf(out: Affine, node: GraphNode, millimetresPerUnit: number): Affine {
    worldAffine(out, node);
    for (let column = 0; column < 9; column += 3) {
        for (let other = 0; other < column; other += 3) {
            const along =
                out[column] * out[other] + out[column + 1] * out[other + 1] + out[column + 2] * out[other + 2];
            for (let axis = 0; axis < 3; axis++) {
                out[column + axis] -= along * out[other + axis] * millimetresPerUnit ** 2;
            }
        }
        const length = axisLength(out, column / 3) * millimetresPerUnit;
        for (let axis = 0; axis < 3; axis++) {
            out[column + axis] /= length;
        }
    }
    return out;
}

/** One entry of `pegs`, `pegMarkers` or `keepOut`. */
export interface Member {
    readonly entity: Entity;

    /** Its place in its list; markers count on from the pegs. */
    readonly index: number;
    readonly snapshot: MeshSnapshot;
}

/** All that a result depends on, at one moment. */
export interface SceneState {
    readonly values: DockingValues;
    readonly target: MeshSnapshot;
    readonly body: MeshSnapshot;
    readonly seat: MeshSnapshot;
    readonly pegs: readonly Member[];
    readonly markers: readonly Member[];

    /** Each is in its own frame, and has the transform from the target's to that. */
    readonly keepOut: readonly (Member & { readonly fromTarget: Affine })[];

    /** From the part's frame to the target's. */
    readonly pose: Affine;

    /** From the part's frame to that of its entity. */
    readonly basis: Affine;

    /** From the part's frame to its entity's local space, in which overlays are drawn. */
    readonly partToLocal: Affine;
    readonly plan: DockingPlan | null;
    readonly targetToWorld: Affine;
    readonly targetToReference: Affine;
}

/** Watches the entities and attributes of an analyzer. */
export class DockingScene {
    /** Counts the changes that `refresh` has found. */
    version = 0;

    private readonly seen: unknown[] = [];
    private cursor = 0;
    private readonly groups: MeshGroup[] = [];
    private used = 0;
    private readonly frame = createAffine();
    private readonly toFrame = createAffine();
    private readonly toPart = createAffine();
    private basis = createAffine();
    private fromEntity = createAffine();

    constructor(private readonly settings: DockingSettings) {}

    /** Whether the target or the part has no mesh yet. Call after `refresh`. */
    get loading(): boolean {
        const { target, pegs, pegMarkers } = this.settings;
        const isEmpty = (group: MeshGroup): boolean => group.snapshot.meshes.length === 0;
        return (
            Boolean(target) &&
            (isEmpty(this.groups[0]) || this.groups.slice(1, 3 + pegs.length + pegMarkers.length).every(isEmpty))
        );
    }

    /** Looks for changes, without allocating while there are none. */
    refresh(): void {
        const { settings, toPart } = this;
        const { entity, target, seat, pegs, insertionAxis: axis } = settings;
        this.cursor = this.used = 0;
        const before = this.version;
        this.see(axis.x).see(axis.y).see(axis.z);
        if (this.version !== before) {
            this.basis = frameAlong(unit([axis.x, axis.y, axis.z]));
            this.fromEntity = inverse(this.basis);
        }
        for (const name of SCALAR_NAMES) {
            this.see(settings[name]);
        }
        this.seeAll(settings.pegEntryDepths).seeAll(settings.pegTipBreaches);
        this.see(settings.plan).seeFrame(settings.referenceFrame);
        toPart.set(this.seeFrame(entity));
        applyAffine(this.fromEntity, toPart);

        this.seeGroup(target, this.seeFrame(target));
        this.seeGroup(pegs.includes(entity) ? null : entity, toPart);
        this.seeGroup(seat === entity ? null : seat, toPart);
        this.seeMembers(pegs, toPart);
        this.seeMembers(settings.pegMarkers, toPart);
        this.seeMembers(settings.keepOut, null);
    }

    /** Call after `refresh`, and only with a target. */
    capture(): SceneState {
        const { settings, basis } = this;
        const frame = (node: GraphNode): Affine => frameOf(createAffine(), node, settings.millimetresPerUnit);
        const targetToWorld = frame(settings.target as Entity);
        const fromTarget = (node: GraphNode): Affine => composed(inverse(frame(node)), targetToWorld);
        const snapshots = this.groups.map(({ snapshot }) => snapshot);
        const [target, body, seat] = snapshots.splice(0, 3);
        const members = (entities: Entity[], first: number): Member[] =>
            snapshots
                .splice(0, entities.length)
                .flatMap((snapshot, i) => (snapshot.root ? [{ entity: entities[i], index: first + i, snapshot }] : []));
        return {
            values: copyValues(settings),
            target,
            body,
            seat,
            pegs: members(settings.pegs, 0),
            markers: members(settings.pegMarkers, settings.pegs.length),
            keepOut: members(settings.keepOut, 0).map((each) => ({ ...each, fromTarget: fromTarget(each.entity) })),
            pose: composed(inverse(fromTarget(settings.entity)), basis),
            basis,
            partToLocal: composed(
                inverse(worldAffine(createAffine(), settings.entity)),
                composed(frame(settings.entity), basis)
            ),
            plan: settings.plan,
            targetToWorld,
            targetToReference: settings.referenceFrame ? fromTarget(settings.referenceFrame) : createAffine()
        };
    }

    private readonly isNamed = (node: GraphNode): boolean => {
        const { entity, target, seat, pegs, pegMarkers, keepOut } = this.settings;
        const listed = node as Entity;
        return (
            node === entity ||
            node === target ||
            node === seat ||
            pegs.includes(listed) ||
            pegMarkers.includes(listed) ||
            keepOut.includes(listed)
        );
    };

    private see(value: unknown): this {
        if (!Object.is(this.seen[this.cursor], value)) {
            this.seen[this.cursor] = value;
            this.version++;
        }
        this.cursor++;
        return this;
    }

    private seeAll(values: ArrayLike<number>): this {
        for (let i = 0; i < values?.length; i++) {
            this.see(values[i]);
        }
        return this.see(values?.length);
    }

    /** Gives the transform from the world to a node's frame, which is good until the next call. */
    private seeFrame(node: GraphNode | null): Affine {
        this.seeAll(node ? frameOf(this.frame, node, this.settings.millimetresPerUnit) : this.frame.fill(0));
        return invertAffine(this.toFrame, this.frame);
    }

    private seeGroup(root: GraphNode | null, toFrame: Affine): void {
        this.see((this.groups[this.used++] ??= new MeshGroup(this.isNamed)).refresh(root, toFrame));
    }

    /** An empty slot of a list is skipped, and so is a disabled entity. */
    private seeMembers(entities: readonly Entity[], toFrame: Affine | null): void {
        for (const entity of entities) {
            const root = isActive(entity) ? entity : null;
            this.seeGroup(root, toFrame ?? this.seeFrame(root));
        }
        this.see(entities.length);
    }
}
