import { Triangle, Vector3 } from 'three';
import { expect, test } from 'vitest';

import { listNearestToBall } from '../../scripts/docking/solid/nearest-to-ball.ts';
import { nearestToPoint } from '../../scripts/docking/solid/nearest.ts';
import { pointDistance } from '../../scripts/docking/solid/point-distance.ts';
import { buildTree } from '../../scripts/docking/solid/triangle-tree.ts';
import { runWhole } from '../../scripts/geometry/sliced-work.ts';
import { blob, direction, random, soup } from '../support/shapes.js';

function exactDistance(point, corners, triangle) {
    const [a, b, c] = [0, 3, 6].map((at) => new Vector3().fromArray(corners, 9 * triangle + at));
    const from = new Vector3(...point);
    return new Triangle(a, b, c).closestPointToPoint(from, new Vector3()).distanceTo(from);
}

test("the distance from a point to a triangle is three.js's, for slivers too (seed 1)", () => {
    const next = random(1);
    const corners = Float64Array.from(soup(2000, next));
    let worst = 0;
    for (let i = 0; i < 40_000; i++) {
        const [triangle, reach] = [i % 2000, next() ** 3];
        const point = direction(next).map((value, axis) => corners[9 * triangle + 3 * (i % 3) + axis] + reach * value);
        const error = pointDistance(point, corners, 9 * triangle) - exactDistance(point, corners, triangle);
        worst = Math.max(worst, Math.abs(error));
    }
    expect(worst).toBeLessThan(1e-9);
});

test('a triangle without area is as far as its longest edge', () => {
    const flat = [
        [0, 0, 0, 1, 0, 0, 3, 0, 0],
        [1, 0, 0, 3, 0, 0, 0, 0, 0],
        [3, 0, 0, 0, 0, 0, 1, 0, 0],
        [0, 0, 0, 0, 0, 0, 3, 0, 0]
    ];
    const distances = flat.map((corners) => [-4, 0.5, 2, 7].map((x) => pointDistance([x, 3, 0], corners, 0)));
    expect(distances).toEqual(flat.map(() => [5, 3, 3, 5]));
});

test("a ball's shortlist is short, and holds the nearest triangle of each of its points (seed 2)", () => {
    const next = random(2);
    const tree = runWhole(buildTree(Float64Array.from(blob(40))));
    const list = new Uint32Array(1000);
    let listed = 0;
    for (let ball = 0; ball < 300; ball++) {
        const [height, radius] = [0.5 + next(), 0.05 * next()];
        const centre = direction(next).map((value) => height * value);
        const guesses =
            ball % 2
                ? []
                : [
                      nearestToPoint(
                          tree,
                          centre.map((value) => value + radius)
                      ).triangle
                  ];
        const triangles = [...list.subarray(0, listNearestToBall(tree, centre, radius, guesses, list))];
        listed += triangles.length;
        for (let i = 0; i < 20; i++) {
            const point = direction(next).map((value, axis) => centre[axis] + radius * value);
            const least = Math.min(...triangles.map((triangle) => pointDistance(point, tree.corners, 9 * triangle)));
            expect(least).toBeCloseTo(nearestToPoint(tree, point).distance, 12);
        }
    }
    expect(listed / 300).toBeLessThan(60);
});
