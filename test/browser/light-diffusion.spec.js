import { expect, test } from '../support/light-fixtures.js';

/** A volume of unit cells round a lamp that lies on its middle node. */
function setUp(stage, light, side, { scattering, absorption, anisotropy = 0, lamp, ...properties }) {
    const vector = (value) => new stage.pc.Vec3(Array.isArray(value) ? value : [value, value, value]);
    const coefficients = {
        scattering: vector(scattering),
        absorption: vector(absorption),
        anisotropy: vector(anisotropy)
    };
    const settings = {
        size: [side, side, side],
        resolution: side,
        model: 'diffusion',
        cells: 'isotropic',
        directBlend: 0
    };
    return {
        lamp: light.addLight(stage, { ...light.omni([0, 0, 0], 1), ...lamp }),
        volume: light.addVolume(stage, { ...settings, ...coefficients, ...properties })
    };
}

/** Runs a function that also gets `setUp`, and `density`, which gives each link's share of a node's density. */
const withHelpers = (run, body, argument) =>
    run(
        `(stage, light, argument) => (${body})(stage, light, argument, ${setUp}, ({ velocity, radiance }) =>
            radiance * [1, 1 / 12, 1 / 24, 0][light.sum(velocity.map(Math.abs))])`,
        argument
    );

/** Lets one pulse of light spread, and gives its energy and its variance along x after two numbers of steps. */
async function spreadPulse(stage, light, { side, steps, ...properties }, setUpVolume, density) {
    const { volume, lamp } = setUpVolume(stage, light, side, properties);
    await light.sample(volume, []);
    const { solver } = volume.runtime.current;
    solver.advance(1);
    lamp.enabled = false;
    await light.sample(volume, []);
    const moments = [];
    for (const count of steps) {
        solver.advance(count);
        const state = await light.readState(volume);
        const total = (weight) =>
            light.sum(state.map(({ node, links }) => weight(node) * light.sum(links.map(density))));
        const energy = total(() => 1);
        moments.push({ energy, variance: total(([x]) => (x - (side - 1) / 2) ** 2) / energy });
    }
    return moments;
}

const EMITTED = 16 * Math.PI;

for (const [scattering, absorption, coefficient, side, steps] of [
    [1, 0, 0.25, 15, [2, 3]],
    [0.5, 0.3, 0.288462, 17, [6, 4]],
    [0.1, 0.9, 0.131579, 17, [10, 6]],
    [0.25, 0, 1.75, 59, [15, 5]],
    [0.25, 0.01, 1.656512, 59, [15, 5]]
]) {
    const tag = side > 32 ? ' @full' : '';
    test(`scattering ${scattering} and parked absorption ${absorption} diffuse at ${coefficient}, losing nothing${tag}`, async ({
        run
    }) => {
        const [early, late] = await withHelpers(run, spreadPulse, {
            scattering,
            absorption,
            parkAbsorbed: true,
            side,
            steps
        });
        expect(Math.abs((late.variance - early.variance) / (2 * steps[1]) / coefficient - 1)).toBeLessThan(0.02);
        expect(Math.abs(late.energy / EMITTED - 1)).toBeLessThan(0.005);
    });
}

test('absorbed light is lost, and anisotropy carries the rest further @conformance', async ({ run }) => {
    const medium = { scattering: 0.8, absorption: 0.1, side: 13, steps: [4], cells: 'anisotropic' };
    const [even] = await withHelpers(run, spreadPulse, medium);
    const [forward] = await withHelpers(run, spreadPulse, { ...medium, anisotropy: 0.4 });
    const [strong] = await withHelpers(run, spreadPulse, { ...medium, anisotropy: 0.75 });
    const [thinned] = await withHelpers(run, spreadPulse, { ...medium, scattering: 0.2 });
    for (const { energy } of [even, forward, strong]) {
        expect(energy / EMITTED).toBeCloseTo(0.9 ** 4, 2);
    }

    // A link keeps this share of its velocity in a step, and the variance is the sum of the velocities' correlations.
    const variance = (kept) => 0.5 * (4 + 2 * (3 * kept + 2 * kept ** 2 + kept ** 3));
    expect(even.variance / variance(0.1 / 0.9)).toBeCloseTo(1, 2);
    expect(forward.variance / variance((0.1 + 0.8 * 0.4) / 0.9)).toBeCloseTo(1, 1);
    expect(strong.variance / thinned.variance).toBeCloseTo(1, 2);
});

