import { expect } from '@playwright/test';

// Every way of shipping builds the same scene: a white floor with its top at y = 0 under a GridCollider, an emitter
// above it that points down, a plate with one peg that stands on it, and a lamp in a light volume.

/** Runs in the page, which has put its app on the window. */
async function readResults() {
    const { root, graphicsDevice } = window.app;
    const script = (entity, name) => root.findByName(entity).script[name];
    const emitter = script('Nozzle', 'gpuParticleEmitter');
    const volume = script('Volume', 'lbmLightVolume');

    const { fractions } = await script('Room', 'gridCollider').traceSegments(Float32Array.of(2, 1, 0, 2, -3, 0));
    const { seat, pegs } = await script('Part', 'dockingAnalyzer').analyze();
    await volume.converge();
    const [bounced] = await volume.sampleIrradiance(Float32Array.of(-1, 0.5, 0), Float32Array.of(0, -1, 0));

    emitter.burst(100);
    while ((await emitter.readCounts()).flying > 0) {
        await new Promise(requestAnimationFrame);
    }
    const { positions } = await emitter.readParticles();
    return {
        backEnd: graphicsDevice.deviceType,
        fraction: fractions[0],
        onFloor: positions.filter((value, i) => i % 3 === 1 && Math.abs(value) < 1e-3).length,
        contact: seat.contact,
        pegs: pegs.map(({ entity, status }) => [entity.name, status]),
        isLitFromBelow: bounced > 0
    };
}

export async function expectFourComponents(page, backEnd) {
    await page.waitForFunction(() => window.app);
    expect(await page.evaluate(readResults)).toEqual({
        backEnd,
        fraction: expect.closeTo(0.25, 5),
        onFloor: 100,
        contact: expect.closeTo(1, 3),
        pegs: [['Peg', 'contained']],
        isLitFromBelow: true
    });
}
