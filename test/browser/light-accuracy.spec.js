import { readFileSync } from 'node:fs';

import { MESHES } from '../support/fixtures.js';
import { expect, test } from '../support/light-fixtures.js';

/** The most error in each room of each reference scene. */
const REFERENCE_LIMITS = {
    cornell: [0.08],
    rooms: [0.05, 0.18],
    'rooms-turned': [0.07, 0.18],
    sun: [0.17],
    spot: [0.18],
    sky: [0.04]
};

const readReference = (name) => JSON.parse(readFileSync(`${MESHES}/../light-reference/${name}.json`, 'utf8'));

async function scoreScene(stage, light, { scene, name, resolution = 32 }) {
    const traced = scene ?? light.pathTrace(light[name]());
    const { volume } = light.addScene(stage, traced, { resolution });
    await volume.converge();
    return light.scoreRooms(volume, traced.samples);
}

/** The dark room's mean and worst light, as shares of the lit room's mean. */
async function measureLeaks(stage, light, { scene, lamps, resolution }) {
    const { volume, lamp } = light.addScene(stage, scene, { resolution });
    const leaks = [];
    for (const position of lamps) {
        lamp.setPosition(...position);
        const lit = await light.settledBrightness(
            volume,
            scene.samples.filter(({ room }) => !room)
        );
        const dark = (
            await light.sample(
                volume,
                scene.samples.filter(({ room }) => room)
            )
        ).map(light.mean);
        leaks.push({ lit, mean: light.mean(dark) / lit, worst: Math.max(...dark) / lit });
    }
    return leaks;
}

function expectNoLeak(leaks) {
    for (const { lit, mean, worst } of leaks) {
        expect(lit).toBeGreaterThan(0.1);
        expect(mean).toBeLessThan(1e-4);
        expect(worst).toBeLessThan(1e-3);
    }
}

/** The worst error at 4N and 5.5N steps from a cold start, against the settled light. */
async function measureSettling(stage, light, { scene, resolution }) {
    const { volume } = light.addScene(stage, scene, { resolution });
    await light.sample(volume, []);
    const { solver } = volume.runtime.current;
    solver.advance(4 * resolution);
    const early = await light.sample(volume, scene.samples);
    solver.advance(1.5 * resolution);
    const late = await light.sample(volume, scene.samples);
    const { steps } = volume.stats;
    await volume.converge();
    const converged = await light.sample(volume, scene.samples);
    solver.advance(4 * resolution);
    const steady = await light.sample(volume, scene.samples);
    return { steps, errors: [early, late, converged].map((values) => light.score(values, steady)) };
}

function expectQuickSettling({ steps, errors: [early, late, converged] }, resolution) {
    expect(steps).toBe(5.5 * resolution);
    expect(early).toBeLessThan(0.05);
    expect(late).toBeLessThan(0.01);
    expect(converged).toBeLessThan(0.01);
}

test.describe('against the reference scenes @full', () => {
    for (const [name, limits] of Object.entries(REFERENCE_LIMITS)) {
        test(name, async ({ run }) => {
            const scores = await run(scoreScene, { scene: readReference(name) });
            limits.forEach((limit, room) => expect(scores[room]).toBeLessThan(limit));
        });
    }

    test('sealed, with the lamp down to a tenth of a cell from the wall', async ({ run }) => {
        const lamps = [
            [25, 36, 45],
            [50.15 - 0.3125, 36, 45]
        ];
        expectNoLeak(await run(measureLeaks, { scene: readReference('sealed'), lamps, resolution: 32 }));
    });
});

// Each kind of scene again, within the same limits on a coarser lattice.
for (const [name, limits] of Object.entries({
    blockRoom: REFERENCE_LIMITS.cornell,
    twoRooms: REFERENCE_LIMITS.rooms,
    turnedRooms: REFERENCE_LIMITS['rooms-turned'],
    sunlitRoom: REFERENCE_LIMITS.sun,
    spotlitRoom: REFERENCE_LIMITS.spot,
    yard: REFERENCE_LIMITS.sky,
    furnishedRoom: [0.09]
})) {
    test(`${name} agrees with the path tracer`, async ({ run }) => {
        const scores = await run(scoreScene, { name, resolution: 20 });
        limits.forEach((limit, room) => expect(scores[room]).toBeLessThan(limit));
    });
}

