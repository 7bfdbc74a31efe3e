import { describe, expect, test } from 'vitest';

import { buildGrid } from '../../scripts/grid/build-grid.ts';
import { FAR, spreadClearance } from '../../scripts/grid/clearance.ts';
import { findEmptyCubes } from '../../scripts/grid/empty-cubes.ts';
import * as layout from '../../scripts/grid/grid-layout.ts';
import { TRIANGLE_FLOATS, gridBytes, gridTriangleCount } from '../../scripts/grid/mesh-grid.ts';
import { TriangleRasterizer } from '../../scripts/grid/triangle-rasterizer.ts';
import { blob, floor, quad, random, sheet, soup } from '../support/shapes.js';

function finish(work) {
    for (;;) {
        const { done, value } = work.next();
        if (done) {
            return value;
        }
    }
}

const build = (triangles) =>
    finish(
        buildGrid({
            positions: Float32Array.from(triangles),
            indices: Uint32Array.from({ length: triangles.length / 3 }, (_, i) => i)
        })
    );

/** Whether a packed box holds a point of its cell, which float32 may have put just outside the grid. */
function boxHolds(box, point) {
    const side = (field) => ((box >>> (field * layout.GRID_BOX_BITS)) & layout.GRID_BOX_STEPS) / layout.GRID_BOX_STEPS;
    return point
        .map((value) => Math.min(Math.max(value, 0), 1))
        .every((value, axis) => side(axis) - 1e-9 <= value && value <= side(3 + axis) + 1e-9);
}

/** The triangles listed by the finest cell at a point of grid space, and those whose boxes hold the point. */
function lookUp({ frame, cells, references }, point) {
    let position = point.map((value, axis) => value - frame.corner[axis]);
    let { dimensions } = frame;
    for (let first = 0; ;) {
        const cell = position.map((value, axis) => Math.min(Math.max(Math.floor(value), 0), dimensions[axis] - 1));
        const word = cells[first + cell[0] + dimensions[0] * (cell[1] + dimensions[1] * cell[2])];
        const kind = word & layout.GRID_KIND_MASK;
        first = word >>> layout.GRID_KIND_BITS;
        if (kind <= layout.GRID_CELL_LIST) {
            const listed = [];
            const inBox = [];
            for (let more = kind === layout.GRID_CELL_LIST, at = 8 * first; more; at += 8) {
                for (let i = at; i < at + 4; i++) {
                    if (references[i] !== layout.GRID_EMPTY_BOX) {
                        listed.push(references[i + 4]);
                    }
                    if (
                        boxHolds(
                            references[i],
                            position.map((value, axis) => value - cell[axis])
                        )
                    ) {
                        inBox.push(references[i + 4]);
                    }
                }
                more = references[at + 3] >= layout.GRID_MORE_GROUPS;
            }
            return { listed, inBox };
        }
        position = position.map((value, axis) => (value - cell[axis]) * kind);
        dimensions = [kind, kind, kind];
    }
}

/** What is listed at a random point of each triangle, a third of them on an edge or corner. */
function probe(grid, next) {
    return Array.from({ length: gridTriangleCount(grid) }, (_, triangle) => {
        const weights = [next(), next() < 0.3 ? 0 : next(), next() < 0.3 ? 0 : next()];
        const coordinate = (axis) =>
            weights.reduce(
                (sum, weight, corner) => sum + weight * grid.triangles[TRIANGLE_FLOATS * triangle + 4 * corner + axis],
                0
            );
        return lookUp(
            grid,
            [0, 1, 2].map((axis) => coordinate(axis) / (weights[0] + weights[1] + weights[2]))
        );
    });
}

const SHAPES = {
    'a closed blob': blob(50),
    'loose triangles': soup(5000, random(1)),
    'a flat sheet': sheet(70, 70, (u, v) => [u, 0, v]),
    'a model on a vast floor': [...blob(70), ...floor(500, -1)],
    'a fan round one hub': sheet(1000, 1, (u, v) => [v * Math.cos(6 * u), 0.3 * v, v * Math.sin(6 * u)]),
    'long slivers on a diagonal': sheet(1000, 1, (u, v) => [v + Math.cos(6 * u), 2 * v, v + Math.sin(6 * u)]),
    'one quad many times': Array(200).fill(floor(1)).flat(),
    'one triangle': [0, 0, 0, 1, 0, 0, 0, 1, 1]
};

describe.each(Object.entries(SHAPES))('the grid of %s', (_, triangles) => {
    const grid = build(triangles);

    test('lists each triangle, in a box that holds it, wherever it lies', () => {
        expect(probe(grid, random(2)).filter(({ inBox }, triangle) => !inBox.includes(triangle))).toEqual([]);
    });

    test('takes at most 150 bytes a triangle', () => {
        expect(gridBytes(grid)).toBeLessThanOrEqual((150 * triangles.length) / 9);
    });
});

test('a vast floor does not crowd the cells of a model in the same mesh', () => {
    const meanList = (triangles) => {
        const probes = probe(build(triangles), random(3));
        return probes.reduce((sum, { listed }) => sum + listed.length, 0) / probes.length;
    };
    expect(meanList(SHAPES['a model on a vast floor'])).toBeLessThan(2.5 * meanList(blob(70)));
});

