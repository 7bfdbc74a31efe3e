import type { Entity, GraphicsDevice } from 'playcanvas';

import type { BindingTarget } from '../gpu/bindings.js';
import { GpuTable } from '../gpu/gpu-table.js';

import { BodyTree } from './body-tree.js';
import type { GridAtlas } from './grid-atlas.js';
import { BODY_STATE_TEXEL, BODY_TEXELS } from './grid-layout.js';
import type { ScenePart } from './scene-part.js';

const BODY_WORDS = 4 * BODY_TEXELS;

/** The GPU's copy of a scene's bodies, and of the tree that finds them. */
export class BodyTables {
    /** The entity of each body. A new layout makes a new array, so one that is kept stays true to its moment. */
    entities: readonly Entity[] = [];

    /** The parts, by their indices, likewise. */
    parts: readonly ScenePart[] = [];

    private readonly tree = new BodyTree();
    private readonly bodyTable: GpuTable;
    private readonly nodeTable: GpuTable;
    private words = new Uint32Array(0);
    private floats = new Float32Array(0);

    constructor(
        device: GraphicsDevice,
        private readonly atlas: GridAtlas
    ) {
        this.bodyTable = new GpuTable(device, 'sceneBodies', 4);
        this.nodeTable = new GpuTable(device, 'sceneNodes', 4);
    }

    get empty(): boolean {
        return this.tree.nodeCount === 0;
    }

    /** Numbers the bodies afresh, and uploads them all. */
    layOut(parts: readonly ScenePart[]): void {
        let count = 0;
        this.parts = parts;
        for (const [index, part] of parts.entries()) {
            part.index = index;
            part.firstBody = count;
            count += part.bodies.length;
        }
        this.entities = parts.flatMap(({ bodies, entity }) => bodies.map(() => entity));
        this.words = new Uint32Array(BODY_WORDS * count);
        this.floats = new Float32Array(this.words.buffer);
        this.tree.build(parts.flatMap(({ bodies }) => bodies));
        if (this.empty) {
            this.destroy();
            return;
        }
        parts.forEach((part) => this.writePart(part));
        this.bodyTable.assign(this.words);
        this.nodeTable.assign(this.tree.words);
    }

    /** Uploads the new poses of some parts. */
    move(parts: readonly ScenePart[]): void {
        if (this.empty) {
            return;
        }
        let first = Infinity;
        let end = 0;
        for (const part of parts) {
            this.writePart(part);
            first = Math.min(first, part.firstBody);
            end = Math.max(end, part.firstBody + part.bodies.length);
        }
        this.bodyTable.write(BODY_TEXELS * first, this.words.subarray(BODY_WORDS * first, BODY_WORDS * end));
        this.tree.refit();
        this.nodeTable.assign(this.tree.words);
    }

    bind(target: BindingTarget): void {
        this.bodyTable.bind(target);
        this.nodeTable.bind(target);
        target.setParameter('sceneNodeCount', this.tree.nodeCount);
    }

    destroy(): void {
        this.bodyTable.destroy();
        this.nodeTable.destroy();
    }

    private writePart({ bodies, firstBody, index }: ScenePart): void {
        for (let i = 0, at = BODY_WORDS * firstBody; i < bodies.length; i++, at += BODY_WORDS) {
            bodies[i].write(this.floats, this.words, at, this.atlas.offsetsOf(bodies[i].grid));
            this.words[at + 4 * BODY_STATE_TEXEL + 2] = index;
        }
    }
}
