import { Bounds } from '../geometry/bounds.js';
import type { BindingTarget } from '../gpu/bindings.js';
import { GpuTable } from '../gpu/gpu-table.js';

import { BODY_MARKED } from './grid-layout.js';
import type { GridScene, SceneSource, SceneVisitor } from './grid-scene.js';
import type { ScenePart } from './scene-part.js';

/** Marks the bodies of some of a scene's meshes, so that a query can skip them, or all the others. */
export class BodyMask {
    /** The marked parts, as of the last update. */
    readonly parts: ScenePart[] = [];

    private readonly table: GpuTable;
    private readonly bounds = new Bounds();
    private uploadedLayout = -1;
    private found = 0;
    private readonly notes: number[] = [];

    constructor(
        private readonly scene: GridScene,
        private readonly source: SceneSource
    ) {
        this.table = new GpuTable(scene.device, 'sceneMask', 1);
    }

    /** Catches up with its source. */
    update(): void {
        this.found = 0;
        this.source(this.noteMesh);
        if (this.parts.length !== this.found) {
            this.parts.length = this.found;
            this.uploadedLayout = -1;
        }
    }

    /** Sets the other bits of a part's words: see grid-layout.ts. Returns whether they were different. */
    note(part: ScenePart, bits: number): boolean {
        const changed = (this.notes[part.index] ?? 0) !== bits;
        if (changed) {
            this.notes[part.index] = bits;
            this.uploadedLayout = -1;
        }
        return changed;
    }

    /** Clears every note. Returns whether there were any. */
    clearNotes(): boolean {
        const changed = this.notes.length > 0;
        if (changed) {
            this.notes.length = 0;
            this.uploadedLayout = -1;
        }
        return changed;
    }

    /** The box round the marked bodies. It is overwritten by the next call. */
    measure(): Bounds {
        this.bounds.clear();
        for (const part of this.parts) {
            this.bounds.add(part.bounds);
        }
        return this.bounds;
    }

    bind(target: BindingTarget): void {
        if (this.uploadedLayout !== this.scene.layoutVersion) {
            const marks = new Uint32Array(this.scene.bodyEntities.length);
            const write = ({ firstBody, bodies, index }: ScenePart, mark: number): void => {
                marks.fill((this.notes[index] ?? 0) | mark, firstBody, firstBody + bodies.length);
            };
            this.scene.laidOut.forEach((part) => write(part, 0));
            this.parts.forEach((part) => write(part, BODY_MARKED));
            this.table.assign(marks);
            this.uploadedLayout = this.scene.layoutVersion;
        }
        this.table.bind(target);
    }

    destroy(): void {
        this.table.destroy();
        this.uploadedLayout = -1;
    }

    private readonly noteMesh: SceneVisitor = (meshInstance) => {
        const part = this.scene.partOf(meshInstance);
        if (part) {
            if (this.parts[this.found] !== part) {
                this.parts[this.found] = part;
                this.uploadedLayout = -1;
            }
            this.found++;
        }
    };
}
