import { GPU } from '../../tools/chromium.js';
import { expect, test } from '../support/fixtures.js';
import { WORKING } from '../support/workshop-results.js';

const COMPONENTS = ['GridCollider', 'GpuParticleEmitter', 'DockingAnalyzer', 'LbmLightVolume'];

test('the tests run on the driver that was asked for, held to a weak device @conformance', async ({ run, messages }, {
    project
}) => {
    const found = await run(({ device, pc }) => {
        if (device.isWebGPU) {
            const { features, limits } = device.wgpu;
            return {
                driver: device.gpuAdapter.info.architecture,
                optional: [...features].filter((name) => name !== 'core-features-and-limits'),
                limits: [limits.maxStorageBuffersPerShaderStage, limits.maxStorageBufferBindingSize]
            };
        }
        const texture = new pc.Texture(device, { width: 4097, height: 1, mipmaps: false });
        device.setTexture(texture, 0);
        texture.destroy();
        return {
            driver: device.unmaskedRenderer,
            optional: [device.extFloatBlend, device.extTextureFloatLinear].filter(Boolean),
            limits: [device.maxColorAttachments, device.maxTextures, device.maxTextureSize]
        };
    });
    expect(found).toEqual({
        driver: expect.stringMatching(new RegExp(GPU === 'hardware' ? '^(?!.*(swiftshader|llvmpipe))' : GPU, 'i')),
        optional: [],
        limits: project.name === 'webgpu' ? [8, 2 ** 27] : [4, 16, 4096]
    });
    const refusals = project.name === 'webgpu' ? [] : [expect.stringMatching(/weak device allows 4096/)];
    expect([...new Set(messages.take())]).toEqual(refusals);
});

test('a weak device gives the answers of one with every feature @full', async ({ page, site }, { project }) => {
    test.setTimeout(400_000);
    const answers = [];
    for (const features of [':bare', '']) {
        await page.goto(`${site}/test/support/stage.html`);
        answers.push(
            await page.evaluate(
                async (deviceType) => {
                    const [{ Stage }, { Exam }] = await Promise.all(
                        ['stage', 'exam'].map((file) => import(`/test/support/${file}.js`))
                    );
                    const stage = await Stage.create(...deviceType);
                    return { ...(await new Exam(stage).sit()), filters: stage.device.textureFloatFilterable };
                },
                [project.name, features]
            )
        );
    }
    const [weak, strong] = answers;
    expect([weak.filters, strong.filters, strong.mistakes]).toEqual([false, true, []]);
    expect({ ...weak, filters: true }).toEqual(strong);
});

test('on a device that cannot run them, the components each say so once, and the scene runs on', async ({
    run,
    messages
}) => {
    const { outcomes, drawn } = await run(async (stage) => {
        const { buildWorkshop, outcome, watch } = stage.workshop;
        stage.device.maxTextureSize = 2048;
        const workshop = buildWorkshop(stage);
        watch(stage);
        stage.step(3);
        return {
            outcomes: await Promise.all(Object.values(workshop.askAll()).map(outcome)),
            drawn: stage.litArea().pixels
        };
    });
    const said = COMPONENTS.map((name) =>
        expect.stringMatching(`${name} on .*textures are 2048 wide, and it needs 4096`)
    );
    expect([...new Set(outcomes)]).toEqual(said);
    expect(messages.take()).toEqual(said);
    expect(drawn).toBeGreaterThan(1000);
});

test('a refused tracer leaves the collider in place, and a refused variant stops only its emitter', async ({
    run,
    messages
}, { project }) => {
    test.skip(project.name === 'webgpu', 'WebGPU must compile every valid shader.');
    const found = await run(async (stage) => {
        const { gl } = stage.device;
        const { shaderSource } = WebGL2RenderingContext.prototype;
        gl.shaderSource = (shader, source) =>
            shaderSource.call(gl, shader, /segmentPoints|forceHasTurbulence ?= ?true/.test(source) ? '!' : source);
        const { outcome } = stage.workshop;
        stage.solid(stage.shapes.floor(9, -1));
        const outcomes = [await outcome(stage.namesBelow(stage.collider(), [0]))];
        const [calm, stormy] = [0, 1].map((turbulence) => stage.emitter({ speed: 0, onHit: 'stick', turbulence }));
        outcomes.push(await outcome(stage.fire(stormy, 1, 0.1, 10)));
        const [{ position }] = await stage.fire(calm, 1, 1, 10);
        delete gl.shaderSource;
        return { outcomes, height: position[1] };
    });
    const refusals = ['GridCollider', 'GpuParticleEmitter'].map((name) =>
        expect.stringMatching(`${name} on .*cannot compile`)
    );
    expect(found).toEqual({ outcomes: refusals, height: expect.closeTo(-1, 3) });
    expect(messages.take().filter((message) => /^(?:\w+: \w+ on "|uncaught)/.test(message))).toEqual(refusals);
});

test('a component whose shader the driver refuses says so once, and the others run on', async ({ run, messages }, {
    project
}) => {
    test.skip(project.name === 'webgpu', 'WebGPU must compile every valid shader.');
    const found = await run(async (stage) => {
        const { buildWorkshop, outcome } = stage.workshop;
        const { gl } = stage.device;
        const { shaderSource } = WebGL2RenderingContext.prototype;
        gl.shaderSource = (shader, source) =>
            shaderSource.call(gl, shader, source.includes('latticeDimensions') ? '!' : source);
        const { volume, collider } = buildWorkshop(stage);
        const refusals = [await outcome(volume.converge())];
        stage.step(3);
        refusals.push(await outcome(volume.converge()));
        delete gl.shaderSource;
        return { refusals, fraction: (await collider.traceSegments(Float32Array.of(2, 1, 0, 2, -3, 0))).fractions[0] };
    });
    const refusal = expect.stringMatching(/LbmLightVolume on "Volume": this device's driver cannot compile/);
    expect(found).toEqual({ refusals: [refusal, refusal], fraction: WORKING.fraction });
    // The rest is the engine's, and quotes the driver.
    expect(messages.take().filter((message) => /^(?:\w+: \w+ on "|uncaught)/.test(message))).toEqual([refusal]);
});
