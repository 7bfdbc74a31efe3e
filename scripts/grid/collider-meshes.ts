import { BLEND_ADDITIVE, BLEND_ADDITIVEALPHA, LAYERID_IMMEDIATE, LAYERID_SKYBOX, LAYERID_UI } from 'playcanvas';
import type { AppBase, Entity, MeshInstance } from 'playcanvas';

import { visitMeshes } from '../geometry/mesh-source.js';
import type { MeshOwner } from '../geometry/mesh-source.js';
import { appShared } from '../gpu/app-shared.js';

import type { SceneSource } from './grid-scene.js';
import { ShapeStandIns } from './shape-stand-ins.js';

function isBackdropLayer(layer: number): boolean {
    return layer === LAYERID_SKYBOX || layer === LAYERID_UI || layer === LAYERID_IMMEDIATE;
}

/** Skies, overlays and glows are drawn, but are not things. What is drawn nowhere is there only to be hit. */
function isSolid({ material }: MeshInstance, { layers }: MeshOwner): boolean {
    const glows = material?.blendType === BLEND_ADDITIVE || material?.blendType === BLEND_ADDITIVEALPHA;
    return layers.length === 0 || !(glows || layers.every(isBackdropLayer));
}

/** The attributes that say which meshes a collider takes. */
export interface ColliderFilter {
    readonly app: AppBase;
    readonly entity: Entity;
    readonly excludeTag: string;
    readonly includeCollisionShapes: boolean;
}

/** The stand-ins of every collider that takes collision shapes. */
export function allStandIns(app: AppBase): Set<ShapeStandIns> {
    return appShared(app, 'shapeStandIns', () => new Set<ShapeStandIns>());
}

/** The meshes that one collider takes. */
export class ColliderMeshes {
    private standIns: ShapeStandIns | null = null;

    constructor(private readonly filter: ColliderFilter) {}

    readonly source: SceneSource = (visit) => {
        const { app, entity, excludeTag, includeCollisionShapes } = this.filter;
        for (let ancestor = entity.parent; ancestor; ancestor = ancestor.parent) {
            if (excludeTag && ancestor.tags.has(excludeTag)) {
                return;
            }
        }
        visitMeshes(entity, (mesh, owner) => isSolid(mesh, owner) && visit(mesh, owner), excludeTag);
        if (includeCollisionShapes) {
            allStandIns(app).add((this.standIns ??= new ShapeStandIns(app)));
            this.standIns.update(entity, excludeTag, visit);
        } else {
            this.destroy();
        }
    };

    destroy(): void {
        if (this.standIns) {
            allStandIns(this.filter.app).delete(this.standIns);
            this.standIns.destroy();
            this.standIns = null;
        }
    }
}
