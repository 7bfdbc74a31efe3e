import { Entity, math, Mesh, MeshInstance, StandardMaterial, Vec3 } from 'playcanvas';
import type { Color, GraphicsDevice } from 'playcanvas';

import type { Field } from './distance-fields.js';
import type { Triple } from './shapes.js';

/** Cells a side of the blocks that are passed over whole when they are far from the surface. */
const BLOCK = 4;

export interface Solid {
    field: Field;
    /** Corners of a box that holds it with room to spare. */
    min: Triple;
    max: Triple;
    cellSize: number;
    gloss: number;
    flatShading?: boolean;
    /** The colour at a point of the surface. */
    colorAt(point: Vec3): Color;
}

/** The direction in which a field rises. */
export function gradient(field: Field, { x, y, z }: Vec3, step: number): Vec3 {
    return new Vec3(
        field(x + step, y, z) - field(x - step, y, z),
        field(x, y + step, z) - field(x, y - step, z),
        field(x, y, z + step) - field(x, y, z - step)
    ).normalize();
}

/** An entity that draws a solid as one closed mesh. */
export function createSolid(name: string, device: GraphicsDevice, solid: Solid): Entity {
    const { points, indices } = surfaceNet(solid);
    const mesh = new Mesh(device);
    mesh.setPositions(points.flatMap((point) => point.toArray()));
    mesh.setNormals(points.flatMap((point) => gradient(solid.field, point, solid.cellSize / 2).toArray()));
    mesh.setColors(points.flatMap((point) => solid.colorAt(point).linear().toArray()));
    mesh.setIndices(indices);
    mesh.update();

    const { gloss, flatShading = false } = solid;
    const material = new StandardMaterial();
    Object.assign(material, { diffuseVertexColor: true, useMetalness: true, metalness: 0, gloss, flatShading });
    material.update();
    const entity = new Entity(name);
    entity.addComponent('render', { meshInstances: [new MeshInstance(mesh, material)] });
    entity.once('destroy', () => material.destroy());
    return entity;
}

/** A vertex in each cell that the surface crosses, and a quad round each edge of the lattice that it crosses. */
function surfaceNet(solid: Solid): { points: Vec3[]; indices: number[] } {
    const { min, max, cellSize } = solid;
    const sizes = max.map((high, axis) => BLOCK * Math.ceil((high - min[axis]) / cellSize / BLOCK));
    const strides = [1, sizes[0], sizes[0] * sizes[1]];
    const values = sample(solid, sizes, strides);

    const cells = new Map<number, { index: number; sum: Vec3; count: number }>();
    const indices: number[] = [];
    const addCrossing = (cell: number, crossing: Vec3): number => {
        const vertex = cells.get(cell) ?? { index: cells.size, sum: new Vec3(), count: 0 };
        cells.set(cell, vertex);
        vertex.sum.add(crossing);
        vertex.count++;
        return vertex.index;
    };
    for (let node = 0; node < values.length - strides[2]; node++) {
        for (let axis = 0; axis < 3; axis++) {
            const [here, next] = [values[node], values[node + strides[axis]]];
            if (here < 0 !== next < 0) {
                const at = strides.map((stride, i) => Math.floor(node / stride) % sizes[i]);
                // Kept off the nodes, where the vertices of several cells would meet.
                at[axis] += math.clamp(here / (here - next), 0.03, 0.97);
                const crossing = new Vec3(at.map((steps, i) => min[i] + steps * cellSize));
                const [u, v] = [strides[(axis + 1) % 3], strides[(axis + 2) % 3]];
                const [a, b, c, d] = [0, u, u + v, v].map((back) => addCrossing(node - back, crossing));
                indices.push(...(here < 0 ? [a, b, c, a, c, d] : [a, c, b, a, d, c]));
            }
        }
    }
    return { points: Array.from(cells.values(), ({ sum, count }) => sum.divScalar(count)), indices };
}

function sample({ field, min, cellSize }: Solid, sizes: number[], strides: number[]): Float32Array {
    const values = new Float32Array(sizes[2] * strides[2]);
    const at = (i: number, j: number, k: number): number =>
        field(min[0] + i * cellSize, min[1] + j * cellSize, min[2] + k * cellSize);
    const middle = (BLOCK - 1) / 2;
    for (let k = 0; k < sizes[2]; k += BLOCK) {
        for (let j = 0; j < sizes[1]; j += BLOCK) {
            for (let i = 0; i < sizes[0]; i += BLOCK) {
                const rough = at(i + middle, j + middle, k + middle);
                const isFar = Math.abs(rough) > 1.25 * BLOCK * cellSize;
                for (let n = 0; n < BLOCK ** 3; n++) {
                    const x = i + (n % BLOCK);
                    const y = j + (Math.floor(n / BLOCK) % BLOCK);
                    const z = k + Math.floor(n / BLOCK ** 2);
                    values[x + y * strides[1] + z * strides[2]] = isFar ? rough : at(x, y, z);
                }
            }
        }
    }
    return values;
}
