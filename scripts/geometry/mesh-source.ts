import type { Entity, GraphNode, MeshInstance, ModelComponent, RenderComponent } from 'playcanvas';

export type MeshOwner = RenderComponent | ModelComponent;
export type MeshVisitor<Owner = MeshOwner> = (meshInstance: MeshInstance, owner: Owner) => void;

/** Some of a scene's meshes: calls the visitor for each, as the scene is now. */
export type MeshSource<Owner = MeshOwner> = (visit: MeshVisitor<Owner>) => void;

export function isAtOrUnder(node: GraphNode, root: GraphNode): boolean {
    return node === root || node.isDescendantOf(root);
}

/** Whether a node is one of some nodes, or is under one. */
export function isUnderAny(node: GraphNode | null, nodes: ReadonlySet<GraphNode>): boolean {
    while (node && !nodes.has(node)) {
        node = node.parent;
    }
    return Boolean(node);
}

// Components are asked, not layers, because a batched mesh leaves its layers.
function visitOwner(owner: MeshOwner | undefined, visit: MeshVisitor, evenDisabled = false): void {
    const meshInstances = evenDisabled || owner?.enabled ? owner?.meshInstances : null;
    if (owner && meshInstances) {
        for (let i = 0; i < meshInstances.length; i++) {
            visit(meshInstances[i], owner);
        }
    }
}

/** Visits the meshes of every enabled render and model at or under a node, except under a tag. */
export function visitMeshes(node: GraphNode, visit: MeshVisitor, excludeTag = ''): void {
    if (!node.enabled || (excludeTag && node.tags.has(excludeTag))) {
        return;
    }
    visitOwner((node as Entity).render, visit);
    visitOwner((node as Entity).model, visit);
    const { children } = node;
    for (let i = 0; i < children.length; i++) {
        visitMeshes(children[i], visit, excludeTag);
    }
}

/** Visits every mesh at or under a node, enabled or not. */
export function visitAllMeshes(root: GraphNode, visit: MeshVisitor): void {
    visitOwner((root as Entity).render, visit, true);
    visitOwner((root as Entity).model, visit, true);
    for (const child of root.children) {
        visitAllMeshes(child, visit);
    }
}