test('triangles without area are left out, and a mesh of nothing else has no grid', () => {
    const line = quad([0, 0, 0], [0, 0, 0], [1, 1, 1], [1, 1, 1]);
    expect(gridTriangleCount(build([...line, ...floor(1)]))).toBe(2);
    expect([line, Array(9).fill(3), []].map(build)).toEqual([null, null, null]);
});

/** Whether a triangle meets a box, by clipping it to each face in turn. */
function clipsToBox(corners, low, high) {
    let polygon = corners;
    for (const [axis, sign, limit] of [0, 1, 2].flatMap((axis) => [
        [axis, 1, low[axis]],
        [axis, -1, high[axis]]
    ])) {
        polygon = polygon.flatMap((from, i, all) => {
            const to = all[(i + 1) % all.length];
            const [a, b] = [from, to].map((point) => sign * (point[axis] - limit));
            const crossing = from.map((value, j) => value + ((to[j] - value) * a) / (a - b));
            return [...(a >= 0 ? [from] : []), ...(a * b < 0 ? [crossing] : [])];
        });
    }
    return polygon.length > 0;
}

test.each([1, 2, 3])(
    'the rasterizer finds the cells that clipping does, and for a large triangle no others, seed %i',
    (seed) => {
        const next = random(seed);
        const margin = [0.01, 0.05, 0.002];
        const rasterizer = new TriangleRasterizer();
        rasterizer.setDimensions([6, 5, 4]);
        rasterizer.margin.set(margin);
        for (let i = 0; i < 100; i++) {
            const reach = next() ** 2;
            const centre = [6, 5, 4].map((size) => size * next());
            const corners = [0, 1, 2].map(() =>
                [6, 5, 4].map((size, axis) => centre[axis] + reach * (size * next() - centre[axis]))
            );
            rasterizer.corners.set(corners.flat());
            const found = [...rasterizer.found.subarray(0, 2 * rasterizer.rasterize())].filter((_, j) => j % 2 === 0);
            const expected = [...Array(120).keys()].filter((cell) => {
                const low = [cell % 6, Math.floor(cell / 6) % 5, Math.floor(cell / 30)];
                return clipsToBox(
                    corners,
                    low.map((value, axis) => value - margin[axis]),
                    low.map((value, axis) => value + 1 + margin[axis])
                );
            });
            const spans = [0, 1, 2].map(
                (axis) => Math.max(...corners.map((it) => it[axis])) - Math.min(...corners.map((it) => it[axis]))
            );
            expect(found).toEqual(Math.max(...spans) > 2 ? expected : expect.arrayContaining(expected));
            expect(found.length).toBeLessThanOrEqual(Math.max(expected.length, 8));
        }
    }
);

test.each([
    [[9, 7, 8], 1],
    [[1, 12, 5], 2],
    [[14, 1, 1], 3],
    [[6, 6, 6], 4]
])('clearance in %j is the Chebyshev distance, seed %i', (dimensions, seed) => {
    const next = random(seed);
    const [width, height, depth] = dimensions;
    const coordinates = (cell) => [
        cell % width,
        Math.floor(cell / width) % height,
        Math.floor(cell / (width * height))
    ];
    const cells = new Uint8Array(width * height * depth).fill(FAR);
    const occupied = [0, 1, 2].map(() => Math.floor(next() * cells.length));
    occupied.forEach((cell) => (cells[cell] = 0));
    finish(spreadClearance(cells, dimensions));

    const distance = (a, b) => Math.max(...coordinates(a).map((value, axis) => Math.abs(value - coordinates(b)[axis])));
    expect([...cells]).toEqual(
        [...cells.keys()].map((cell) => Math.min(...occupied.map((other) => distance(cell, other))))
    );
});

test.each([1, 2, 3])('every cube of a clearance field is empty and holds its cell, seed %i', (seed) => {
    const next = random(seed);
    const coordinates = (cell) => [cell % 20, Math.floor(cell / 20) % 12, Math.floor(cell / 240)];
    // A floor, and a few specks above it.
    const cells = Uint8Array.from({ length: 240 * 16 }, (_, cell) =>
        coordinates(cell)[1] === 0 || next() < 0.002 ? 0 : FAR
    );
    const occupied = [...cells.keys()].filter((cell) => cells[cell] === 0).map(coordinates);
    finish(spreadClearance(cells, [20, 12, 16]));

    const cubes = [...finish(findEmptyCubes(cells, [20, 12, 16]))].map((word, cell) => {
        const centre = coordinates(cell).map(
            (value, axis) => value + ((word >>> (8 * axis + 8)) & 255) - layout.CLEARANCE_SHIFT
        );
        const holds = (point) => point.every((value, axis) => Math.abs(value - centre[axis]) < (word & 255));
        return {
            clearance: word & 255,
            empty: !occupied.some(holds),
            right: holds(coordinates(cell)) === cells[cell] > 0
        };
    });
    expect(cubes.filter(({ empty, right }) => !empty || !right)).toEqual([]);
    const besideFloor = cubes.filter((_, cell) => coordinates(cell)[1] === 1);
    expect(besideFloor.filter(({ clearance }) => clearance >= 3).length).toBeGreaterThan(besideFloor.length / 2);
});