test('a wall thinner than a cell lets nothing through, turned or not, even with the lamp against it @conformance', async ({
    run
}) => {
    const scenes = await run((_, light) => {
        const scene = light.sealedRooms([49.6, 50, 47]);
        return [scene, light.turned(scene, 27, 11)];
    });
    for (const scene of scenes) {
        expectNoLeak(await run(measureLeaks, { scene, lamps: [scene.light.position], resolution: 16 }));
    }
});

test('white things under a white sky are lit exactly as the sky @conformance', async ({ run }) => {
    const values = await run(async (stage, light) => {
        const quads = [
            ...light.block([20, 20, 20], [50, 70, 45], [1, 1, 1]),
            ...light.block([58, 30, 30], [80, 50, 70], [1, 1, 1])
        ];
        const scene = light.turned(
            { quads, light: { type: 'ambient', position: [] }, samples: light.samplesOn(quads, 2) },
            20,
            10
        );
        const { volume } = light.addScene(stage, scene, { resolution: 12 });
        await volume.converge();
        return (await light.sample(volume, scene.samples)).flat();
    });
    expect(Math.max(...values.map((value) => Math.abs(value - 1)))).toBeLessThan(0.005);
});

test('energy is conserved: walls of a closed room that emit e and reflect r settle at e / (1 - r) @conformance', async ({
    run
}) => {
    const values = await run(async (stage, light) => {
        const walls = light.room([22, 25, 20], [78, 75, 80], [0.75, 0.5, 0.25]);
        const quads = walls.map((quad) => ({ ...quad, emission: [0.25, 0.25, 0.25] }));
        const scene = light.turned({ quads, light: { position: [] }, samples: light.samplesOn(quads, 2) }, 30, 15);
        const { volume } = light.addScene(stage, { quads: scene.quads }, { resolution: 12 });
        await volume.converge();
        return light.sample(volume, scene.samples);
    });
    for (const color of values) {
        [1, 1 / 2, 1 / 3].forEach((expected, channel) =>
            expect(Math.abs(color[channel] / expected - 1)).toBeLessThan(0.015)
        );
    }
});

for (const [resolution, tag] of [
    [16, ''],
    [32, ' @full']
]) {
    test(`at an albedo of 0.75, ${resolution} cells settle to 5% in 4N steps and 1% in 5.5N${tag}`, async ({ run }) => {
        const scene = await run((_, light) => {
            const quads = light.room([2, 2, 2], [98, 98, 98], [0.75, 0.75, 0.75]);
            return { quads, light: light.omni([30, 70, 55]), samples: light.samplesOn(quads, 3) };
        });
        const result = await run(measureSettling, { scene, resolution });
        expectQuickSettling(result, resolution);
    });
}

for (const [extinction, anisotropy, tag] of [
    [0.02, 0, ' @full'],
    [0.08, 0, ''],
    [0.2, 0.85, ' @full'],
    [0.2, 0, ' @full']
]) {
    test(`a lamp in fog of density ${extinction} and anisotropy ${anisotropy} agrees with Monte Carlo${tag}`, async ({
        run
    }) => {
        const errors = await run(
            async (stage, light, { fog, resolution }) => {
                // The engine's falloff is 16 / (r^2 + 1), so the scene is made large enough for the 1 not to matter.
                const scale = 100;
                const size = [100 * scale, 100 * scale, 100 * scale];
                const fogColor = new stage.pc.Color(fog.albedo, fog.albedo, fog.albedo).gamma();
                const properties = { fogColor, fogDensity: fog.extinction / scale, fogAnisotropy: fog.anisotropy };
                const volume = light.addVolume(stage, { size, resolution, ...properties });
                light.addLight(stage, { ...light.omni([0, 0, 0], scale ** 2 / 16), range: 1e6 });
                await volume.converge();

                const reduced = fog.extinction * (1 - fog.albedo * fog.anisotropy);
                const errorAt = async (expected, i) => {
                    const radius = fog.radii[i];

                    // Fluence is four times the mean radiance.
                    const scattered = 4 * (await light.meanRadiance(volume, light.shell([0, 0, 0], scale * radius)));
                    return (scattered + Math.exp(-reduced * radius) / radius ** 2) / expected - 1;
                };
                return Promise.all(light.fogShells(fog).map(errorAt));
            },
            {
                fog: { half: 50, extinction, anisotropy, albedo: 0.95, radii: [16, 24, 32, 40], width: 2 },
                resolution: tag ? 32 : 20
            }
        );
        expect(errors.reduce((sum, error) => sum + Math.abs(error), 0) / errors.length).toBeLessThan(0.07);
    });
}
