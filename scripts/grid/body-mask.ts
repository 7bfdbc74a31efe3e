import { Bounds } from '../geometry/bounds.js';
import type { BindingTarget } from '../gpu/bindings.js';
import { GpuTable } from '../gpu/gpu-table.js';

import { BODY_SKIP_MARKED } from './grid-layout.js';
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
            this.parts.forEach(({ firstBody, bodies }) =>
                marks.fill(BODY_SKIP_MARKED, firstBody, firstBody + bodies.length)
            );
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
