import { expect, test } from '../support/light-fixtures.js';

// From 20 cells a side, a coarse lattice lets the light leap when a lamp changes.

test('the light goes three quarters of the way in the frame in which a lamp moves, and only closes in from there', async ({
    run
}) => {
    const { before, after, dark } = await run(async (stage, light) => {
        const scene = light.sealedRooms([29, 60, 38]);
        const [lit, unlit] = [0, 1].map((room) => scene.samples.filter((it) => (it.room ?? 0) === room));
        const { volume, lamp } = light.addScene(stage, scene, { size: [64, 52, 60], resolution: 24 });
        await volume.converge();
        const series = [await light.sample(volume, lit)];
        lamp.setPosition(36, 56, 52);
        const leaks = [];
        await light.runFrames(stage, 8, async () => {
            series.push(await light.sample(volume, lit));
            leaks.push(await light.brightness(volume, unlit));
        });
        await volume.converge();
        const steady = await light.sample(volume, lit);
        const [first, ...rest] = series.map((values) => light.score(values, steady));
        return { before: first, after: rest, dark: Math.max(...leaks) };
    });
    expect(before).toBeGreaterThan(0.15);
    expect(after[0]).toBeLessThan(before / 4);
    after.slice(1).forEach((error, i) => expect(error).toBeLessThan(after[i] + 0.002));
    expect(dark).toBe(0);
});

for (const [fogDensity, tag] of [
    [0, ''],
    [0.01, ' @full']
]) {
    test(`a narrow spot that sweeps a floor in fog of ${fogDensity} does not flicker, nor stir the next room${tag}`, async ({
        run
    }) => {
        const { swept, next } = await run(async (stage, light, density) => {
            const scene = light.sealedRooms([65, 60, 50]);
            const properties = { size: [64, 52, 60], resolution: 24, fogDensity: density };
            const { volume } = light.addScene(stage, scene, properties);
            const spot = light.addLight(stage, {
                ...light.omni([35, 65, 35]),
                type: 'spot',
                innerConeAngle: 5,
                outerConeAngle: 10
            });
            const samples = [
                { point: [35, 72, 50], normal: [0, -1, 0] },
                { point: [50.9, 40, 45], normal: [1, 0, 0] }
            ];
            await volume.converge();
            const series = [];
            await light.runFrames(stage, 16, async () => {
                series.push((await light.sample(volume, samples)).map(light.mean));
                spot.translate(0, 0, 0.8);
            });
            return { swept: series.map(([value]) => value), next: series.map(([, value]) => value) };
        }, fogDensity);

        // Flicker is what a frame has over the mean of those before and after it. Faces are stored in steps of 0.8% or more.
        swept
            .slice(2)
            .forEach((value, i) => expect(Math.abs((value + swept[i]) / (2 * swept[i + 1]) - 1)).toBeLessThan(0.02));
        expect(Math.max(...next) / Math.min(...next)).toBeLessThan(1.015);
    });
}

test('light that resumes from a bake does not flash while a lamp trembles', async ({ run }) => {
    const series = await run(async (stage, light) => {
        const scene = light.sealedRooms([29, 60, 38]);
        const lit = scene.samples.filter((it) => (it.room ?? 0) === 0);
        const { volume, lamp } = light.addScene(stage, scene, { size: [64, 52, 60], resolution: 24 });
        volume.bake = light.binaryAsset(await volume.saveBake());
        const steady = await light.brightness(volume, lit);
        const series = [];
        await light.runFrames(stage, 12, async (frame) => {
            lamp.translate(frame % 2 ? 0.01 : -0.01, 0, 0);
            series.push((await light.brightness(volume, lit)) / steady);
        });
        return series;
    });
    series.forEach((share) => expect(Math.abs(share - 1)).toBeLessThan(0.05));
});
