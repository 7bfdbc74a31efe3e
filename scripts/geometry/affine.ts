import type { GraphNode } from 'playcanvas';

/** An affine transform in float64, as four columns of three: the x, y and z axes, then the translation. */
export type Affine = Float64Array;

export const AFFINE_LENGTH = 12;

/** How far from the origin anything may lie. Shaders take products of three lengths, which must fit a float32. */
export const MAX_COORDINATE = 1e12;

/** False for NaN too. */
export function isInReach(value: number): boolean {
    return Math.abs(value) <= MAX_COORDINATE;
}

export function createAffine(): Affine {
    return new Float64Array([1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]);
}

/** Reads a matrix that is laid out as the engine's Mat4. */
export function affineFromMatrix(out: Affine, matrix: ArrayLike<number>, offset = 0): Affine {
    for (let i = 0; i < 12; i++) {
        out[i] = matrix[offset + i + Math.floor(i / 3)];
    }
    return out;
}

/** The reverse. It leaves the last row alone. */
export function affineToMatrix(out: Float32Array, affine: Affine): void {
    for (let i = 0; i < 12; i++) {
        out[i + Math.floor(i / 3)] = affine[i];
    }
}

/** One coordinate of a transformed point. */
export function transformCoordinate(m: Affine, axis: number, x: number, y: number, z: number): number {
    return m[axis] * x + m[3 + axis] * y + m[6 + axis] * z + m[9 + axis];
}

/** Applies `outer` after `inner`, leaving the result in `inner`. */
export function applyAffine(outer: Affine, inner: Affine): Affine {
    for (let column = 0; column < 12; column += 3) {
        const x = inner[column];
        const y = inner[column + 1];
        const z = inner[column + 2];
        for (let axis = 0; axis < 3; axis++) {
            const translation = column === 9 ? outer[9 + axis] : 0;
            inner[column + axis] = outer[axis] * x + outer[3 + axis] * y + outer[6 + axis] * z + translation;
        }
    }
    return inner;
}

export function axisLength(m: Affine, column: number): number {
    return Math.sqrt(m[3 * column] ** 2 + m[3 * column + 1] ** 2 + m[3 * column + 2] ** 2);
}

/** One coordinate of the cross product of the two axes that follow `column`. */
export function cofactor(m: Affine, column: number, axis: number): number {
    const a = 3 * ((column + 1) % 3);
    const b = 3 * ((column + 2) % 3);
    const i = (axis + 1) % 3;
    const j = (axis + 2) % 3;
    return m[a + i] * m[b + j] - m[a + j] * m[b + i];
}

export function determinant(m: Affine): number {
    return m[0] * cofactor(m, 0, 0) + m[1] * cofactor(m, 0, 1) + m[2] * cofactor(m, 0, 2);
}

export function equalAffines(a: Affine, b: Affine): boolean {
    let equal = true;
    for (let i = 0; equal && i < AFFINE_LENGTH; i++) {
        equal = a[i] === b[i];
    }
    return equal;
}

/** A singular transform gives values that are not finite. */
export function invertAffine(out: Affine, m: Affine): Affine {
    const volume = determinant(m);
    for (let row = 0; row < 3; row++) {
        for (let column = 0; column < 3; column++) {
            out[3 * column + row] = cofactor(m, row, column) / volume;
        }
        out[9 + row] = -(out[row] * m[9] + out[3 + row] * m[10] + out[6 + row] * m[11]);
    }
    return out;
}

function localAffine(out: Affine, node: GraphNode): Affine {
    const { x, y, z, w } = node.getLocalRotation();
    const scale = node.getLocalScale();
    const position = node.getLocalPosition();
    out[0] = (1 - 2 * (y * y + z * z)) * scale.x;
    out[1] = 2 * (x * y + z * w) * scale.x;
    out[2] = 2 * (x * z - y * w) * scale.x;
    out[3] = 2 * (x * y - z * w) * scale.y;
    out[4] = (1 - 2 * (x * x + z * z)) * scale.y;
    out[5] = 2 * (y * z + x * w) * scale.y;
    out[6] = 2 * (x * z + y * w) * scale.z;
    out[7] = 2 * (y * z - x * w) * scale.z;
    out[8] = (1 - 2 * (x * x + y * y)) * scale.z;
    out[9] = position.x;
    out[10] = position.y;
    out[11] = position.z;
    return out;
}

const ancestorAffine = /* @__PURE__ */ createAffine();

// Scale compensation and UI elements place a node by rules of their own.
function followsLocalTransform(node: GraphNode): boolean {
    return !node.scaleCompensation && !(node as { element?: unknown }).element;
}

/** A node's world transform, composed in float64: the engine's float32 has millimetre steps 10 km from the origin. */
export function worldAffine(out: Affine, node: GraphNode): Affine {
    out.fill(0);
    out[0] = out[4] = out[8] = 1;
    for (let ancestor: GraphNode | null = node; ancestor; ancestor = ancestor.parent) {
        if (!followsLocalTransform(ancestor)) {
            return applyAffine(affineFromMatrix(ancestorAffine, ancestor.getWorldTransform().data), out);
        }
        applyAffine(localAffine(ancestorAffine, ancestor), out);
    }
    return out;
}