test('the net flux from a lamp falls as 1 / r^2', async ({ run }) => {
    const powers = await withHelpers(run, async (stage, light, _, setUpVolume, density) => {
        const { volume } = setUpVolume(stage, light, 17, { scattering: 1, absorption: 0 });
        await volume.converge();
        volume.runtime.current.solver.advance(1);
        const state = await light.readState(volume);
        const densityAt = ([x, y, z]) => light.sum(state[x + 17 * (y + 17 * z)].links.map(density));

        // Fick's law, with D = 1 / 4, averaged over the nodes of a shell.
        return [3, 4.5, 6].map((radius) => {
            const nodes = state
                .map(({ node }) => node)
                .filter((node) => Math.abs(Math.hypot(...node.map((x) => x - 8)) - radius) < 0.5);
            const power = (node) => {
                const slope = (axis) =>
                    (densityAt(node.with(axis, node[axis] - 1)) - densityAt(node.with(axis, node[axis] + 1))) / 2;
                const offset = node.map((x) => x - 8);
                return Math.PI * Math.hypot(...offset) * light.sum(offset.map((x, axis) => x * slope(axis)));
            };
            return light.mean(nodes.map(power));
        });
    });
    powers.forEach((power) => expect(Math.abs(power / EMITTED - 1)).toBeLessThan(0.05));
});

test('cells that hold a wall tint and block the light; other cells ignore it @conformance', async ({ run }) => {
    const results = await withHelpers(run, async (stage, light, _, setUpVolume) => {
        const { volume } = setUpVolume(stage, light, 11, { scattering: 0.5, absorption: 0 });
        light.addQuads(stage, light.block([1.8, -6, -6], [2.1, 6, 6], [0.9, 0.1, 0.1]));
        const samples = [1, 4].map((x) => ({ point: [x, -0.5, 0], normal: light.UP }));
        const found = {};
        for (const cells of ['isotropic', 'solidOrAir', 'meanPlane']) {
            volume.cells = cells;
            await volume.converge();
            const [before, behind] = await light.sample(volume, samples);
            found[cells] = { tint: before[0] / before[1], behind: behind[1] };
        }
        return found;
    });
    expect(results.isotropic.tint).toBeCloseTo(1, 2);
    expect(results.solidOrAir.tint).toBeGreaterThan(1.1);
    expect(results.meanPlane.tint).toBeGreaterThan(1.2);
    expect(results.solidOrAir.behind / results.isotropic.behind).toBeLessThan(0.15);
    expect(results.meanPlane.behind / results.isotropic.behind).toBeLessThan(0.01);
});

test('channels absorb apart, a spot and a sun have a direction, and k blends with the direct light', async ({
    run
}) => {
    const { tinted, spot, sun, blend } = await withHelpers(run, async (stage, light, _, setUpVolume) => {
        const { volume, lamp } = setUpVolume(stage, light, 11, { scattering: 0.3, absorption: [0.02, 0.1, 0.3] });
        const [above, below] = [2.5, -3.5].map((y) => [{ point: [0, y, 0], normal: light.UP }]);
        const downwards = async () =>
            (await light.settledBrightness(volume, below)) / (await light.brightness(volume, above));
        await volume.converge();
        const found = { tinted: (await light.sample(volume, above))[0] };
        Object.assign(lamp.light, { type: 'spot', outerConeAngle: 30 });
        found.spot = await downwards();
        Object.assign(lamp.light, { type: 'directional', intensity: 1 });
        found.sun = await downwards();

        const floor = light.addQuads(stage, [light.rectangle(1, -3.5, 1, [-2, -2], [2, 2], [1, 1, 1])]);
        floor.tags.add('no-bounce');
        light.addCamera(stage, { position: [0, 0, 0], angles: [-90, 0, 0] });
        const cell = (await light.sample(volume, below))[0][0];
        volume.directBlend = 0.3;
        return { ...found, blend: { pixel: stage.pixel(32, 32)[0] / 255, expected: 0.3 + 0.7 * cell } };
    });
    expect(tinted[0]).toBeGreaterThan(1.3 * tinted[1]);
    expect(tinted[1]).toBeGreaterThan(1.3 * tinted[2]);
    expect(spot).toBeGreaterThan(3);
    expect(sun).toBeLessThan(0.6);
    expect(blend.pixel).toBeCloseTo(blend.expected, 1.5);
});
