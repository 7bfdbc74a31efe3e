import {
    BoxGeometry,
    ConeGeometry,
    CylinderGeometry,
    GraphNode,
    Mesh,
    MeshInstance,
    SphereGeometry,
    StandardMaterial,
    Vec3
} from 'playcanvas';
import type { AppBase, CollisionComponent, Entity, Geometry } from 'playcanvas';

import { isAtOrUnder, visitMeshes } from '../geometry/mesh-source.js';
import type { MeshVisitor } from '../geometry/mesh-source.js';

/** A round shape is then within half a percent of its radius. */
const SEGMENTS = 32;

/** Each is one unit across and one high, as the engine's primitives are. */
const PRIMITIVES = {
    box: (): Geometry => new BoxGeometry(),
    sphere: (): Geometry => new SphereGeometry({ latitudeBands: SEGMENTS, longitudeBands: SEGMENTS }),
    cylinder: (): Geometry => new CylinderGeometry({ heightSegments: 1, capSegments: SEGMENTS }),
    cone: (): Geometry => new ConeGeometry({ heightSegments: 1, capSegments: SEGMENTS })
};

type Primitive = keyof typeof PRIMITIVES;

const scale = /* @__PURE__ */ new Vec3();

/** The meshes that stand for one shape, under a node that is in no scene. */
interface StandIn {
    readonly node: GraphNode;
    readonly meshInstances: MeshInstance[];

    /** The shape's type, or what its meshes came from. */
    readonly source: unknown;
    seen: boolean;
}

function sourceOf({ type, render, model }: CollisionComponent): unknown {
    return type === 'mesh' ? (render?.meshes ?? model) : type;
}

/** Without a rigid body of its own, or of a compound that it is part of, a shape is a trigger and stops nothing. */
function isWall(entity: Entity): boolean {
    let body: Entity | null = entity;
    while (body && !(body.rigidbody && (body === entity || body.collision?.type === 'compound'))) {
        body = body.parent as Entity | null;
    }
    let isDrawn = false;
    if (body?.rigidbody?.enabled) {
        visitMeshes(body, () => (isDrawn = true));
        return !isDrawn;
    }
    return false;
}

function placeRound({ type, axis, radius, height }: CollisionComponent, { meshInstances }: StandIn): void {
    const shaft = type === 'capsule' ? Math.max(height - 2 * radius, 0) : height;
    for (const [i, { node }] of meshInstances.entries()) {
        const isBall = type === 'sphere' || i > 0;
        const shift = i === 0 ? 0 : (i - 1.5) * shaft;
        node.setLocalScale(2 * radius, isBall ? 2 * radius : shaft, 2 * radius);
        node.setLocalEulerAngles(axis === 2 ? 90 : 0, 0, axis === 0 ? -90 : 0);
        node.setLocalPosition(axis === 0 ? shift : 0, axis === 1 ? shift : 0, axis === 2 ? shift : 0);
    }
}

/** As in the physics world, only a mesh takes its entity's scale. */
function place(collision: CollisionComponent, standIn: StandIn): void {
    const { node } = standIn;
    node.setLocalPosition(collision.getShapePosition());
    node.setLocalRotation(collision.getShapeRotation());
    if (collision.type === 'mesh') {
        const transform = collision.entity.getWorldTransform();
        const { x, y, z } = transform.getScale(scale);
        node.setLocalScale(transform.scaleSign * x, y, z);
    } else if (collision.type === 'box') {
        node.setLocalScale(scale.copy(collision.halfExtents).mulScalar(2));
    } else {
        placeRound(collision, standIn);
    }
}

/** Gives meshes, which are never drawn, to the collision shapes that have none: invisible walls. */
export class ShapeStandIns {
    private readonly standIns = new Map<CollisionComponent, StandIn>();
    private readonly primitives = new Map<Primitive, Mesh>();
    private readonly material = new StandardMaterial();

    constructor(private readonly app: AppBase) {}

    /** Visits the stand-ins for the shapes at or under a node, except under a tag, and frees all others. */
    update(root: GraphNode, excludeTag: string, visit: MeshVisitor<CollisionComponent>): void {
        this.visitShapes(root as Entity, excludeTag, visit);
        this.standIns.forEach(this.freeIfUnseen);
    }

    /** Visits those of the last update that are at or under a node. */
    visitUnder(node: GraphNode, visit: MeshVisitor<CollisionComponent>): void {
        for (const [collision, { meshInstances }] of this.standIns) {
            if (isAtOrUnder(collision.entity, node)) {
                meshInstances.forEach((meshInstance) => visit(meshInstance, collision));
            }
        }
    }

    destroy(): void {
        this.standIns.forEach(this.freeIfUnseen);
        this.primitives.forEach((mesh) => mesh.destroy());
        this.material.destroy();
    }

    private readonly freeIfUnseen = (standIn: StandIn, collision: CollisionComponent): void => {
        if (!standIn.seen) {
            standIn.meshInstances.forEach((meshInstance) => meshInstance.destroy());
            this.standIns.delete(collision);
        }
        standIn.seen = false;
    };

    private visitShapes(entity: Entity, excludeTag: string, visit: MeshVisitor<CollisionComponent>): void {
        if (!entity.enabled || (excludeTag && entity.tags.has(excludeTag))) {
            return;
        }
        const { collision } = entity;
        if (collision?.enabled && isWall(entity)) {
            let standIn = this.standIns.get(collision);
            if (standIn && standIn.source !== sourceOf(collision)) {
                this.freeIfUnseen(standIn, collision);
                standIn = undefined;
            }
            standIn ??= this.create(collision);
            standIn.seen = true;
            place(collision, standIn);
            standIn.meshInstances.forEach((meshInstance) => visit(meshInstance, collision));
        }
        for (const child of entity.children) {
            this.visitShapes(child as Entity, excludeTag, visit);
        }
    }

    private create(collision: CollisionComponent): StandIn {
        const node = new GraphNode('Gridwork shape');
        const meshInstances = this.piecesOf(collision).map(({ mesh, from }) => {
            const child = new GraphNode();
            node.addChild(child);
            if (from) {
                child.setLocalPosition(from.getPosition());
                child.setLocalRotation(from.getRotation());
                child.setLocalScale(from.getScale());
            }
            return new MeshInstance(mesh, this.material, child);
        });
        const standIn = { node, meshInstances, source: sourceOf(collision), seen: true };
        this.standIns.set(collision, standIn);
        return standIn;
    }

    private piecesOf({ type, render, model }: CollisionComponent): { mesh: Mesh; from?: GraphNode | null }[] {
        if (type === 'mesh') {
            const meshes: (Mesh | null)[] | undefined = render?.meshes;
            const pieces = meshes?.map((mesh) => ({ mesh, node: null })) ?? model?.meshInstances ?? [];
            return pieces.flatMap(({ mesh, node }) => (mesh ? [{ mesh, from: node }] : []));
        }
        const names = type === 'capsule' ? ['cylinder', 'sphere', 'sphere'] : type in PRIMITIVES ? [type] : [];
        return names.map((name) => ({ mesh: this.primitive(name as Primitive) }));
    }

    private primitive(name: Primitive): Mesh {
        let mesh = this.primitives.get(name);
        if (!mesh) {
            mesh = Mesh.fromGeometry(this.app.graphicsDevice, PRIMITIVES[name]());
            // Otherwise it would be destroyed with the last of its instances.
            mesh.incRefCount();
            this.primitives.set(name, mesh);
        }
        return mesh;
    }
}
