import { expect, test } from 'vitest';

import { Convergence } from '../../build/js/scripts/light/lattice/convergence.js';

/** The reading at which one block with this light is judged to have settled, or -1. */
function settlesAt(lightAt) {
    const convergence = new Convergence();
    return [...Array(200).keys()].findIndex((i) => {
        convergence.add(Float32Array.of(lightAt(i)));
        return convergence.settled;
    });
}

test.each([0.3, 0.7, 0.95])('light that closes in by a ratio of %f settles within 1%', (ratio) => {
    const reading = settlesAt((i) => 1 - ratio ** i);
    expect(ratio ** reading).toBeLessThan(0.01);
    expect(ratio ** (reading - 4)).toBeGreaterThan(0.001);
});

test('the noise of dithered rounding does not keep it from settling', () => {
    expect(settlesAt((i) => 1 + 0.0008 * (i % 2))).toBeGreaterThan(0);
});

test('light that keeps growing never settles', () => {
    expect(settlesAt((i) => 1 + i)).toBe(-1);
});
