import { Entity, Quat, Vec3 } from 'playcanvas';
import type { AppBase, BoundingBox, RenderComponent } from 'playcanvas';

import { DockingAnalyzer, GridCollider } from 'playcanvas-gridwork';
import { loadMeshFile } from 'playcanvas-gridwork/files';

import { addScript } from '../common/create-app.js';
import { boundsOf as boundsOfMeshes } from '../common/model-bounds.js';
import type { OrbitCamera } from '../common/orbit-camera.js';
import type { PoseControls } from '../common/pose-controls.js';

import { createGlenoidImplant } from './glenoid-implant.js';
import { createNerve, createScapula } from './scapula.js';

export const ROLES = ['bone', 'implant', 'screw'] as const;
export type Role = (typeof ROLES)[number];

const UNITS = { millimetresPerUnit: 1 };
const SHOULDER_VIEW = { focus: new Vec3(0, -2, -8), distance: 150, yaw: -48, pitch: 12 };

/** Turns -Y, the way that the implant goes in, into the shoulder's medial direction. */
const NEUTRAL = new Vec3(90, 0, 0);

/** A bone and an implant under one analyzer: the generated shoulder, or the user's own files. */
export class Planner {
    readonly analyzer: DockingAnalyzer;
    readonly ground: GridCollider;

    private readonly bone = new Entity('Bone');
    private readonly part = new Entity('Implant');
    private readonly scapula: Entity;
    private readonly nerve: Entity;

    /** Where the user's part lies in its file; null for the generated one. */
    private home: Vec3 | null = null;

    /** Counts requests, so that a slow file cannot replace what was asked for after it. */
    private readonly latest = { bone: 0, implant: 0, screw: 0 };

    constructor(
        private readonly app: AppBase,
        private readonly camera: OrbitCamera
    ) {
        const referenceFrame = new Entity('Neutral');
        referenceFrame.setEulerAngles(NEUTRAL);
        this.scapula = createScapula(app.graphicsDevice);
        this.nerve = createNerve(app.graphicsDevice);
        this.bone.addChild(this.scapula);
        [this.bone, this.nerve, this.part, referenceFrame].forEach((entity) => app.root.addChild(entity));

        this.ground = addScript(this.bone, GridCollider);
        this.analyzer = addScript(this.part, DockingAnalyzer, {
            ...UNITS,
            target: this.bone,
            referenceFrame,
            resolution: 256,
            palette: 'signed',
            maxReaming: 1,
            minWallClearance: 0.5,
            sectionAngle: 0
        });
    }

    /** Goes back to the generated shoulder and implant. */
    showShoulder(): void {
        ROLES.forEach((role) => this.latest[role]++);
        this.setBone(null);
        const { body, pegs } = createGlenoidImplant(this.app.graphicsDevice);
        this.clearPart();
        [body, ...pegs].forEach((entity) => this.part.addChild(entity));
        this.part.setPosition(Vec3.ZERO);
        this.part.setEulerAngles(NEUTRAL);
        this.home = null;
        Object.assign(this.analyzer, { pegs, pegAxis: 'entity', insertionAxis: new Vec3(0, -1, 0) });
        this.camera.setView(SHOULDER_VIEW);
    }

    /** Takes one of the user's files. If it cannot be read, rejects and keeps the scene as it was. */
    async open(role: Role, file: File, controls: PoseControls): Promise<void> {
        const request = role === 'screw' ? this.latest.screw : ++this.latest[role];
        const model = await loadMeshFile(this.app, file, UNITS);
        if (request !== this.latest[role]) {
            model.destroy();
            return;
        }
        if (role === 'bone') {
            this.setBone(model);
            this.sendPartHome();
            const { center, halfExtents } = boundsOf(model);
            this.camera.setView({ ...SHOULDER_VIEW, focus: center, distance: 2.6 * halfExtents.length() });
        } else {
            this.addToPart(role, model);
        }

        // Files of one plan are already in their places. Any other part is brought to the bone.
        const bounds = boundsOf(this.bone);
        if (!bounds.intersectsBoundingBox(boundsOf(this.part))) {
            const eye = this.camera.entity.getPosition().clone();
            this.part.setPosition(bounds.center);
            await controls.setDown(eye, new Vec3().lerp(eye, bounds.center, 2));
        }
    }

    /** Adds a cylinder that picks out a peg of a one-piece implant, for the user to move and size. */
    addPegMarker(): Entity {
        const marker = new Entity(`Peg ${this.analyzer.pegMarkers.length + 1}`);
        this.part.addChild(marker);
        marker.setLocalRotation(
            new Quat().setFromDirections(Vec3.DOWN, this.analyzer.insertionAxis.clone().normalize())
        );
        marker.setLocalScale(6, 12, 6);
        this.analyzer.pegMarkers = [...this.analyzer.pegMarkers, marker];
        return marker;
    }

    /** The nerve belongs to the generated shoulder, and goes with it. */
    private setBone(model: Entity | null): void {
        this.bone.children.filter((child) => child !== this.scapula).forEach((child) => child.destroy());
        this.scapula.enabled = this.nerve.enabled = !model;
        this.analyzer.keepOut = model ? [] : [this.nerve];
        this.analyzer.plan = null;
        if (model) {
            this.bone.addChild(model);
        }
    }

    /** The part turns about the middle of its first file. Later files keep their places beside that one. */
    private addToPart(role: Role, model: Entity): void {
        if (role === 'implant' || !this.home) {
            this.clearPart();
            this.home = boundsOf(model).center;
            this.sendPartHome();
        }
        model.setLocalPosition(this.home.clone().mulScalar(-1));
        this.part.addChild(model);
        if (role === 'screw') {
            Object.assign(this.analyzer, { pegs: [...this.analyzer.pegs, model], pegAxis: 'shape' });
        }
    }

    private clearPart(): void {
        Object.assign(this.analyzer, { pegs: [], pegMarkers: [], plan: null });
        [...this.part.children].forEach((child) => child.destroy());
    }

    private sendPartHome(): void {
        if (this.home) {
            this.part.setPosition(this.home);
            this.part.setEulerAngles(0, 0, 0);
        }
    }
}

function boundsOf(entity: Entity): BoundingBox {
    const renders = (entity.findComponents('render') as RenderComponent[]).filter(
        ({ entity }) => entity.enabled || !entity.parent
    );
    return boundsOfMeshes(renders.flatMap((render) => render.meshInstances)) as BoundingBox;
}
