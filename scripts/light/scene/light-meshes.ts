import {
    BLEND_NORMAL,
    BLEND_PREMULTIPLIED,
    LAYERID_IMMEDIATE,
    LAYERID_SKYBOX,
    LAYERID_UI,
    LIGHTTYPE_DIRECTIONAL,
    Mat4,
    StandardMaterial,
    Vec3
} from 'playcanvas';
import type { AppBase, LightComponent, Material, MeshInstance } from 'playcanvas';

import { MeshPlacement } from '../../geometry/mesh-placement.js';
import { visitMeshes } from '../../geometry/mesh-source.js';
import type { MeshOwner, MeshSource, MeshVisitor } from '../../geometry/mesh-source.js';
import { visitLights } from '../../shading/scene-lights.js';
import type { LatticeFrame } from '../lattice-frame.js';

/** Entities with this tag, and their children, receive the light but neither block nor bounce it. */
export const EXCLUDE_TAG = 'no-bounce';

/** A mesh of up to this many cells hardly shows in a lattice, so it is not followed while it moves. */
export const MOVER_CELLS = 2.5;

/** A fixture is up to this many cells or world units, whichever is more, but never as much of the box as a room. */
const FIXTURE = { cells: 3, units: 1, shareOfBox: 1 / 6 };

/** A small mesh rejoins the lattice after lying still for this many frames. */
const FRAMES_TO_REST = 120;

const toMesh = /* @__PURE__ */ new Mat4();
const lampInMesh = /* @__PURE__ */ new Vec3();

const isSceneLayer = (id: number): boolean => id !== LAYERID_SKYBOX && id !== LAYERID_UI && id !== LAYERID_IMMEDIATE;

/** Glass, glows and decals. */
function letsLightThrough(material: Material): boolean {
    if (!(material instanceof StandardMaterial)) {
        return material.transparent;
    }
    const { blendType, opacity } = material;
    const mixes = blendType === BLEND_NORMAL || blendType === BLEND_PREMULTIPLIED;
    const seeThrough = opacity < 0.9 || Boolean(material.opacityMap) || material.opacityVertexColor;
    const blends = material.transparent ? !mixes || seeThrough : material.opacityDither !== 'none' && opacity < 0.9;
    return blends || material.refraction > 0.5;
}

/** In world units: the largest mesh that lets out the light of a lamp within it. */
export function largestFixture({ cellSize, resolution }: LatticeFrame): number {
    return Math.min(Math.max(FIXTURE.cells * cellSize, FIXTURE.units), FIXTURE.shareOfBox * resolution * cellSize);
}

/** Whether a mesh is of a kind that blocks and bounces light. */
export function blocksLight(
    { visible, material, skinInstance, morphInstance }: MeshInstance,
    owner: MeshOwner
): boolean {
    const deforms = skinInstance ?? morphInstance;
    return Boolean(visible && material && !deforms && owner.layers.some(isSceneLayer) && !letsLightThrough(material));
}

/** A mesh that could be in the lattice. */
export class LightMesh {
    readonly placement: MeshPlacement;
    seenInScan = 0;

    /** The frame in which it last moved, or appeared in a running scene. */
    stirredAt: number;
    hasMoved = false;

    /** The lamp that it lies round. */
    lamp: LightComponent | null = null;
    admitted = false;

    constructor(
        readonly meshInstance: MeshInstance,
        readonly owner: MeshOwner,
        stirredAt: number
    ) {
        this.placement = new MeshPlacement(meshInstance);
        this.placement.update();
        this.stirredAt = stirredAt;
    }

    get size(): number {
        const { x, y, z } = this.meshInstance.aabb.halfExtents;
        return this.meshInstance.instancingData ? Infinity : 2 * Math.max(x, y, z);
    }

    surrounds(light: LightComponent): boolean {
        const { aabb, mesh, node } = this.meshInstance;
        const position = light.entity.getPosition();
        return (
            aabb.containsPoint(position) &&
            Boolean(
                mesh?.aabb.containsPoint(toMesh.invert(node.getWorldTransform()).transformPoint(position, lampInMesh))
            )
        );
    }
}

