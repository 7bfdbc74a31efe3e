import { Entity, EventHandler } from 'playcanvas';
import type { Application, BoundingBox } from 'playcanvas';

import { GridCollider } from 'playcanvas-gridwork';

import { addScript } from '../common/create-app.js';
import { loadModel } from '../common/load-model.js';

import { frameFromInside, frameFromOutside } from './framing.js';
import { isInterior } from './interior.js';
import { createRoom, ROOM_FRAMING } from './room/room.js';

/** What is being sprayed: the room or the user's model, under one collider. Fires `frame` with each new `Framing`. */
export class Stage extends EventHandler {
    readonly collider: GridCollider;

    /** The bounds of the user's model; null while the room is shown. */
    modelBounds: BoundingBox | null = null;

    viewedFromInside = false;

    private readonly root = new Entity('Stage');

    private content: Entity | null = null;

    /** Counts requests, so that a slow file cannot replace a scene that was asked for after it. */
    private latestRequest = 0;

    constructor(private readonly app: Application) {
        super();
        // This is all the set-up that collisions need: the collider follows whatever is put under its entity.
        this.collider = addScript(this.root, GridCollider);
        app.root.addChild(this.root);
    }

    showRoom(): void {
        this.latestRequest++;
        this.replaceContent(createRoom(this.app), null);
        this.fire('frame', ROOM_FRAMING);
    }

    /** Makes a .glb file the scene. If it cannot be loaded, rejects and keeps the scene as it was. */
    async showFile(file: File): Promise<void> {
        const request = ++this.latestRequest;
        const model = await loadModel(this.app, file);
        if (request !== this.latestRequest) {
            model.entity.destroy();
            return;
        }
        this.replaceContent(model.entity, model.bounds);
        this.viewModel(false);
        if ((await isInterior(model, this.collider)) && this.content === model.entity) {
            this.viewModel(true);
        }
    }

    /** Frames the user's model from inside or from outside. */
    viewModel(inside: boolean): void {
        if (this.modelBounds) {
            this.viewedFromInside = inside;
            this.fire('frame', inside ? frameFromInside(this.modelBounds) : frameFromOutside(this.modelBounds));
        }
    }

    private replaceContent(content: Entity, modelBounds: BoundingBox | null): void {
        this.content?.destroy();
        this.content = content;
        this.modelBounds = modelBounds;
        this.root.addChild(content);
    }
}
