import { expect } from '@playwright/test';

const above = (least) => ({
    asymmetricMatch: (value) => value > least,
    toAsymmetricMatcher: () => `above ${least}`,
    $$typeof: Symbol.for('jest.asymmetricMatcher')
});

/** What `Workshop.examine` gives when all four components work. */
export const WORKING = {
    fraction: expect.closeTo(0.25, 5),
    alive: 100,
    hits: 100,
    coverage: above(0.001),
    fit: [1, 'contained'],
    light: above(0.01),
    settled: 1
};

/** The messages that are left once the browser's and the engine's own notices of a device loss are taken out. */
export function apartFromLoss(messages) {
    return messages.take().filter((message) => !/WebGPU device was lost|CONTEXT_LOST_WEBGL/.test(message));
}
