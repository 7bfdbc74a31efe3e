import { expect, test } from 'vitest';

import { Bounds } from '../../build/js/scripts/geometry/bounds.js';
import { fitBox } from '../../build/js/scripts/light/fit-box.js';

function item(low, high, unlit = false) {
    const bounds = new Bounds();
    bounds.addPoint(...low);
    bounds.addPoint(...high);
    return { bounds, unlit };
}

const fit = (...items) => {
    const { min, max } = fitBox(items);
    return [...min, ...max];
};

const BUILDING = item([-20, 0, -5], [20, 6, 5]);
const HOUSE = [-20, 0, -5, 20, 6, 5];

test.each([
    ['a 1 km plane', item([-500, 0, -500], [500, 0, 500])],
    ['hilly terrain', item([-90, -4, -90], [90, 3, 90])],
    ['a sky dome', item([-400, -400, -400], [400, 400, 400])],
    ['a small dome that takes no light', item([-50, -50, -50], [50, 50, 50], true)],
    ['a tower far away', item([600, 0, 600], [650, 150, 650])],
    ['a stray cube', item([0, -300, 0], [1, -299, 1])]
])('the box round a building ignores %s', (_, other) => {
    expect(fit(other, BUILDING)).toEqual(HOUSE);
});

test('it takes in a shed nearby, and reaches down to the ground', () => {
    const ground = item([-500, -1, -500], [500, -1, 500]);
    expect(fit(BUILDING, item([30, 0, 0], [33, 2, 3]), ground)).toEqual([-20, -1, -5, 33, 6, 5]);
});

test('a room is not taken for the sky of what stands in it', () => {
    expect(fit(item([-5, 0, -5], [5, 4, 5]), item([0, 0, 0], [0.2, 0.2, 0.2]))).toEqual([-5, 0, -5, 5, 4, 5]);
});

test('a wide, low building of one mesh is not taken for the ground under its furniture', () => {
    expect(fit(item([-20, 0, -15], [20, 3, 15]), item([0, 0, 0], [1, 1, 1]))).toEqual([-20, 0, -15, 20, 3, 15]);
});

test('with nothing but ground it fits the ground, and with nothing it is empty', () => {
    expect(fit(item([-9, 0, -9], [9, 0, 9]))).toEqual([-9, 0, -9, 9, 0, 9]);
    expect(fitBox([]).empty).toBe(true);
});
