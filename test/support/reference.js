// Answers in float64 by brute force, sharing no code with the product.

import { bounds } from './shapes.js';

const minus = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const unit = (a) => a.map((value) => value / Math.hypot(...a));

/** A shape as a node places it, by the engine's Vec3 and Quat, which compute in float64. */
export function placed(triangles, node) {
    const point = node.getLocalPosition().clone();
    const result = [];
    for (let i = 0; i < triangles.length; i += 3) {
        point.set(triangles[i], triangles[i + 1], triangles[i + 2]);
        for (let ancestor = node; ancestor; ancestor = ancestor.parent) {
            ancestor.getLocalRotation().transformVector(point.mul(ancestor.getLocalScale()), point);
            point.add(ancestor.getLocalPosition());
        }
        result.push(point.x, point.y, point.z);
    }
    return result;
}

/** The reverse, for one point: where it is in a node's own space. */
export function local(position, node) {
    const point = node.getLocalPosition().clone();
    point.set(...(node.parent ? local(position, node.parent) : position)).sub(node.getLocalPosition());
    return node.getLocalRotation().clone().invert().transformVector(point).div(node.getLocalScale()).toArray();
}

export const distance = (a, b) => Math.hypot(...minus(a, b));

/** The triangles of an entity's plain indexed meshes, such as the engine's primitives, in world space. */
export function renderedTriangles(entity) {
    return entity.findComponents('render').flatMap(({ meshInstances }) =>
        meshInstances.flatMap(({ mesh, node }) => {
            const [positions, indices] = [[], []];
            mesh.getPositions(positions);
            mesh.getIndices(indices);
            return placed(
                indices.flatMap((index) => positions.slice(3 * index, 3 * index + 3)),
                node
            );
        })
    );
}

function prepare(triangles) {
    const faces = [];
    for (let i = 0; i < triangles.length; i += 9) {
        const corners = [0, 3, 6].map((at) => [triangles[i + at], triangles[i + at + 1], triangles[i + at + 2]]);
        const normal = unit(cross(minus(corners[1], corners[0]), minus(corners[2], corners[0])));
        if (Number.isFinite(normal[0])) {
            const inward = corners.map((corner, j) => unit(cross(normal, minus(corners[(j + 1) % 3], corner))));
            faces.push({ corners, normal, inward, offset: dot(normal, corners[0]), index: i / 9 });
        }
    }
    return faces;
}

/**
 * Every triangle that a segment crosses, or misses by less than `tolerance`. One is `certain` if moving the segment
 * that far could not avoid it, and `spread` is how far its fraction would then move.
 */
function crossings(faces, start, end, tolerance) {
    const found = [];
    for (const { corners, normal, inward, offset, index } of faces) {
        const from = dot(normal, start) - offset;
        const to = dot(normal, end) - offset;
        if (Math.min(from, to) > tolerance || Math.max(from, to) < -tolerance) {
            continue;
        }
        const path = minus(end, start);
        const fraction = from === to ? 0 : from / (from - to);
        const spread = tolerance / Math.abs(from - to);
        const point = start.map((value, axis) => value + fraction * path[axis]);
        const inset = (j) => dot(inward[j], minus(point, corners[j]));
        const doubt = (j) => tolerance + (spread * Math.abs(dot(inward[j], path)) || 0);
        if ([0, 1, 2].every((j) => inset(j) >= -doubt(j))) {
            const certain =
                [0, 1, 2].every((j) => inset(j) > doubt(j)) && Math.min(Math.abs(from), Math.abs(to)) > tolerance;
            found.push({
                fraction,
                spread,
                certain,
                index,
                normal,
                side: Math.abs(from) > tolerance ? Math.sign(from) : 0
            });
        }
    }
    return found;
}

/**
 * Checks `traceSegments` against every triangle. An answer is right if it is right for a segment that is moved by at
 * most `tolerance`: by default two millionths of the scene's size, about thirty float32 roundings.
 *
 * @param entityOf - The entity that a triangle, given by its index, should report.
 */
export async function checkTraces(
    collider,
    triangles,
    segments,
    { tolerance = 2e-6 * bounds(triangles).size, entityOf } = {}
) {
    const { fractions, normals, entityAt } = await collider.traceSegments(segments);
    const faces = prepare(triangles);
    const report = { hits: 0, misses: 0, wrong: [] };
    fractions.forEach((fraction, i) => {
        const [start, end] = [0, 3].map((at) => [...segments.subarray(6 * i + at, 6 * i + at + 3)]);
        const normal = normals.subarray(3 * i, 3 * i + 3);
        const found = crossings(faces, start, end, tolerance);
        const latest = Math.min(...found.filter((it) => it.certain).map((it) => it.fraction + it.spread));
        const explains = (it) =>
            Math.abs(it.fraction - fraction) <= it.spread &&
            (it.side ? it.side * dot(it.normal, normal) : Math.abs(dot(it.normal, normal))) > 0.999 &&
            (!entityOf || entityOf(it.index) === entityAt(i));
        const right =
            fraction === -1
                ? latest === Infinity && entityAt(i) === null
                : fraction <= latest && Math.abs(Math.hypot(...normal) - 1) < 1e-5 && found.some(explains);
        report[fraction === -1 ? 'misses' : 'hits']++;
        if (!right && report.wrong.length < 3) {
            report.wrong.push({ start, end, fraction, normal: [...normal], found: found.slice(0, 4) });
        }
    });
    return report;
}

/** How many of every `stride`th point cross a triangle on the straight way from one position to the other. */
export function countCrossings(triangles, from, to, stride) {
    const faces = prepare(triangles);
    let count = 0;
    for (let i = 0; i < from.length; i += 3 * stride) {
        const [start, end] = [from, to].map((positions) => [...positions.subarray(i, i + 3)]);
        count += crossings(faces, start, end, 0).some(({ certain }) => certain);
    }
    return count;
}

/** A function that says whether a point is inside a closed shape, by counting the surfaces above it. */
export function insideTest(triangles) {
    const COLUMNS = 128;
    const { min, max } = bounds(triangles);
    const column = (value, axis) => Math.floor(((value - min[axis]) / (max[axis] - min[axis])) * (COLUMNS - 1));
    const columns = Array.from({ length: COLUMNS ** 2 }, () => []);
    for (const { corners } of prepare(triangles)) {
        const [xs, zs] = [0, 2].map((axis) => corners.map((corner) => column(corner[axis], axis)));
        for (let x = Math.min(...xs); x <= Math.max(...xs); x++) {
            for (let z = Math.min(...zs); z <= Math.max(...zs); z++) {
                columns[x + COLUMNS * z].push(corners);
            }
        }
    }
    return (x, y, z) => {
        let above = 0;
        for (const [a, b, c] of columns[column(x, 0) + COLUMNS * column(z, 2)] ?? []) {
            const area = (p, q) => (p[0] - x) * (q[2] - z) - (p[2] - z) * (q[0] - x);
            const [u, v, w] = [area(b, c), area(c, a), area(a, b)];
            above += u * v > 0 && v * w > 0 && (u * a[1] + v * b[1] + w * c[1]) / (u + v + w) > y;
        }
        return above % 2 === 1;
    };
}
