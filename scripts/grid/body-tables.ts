import type { Entity, GraphicsDevice } from 'playcanvas';

import type { BindingTarget } from '../gpu/bindings.js';
import { GpuTable } from '../gpu/gpu-table.js';

import { BodyTree } from './body-tree.js';
import type { GridAtlas } from './grid-atlas.js';
import { BODY_NODE_TEXELS, BODY_STATE_TEXEL, BODY_TEXELS } from './grid-layout.js';
import type { ScenePart } from './scene-part.js';

const BODY_WORDS = 4 * BODY_TEXELS;

/** A call to upload costs about as much as this many more words in it. */
const WORDS_PER_CALL = 1024;

/** Uploads the records that have changed, or all of them if that is quicker. */
function uploadRecords(table: GpuTable, words: Uint32Array, texels: number, changed: readonly number[]): void {
    if (WORDS_PER_CALL * changed.length > words.length) {
        table.assign(words);
        return;
    }
    for (const record of changed) {
        table.write(texels * record, words.subarray(4 * texels * record, 4 * texels * (record + 1)));
    }
}

/** The GPU's copy of a scene's bodies, and of the tree that finds them. */
export class BodyTables {
    /** The entity of each body. A new layout makes a new array, so one that is kept stays true to its moment. */
    entities: readonly Entity[] = [];

    /** The parts, by their indices, likewise. */
    parts: readonly ScenePart[] = [];

    private readonly tree = new BodyTree();
    private readonly bodyTable: GpuTable;
    private readonly nodeTable: GpuTable;
    private readonly movedBodies: number[] = [];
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
        const { tree, movedBodies } = this;
        movedBodies.length = 0;
        for (const part of parts) {
            this.writePart(part);
            for (let i = 0; i < part.bodies.length; i++) {
                movedBodies.push(part.firstBody + i);
            }
        }
        tree.refit(movedBodies);
        uploadRecords(this.bodyTable, this.words, BODY_TEXELS, movedBodies);
        uploadRecords(this.nodeTable, tree.words, BODY_NODE_TEXELS, tree.changed);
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
