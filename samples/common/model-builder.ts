import {
    Color,
    CULLFACE_NONE,
    Entity,
    Geometry,
    Mat4,
    Mesh,
    MeshInstance,
    Quat,
    StandardMaterial,
    Vec3
} from 'playcanvas';
import type { GraphicsDevice } from 'playcanvas';

import type { Triple } from './shapes.js';

/** How a part looks. Colours are CSS hex strings. */
export interface Finish {
    color: string;
    gloss?: number;
    glow?: string;
    /** For sheets with no thickness. */
    twoSided?: boolean;
}

interface Batch {
    positions: number[];
    normals: number[];
    indices: number[];
    blendIndices?: number[];
    blendWeights?: number[];
}

/** Puts a model together from shapes, as one mesh for each finish. */
export class ModelBuilder {
    private readonly batches = new Map<Finish, Batch>();

    private frame = new Mat4();

    /** Adds a shape, turned by Euler angles in degrees and then moved. */
    add(shape: Geometry, finish: Finish, position: Triple = [0, 0, 0], angles: Triple = [0, 0, 0]): void {
        const batch = this.batches.get(finish) ?? { positions: [], normals: [], indices: [] };
        this.batches.set(finish, batch);

        const { positions = [], normals = [], indices = [] } = shape;
        const pose = this.pose(position, angles);
        const base = batch.positions.length / 3;
        const vector = new Vec3();
        for (let i = 0; i < positions.length; i += 3) {
            pose.transformPoint(vector.set(positions[i], positions[i + 1], positions[i + 2]), vector);
            batch.positions.push(vector.x, vector.y, vector.z);
            pose.transformVector(vector.set(normals[i], normals[i + 1], normals[i + 2]), vector);
            batch.normals.push(vector.x, vector.y, vector.z);
        }
        batch.indices.push(...Array.from(indices, (index) => base + index));
        if (shape.blendIndices && shape.blendWeights) {
            (batch.blendIndices ??= []).push(...Array.from(shape.blendIndices));
            (batch.blendWeights ??= []).push(...Array.from(shape.blendWeights));
        }
    }

    /** Adds a group of shapes that are described about their own origin, turned about Y by a heading in degrees. */
    place(addGroup: (builder: ModelBuilder) => void, position: Triple, heading = 0): void {
        const outer = this.frame;
        this.frame = this.pose(position, [0, heading, 0]);
        addGroup(this);
        this.frame = outer;
    }

    /** An entity that draws the model. Destroying it frees the meshes and materials. */
    build(name: string, device: GraphicsDevice): Entity {
        const meshInstances = Array.from(this.batches, ([finish, batch]) => {
            const mesh = Mesh.fromGeometry(device, Object.assign(new Geometry(), batch));
            return new MeshInstance(mesh, createMaterial(finish));
        });
        const materials = meshInstances.map(({ material }) => material);
        const entity = new Entity(name);
        entity.addComponent('render', { meshInstances });
        entity.once('destroy', () => materials.forEach((material) => material?.destroy()));
        return entity;
    }

    private pose(position: Triple, angles: Triple): Mat4 {
        const local = new Mat4().setTRS(new Vec3(position), new Quat().setFromEulerAngles(...angles), Vec3.ONE);
        return local.mul2(this.frame, local);
    }
}

function createMaterial({ color, gloss = 0.2, glow = '#000000', twoSided = false }: Finish): StandardMaterial {
    const material = new StandardMaterial();
    material.diffuse = new Color().fromString(color);
    material.emissive = new Color().fromString(glow);
    material.useMetalness = true;
    material.metalness = 0;
    material.gloss = gloss;
    if (twoSided) {
        material.cull = CULLFACE_NONE;
        material.twoSidedLighting = true;
    }
    material.update();
    return material;
}
