// Seeded geometry. A shape is a flat list with nine numbers a triangle.

/** A generator of numbers from 0 to 1: a Weyl sequence through an integer hash. */
export function random(seed) {
    let state = Math.imul(seed + 1, 0x85ebca6b);
    return () => {
        state = (state + 0x9e3779b9) | 0;
        let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
        bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
        return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
    };
}

/** Seeded points in a box. */
export function scatter(count, low, high, seed = 1) {
    const next = random(seed);
    return Array.from({ length: count }, () => low.map((value, axis) => value + next() * (high[axis] - value)));
}

export function direction(next) {
    const z = 2 * next() - 1;
    const turn = 2 * Math.PI * next();
    return [Math.sqrt(1 - z * z) * Math.cos(turn), Math.sqrt(1 - z * z) * Math.sin(turn), z];
}

export const quad = (a, b, c, d) => [a, b, c, a, c, d].flat();

export const floor = (half, y = 0) => quad([-half, y, -half], [-half, y, half], [half, y, half], [half, y, -half]);

export const wall = (half, z) => quad([-half, -half, z], [half, -half, z], [half, half, z], [-half, half, z]);

/** A sheet of quads over a function of two numbers from 0 to 1. */
export function sheet(columns, rows, point) {
    const triangles = [];
    for (let row = 0; row < rows; row++) {
        for (let column = 0; column < columns; column++) {
            const corner = (u, v) => point((column + u) / columns, (row + v) / rows);
            triangles.push(...quad(corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)));
        }
    }
    return triangles;
}

/** A closed, bumpy ball between radius 1 - bump and 1 + bump, all of which can be seen from its centre. */
export function blob(rings, bump = 0.2) {
    return sheet(2 * rings, rings, (u, v) => {
        const turn = 2 * Math.PI * (u % 1);
        const across = v === 1 ? 0 : Math.sin(Math.PI * v);
        const unit = [across * Math.cos(turn), Math.cos(Math.PI * v), across * Math.sin(turn)];
        const radius = 1 + bump * Math.sin(5 * unit[0] + 1) * Math.sin(4 * unit[1] + 2) * Math.sin(6 * unit[2]);
        return unit.map((value) => Math.fround(value * radius));
    });
}

/** Loose triangles in the cube from -1 to 1, from specks to ones that span it, a fifth of them slivers. */
export function soup(count, next) {
    return Array.from({ length: count }, () => {
        const centre = [0, 1, 2].map(() => 2 * next() - 1);
        const size = 0.02 * 50 ** (next() ** 3);
        const corner = () => direction(next).map((value, axis) => centre[axis] + size * value);
        const [a, b, c] = [corner(), corner(), corner()];
        return [...a, ...b, ...(next() < 0.2 ? c.map((value, axis) => b[axis] + 0.01 * (value - b[axis])) : c)];
    })
        .flat()
        .map(Math.fround);
}

/** Without the triangles that have two corners in one place. */
export function withArea(triangles) {
    return triangles.filter((_, i) => {
        const corner = (j) => triangles.slice(i - (i % 9) + 3 * (j % 3), i - (i % 9) + 3 * (j % 3) + 3);
        return [0, 1, 2].every((j) => corner(j).some((value, axis) => value !== corner(j + 1)[axis]));
    });
}

export function bounds(triangles) {
    const min = [Infinity, Infinity, Infinity];
    const max = [-Infinity, -Infinity, -Infinity];
    triangles.forEach((value, i) => {
        min[i % 3] = Math.min(min[i % 3], value);
        max[i % 3] = Math.max(max[i % 3], value);
    });
    return { min, max, size: Math.hypot(...max.map((high, axis) => high - min[axis])) };
}

/** Segments round a shape: half through a point of a triangle, half anywhere, some along an axis, short to long. */
export function segmentsRound(triangles, count, next) {
    const { min, max, size } = bounds(triangles);
    const segments = new Float32Array(6 * count);
    for (let i = 0; i < count; i++) {
        const first = 9 * Math.floor((next() * triangles.length) / 9);
        const [u, v] = [next(), next()].sort((a, b) => a - b);
        const onTriangle = (axis) =>
            u * triangles[first + axis] + (v - u) * triangles[first + 3 + axis] + (1 - v) * triangles[first + 6 + axis];
        const through = [0, 1, 2].map((axis) =>
            i % 2 ? onTriangle(axis) : min[axis] + next() * (max[axis] - min[axis])
        );
        const along =
            i % 7 === 0 ? [0, 1, 2].map((axis) => (axis === i % 3 ? Math.sign(next() - 0.5) : 0)) : direction(next);
        const length = size * 0.01 * 200 ** next();
        const before = next();
        segments.set(
            [
                ...along.map((d, axis) => through[axis] - before * length * d),
                ...along.map((d, axis) => through[axis] + (1 - before) * length * d)
            ],
            6 * i
        );
    }
    return segments;
}

/** Segments from a point that have, at their middle, each vertex and the middle and a random point of each edge. */
export function segmentsAtEdges(triangles, from, next) {
    const segments = [];
    for (let corner = 0; corner < triangles.length; corner += 3) {
        const other = corner % 9 === 6 ? corner - 6 : corner + 3;
        for (const share of [0, 0.5, next()]) {
            const target = from.map(
                (_, axis) => triangles[corner + axis] + share * (triangles[other + axis] - triangles[corner + axis])
            );
            segments.push(...from, ...target.map((value, axis) => 2 * value - from[axis]));
        }
    }
    return new Float32Array(segments);
}

export function pointInside(triangles, isInside, next) {
    const { min, max } = bounds(triangles);
    for (;;) {
        const point = min.map((low, axis) => Math.fround(low + next() * (max[axis] - low)));
        if (isInside(...point)) {
            return point;
        }
    }
}
