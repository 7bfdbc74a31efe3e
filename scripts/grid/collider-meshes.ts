import { BLEND_ADDITIVE, BLEND_ADDITIVEALPHA, LAYERID_IMMEDIATE, LAYERID_SKYBOX, LAYERID_UI } from 'playcanvas';
import type { GraphNode, MeshInstance } from 'playcanvas';

import { visitMeshes } from '../geometry/mesh-source.js';
import type { MeshOwner, MeshVisitor } from '../geometry/mesh-source.js';

function isBackdropLayer(layer: number): boolean {
    return layer === LAYERID_SKYBOX || layer === LAYERID_UI || layer === LAYERID_IMMEDIATE;
}

/** Skies, overlays and glows are drawn, but are not things. What is drawn nowhere is there only to be hit. */
function isSolid({ material }: MeshInstance, { layers }: MeshOwner): boolean {
    const glows = material?.blendType === BLEND_ADDITIVE || material?.blendType === BLEND_ADDITIVEALPHA;
    return layers.length === 0 || !(glows || layers.every(isBackdropLayer));
}

/** Visits the meshes that a collider on `root` takes. */
export function visitColliderMeshes(root: GraphNode, excludeTag: string, visit: MeshVisitor): void {
    for (let ancestor = root.parent; ancestor; ancestor = ancestor.parent) {
        if (excludeTag && ancestor.tags.has(excludeTag)) {
            return;
        }
    }
    visitMeshes(root, (meshInstance, owner) => isSolid(meshInstance, owner) && visit(meshInstance, owner), excludeTag);
}