/** Chooses the meshes that block and bounce light. All others only receive it. */
export class LightMeshes {
    /** In world units: the largest mesh that is left out while it moves, and while it lies round a lamp. */
    readonly largest = { mover: 0, fixture: 0 };

    readonly all = new Map<MeshInstance, LightMesh>();

    /** The frames that have passed. */
    frame = 0;

    /** While set, a small mesh that has appeared but never moved need not wait. */
    eager = false;

    private readonly lamps = new Map<LightComponent, { position: Vec3; seenInScan: number }>();
    private readonly movedLamps: LightComponent[] = [];
    private visit: MeshVisitor = () => undefined;
    private scan = 0;

    constructor(private readonly app: AppBase) {}

    readonly source: MeshSource = (visit) => {
        this.scan++;
        this.visit = visit;
        this.movedLamps.length = 0;
        visitLights(this.app, this.noteLamp);
        this.lamps.forEach(this.dropUnseenLamp);
        visitMeshes(this.app.root, this.noteMesh, EXCLUDE_TAG);
        this.all.forEach(this.dropUnseenMesh);
    };

    /** Those of the last scan that cast no shadow. */
    readonly shadowless: MeshSource = (visit) => {
        for (const { meshInstance, owner, admitted } of this.all.values()) {
            if (admitted && !meshInstance.castShadows) {
                visit(meshInstance, owner);
            }
        }
    };

    /** Call when `largest` has changed. */
    forgetLamps(): void {
        this.lamps.clear();
    }

    private readonly noteLamp = (light: LightComponent): void => {
        if (light.light.type === LIGHTTYPE_DIRECTIONAL) {
            return;
        }
        const lamp = this.lamps.get(light) ?? { position: new Vec3(NaN), seenInScan: 0 };
        lamp.seenInScan = this.scan;
        if (!lamp.position.equals(light.entity.getPosition())) {
            lamp.position.copy(light.entity.getPosition());
            this.lamps.set(light, lamp);
            this.movedLamps.push(light);
        }
    };

    private readonly noteMesh: MeshVisitor = (meshInstance, owner) => {
        if (!blocksLight(meshInstance, owner)) {
            return;
        }
        const known = this.all.get(meshInstance);
        const mesh = known ?? new LightMesh(meshInstance, owner, this.scan === 1 ? -Infinity : this.frame);
        if (!known) {
            this.all.set(meshInstance, mesh);
        }
        const moved = mesh.placement.update();
        mesh.hasMoved ||= moved;
        mesh.stirredAt = moved ? this.frame : this.eager && !mesh.hasMoved ? -Infinity : mesh.stirredAt;
        mesh.seenInScan = this.scan;

        const { size } = mesh;
        mesh.lamp = size <= this.largest.fixture ? this.findLamp(mesh, moved || !known) : null;
        mesh.admitted = !mesh.lamp && (size > this.largest.mover || this.frame - mesh.stirredAt >= FRAMES_TO_REST);
        if (mesh.admitted) {
            this.visit(meshInstance, owner);
        }
    };

    private findLamp(mesh: LightMesh, moved: boolean): LightComponent | null {
        const { lamp } = mesh;
        if (lamp && this.lamps.has(lamp) && mesh.surrounds(lamp)) {
            return lamp;
        }
        for (const light of moved || lamp ? this.lamps.keys() : this.movedLamps) {
            if (mesh.surrounds(light)) {
                return light;
            }
        }
        return null;
    }

    private readonly dropUnseenLamp = ({ seenInScan }: { seenInScan: number }, light: LightComponent): void => {
        if (seenInScan !== this.scan) {
            this.lamps.delete(light);
        }
    };

    private readonly dropUnseenMesh = ({ seenInScan, meshInstance }: LightMesh): void => {
        if (seenInScan !== this.scan) {
            this.all.delete(meshInstance);
        }
    };
}
