import { expect, test } from '../support/docking-fixtures.js';

const near = (value, digits = 3) => expect.closeTo(value, digits);

test('events follow the part, and nothing runs while nothing changes', async ({ dock }) => {
    const { events, idle } = await dock(async (stage, { PEG, rig, stepUntil }) => {
        const { bone, implant, analyzer } = rig(stage, { pegs: [[PEG]], resolution: 64 });
        const log = [];
        analyzer.on('result', ({ seat }) => log.push(Math.round(10 * seat.meanGap) + 0));
        analyzer.on('verdict', (pass) => log.push(pass));
        const changes = [
            () => null,
            () => implant.setPosition(0, 0.2, 0),
            () => bone.setPosition(0, -0.8, 0),
            () => (analyzer.tolerance = 1.5),
            () => analyzer.pegs[0].setLocalPosition(40, 0, 0)
        ];
        for (const change of changes) {
            const before = log.length;
            change();
            await stepUntil(stage, () => log.length > before);
        }
        const last = analyzer.result;
        let frames = 0;
        await stepUntil(stage, () => frames++ > 40);
        return { events: log, idle: analyzer.result === last && (await analyzer.analyze()) === last };
    });
    expect(events).toEqual([0, true, 2, 10, false, 10, true, 10, false]);
    expect(idle).toBe(true);
});

test('a slow device maps a drag coarsely, and refines it afterwards', async ({ dock }) => {
    const sizes = await dock(async (stage, { rig, stepUntil }) => {
        const { implant, analyzer } = rig(stage, { resolution: 512 });
        await stepUntil(stage, () => analyzer.result);
        // Every map is noted as slow, whatever the machine.
        const seen = [];
        const { drag } = analyzer.runtime.current;
        drag.note = drag.note.bind(drag, 128, 100);
        drag.note();
        analyzer.on('result', ({ resolution }) => seen.push(resolution));
        await stepUntil(stage, () => seen.length >= 3 || implant.translate(0, 0.01, 0));
        await stepUntil(stage, () => seen.at(-1) === 512);
        return seen;
    });
    expect(sizes.slice(0, 3)).toEqual([64, 64, 64]);
    expect(sizes.at(-1)).toBe(512);
});

test('seatAlongAxis slides to a share, from either side, or to the most that can be seated', async ({ dock }) => {
    const moves = await dock(async (stage, { rig }) => {
        const slide = async (options, share) => {
            const { implant, analyzer } = rig(stage, { angles: [0, 0, 10], ...options });
            const { success, distance, result } = await analyzer.seatAlongAxis(share);
            return {
                success,
                distance,
                seated: result.seat.seated,
                position: implant.getPosition().toArray(),
                tilt: implant.getEulerAngles().z
            };
        };
        const parent = stage.entity({ position: [5, 6, 7], angles: [20, 30, 40], scale: [-2, 2, 2] });
        return [
            await slide({ position: [0, 50, 0], maxReaming: 5 }, 0.75),
            await slide({ position: [0, -20, 0], maxReaming: 5 }, 0.75),
            await slide({ position: [0, 5, 0], maxReaming: 10, parent }, 0.5),
            await slide({ position: [0, 5, 0] }),
            await slide({ position: [500, 5, 0] })
        ];
    });
    const [sin, cos] = [Math.sin(Math.PI / 18), Math.cos(Math.PI / 18)];
    const y = 0.5 * cos - 5 * sin;
    expect(moves).toMatchObject([
        {
            success: true,
            seated: near(0.75, 2),
            distance: near((50 - y) / cos, 1),
            position: [near(((50 - y) * sin) / cos, 1), near(y, 1), near(0)],
            tilt: near(10)
        },
        { success: true, seated: near(0.75, 2), distance: near((20 + y) / cos, 1) },
        { success: true, seated: near(0.5, 2) },
        { success: false, seated: near(cos / (20 * sin), 1) },
        { success: false, distance: 0, position: [500, 5, 0] }
    ]);
});

test('findBestPose finds a seat with its pegs contained, within its limits', async ({ dock }) => {
    const { before, move, progress, stuck } = await dock(async (stage, { PEG, box, plain, rig }) => {
        const { bone, implant, analyzer } = rig(stage, {
            pegs: [-7, 7].map((x) => [PEG, { position: [x, 0, 0] }]),
            position: [22, 2, 0],
            angles: [4, 0, -6],
            minWallClearance: 1
        });
        analyzer.keepOut = [stage.solid(box([5, -9, 3], [40, -8, 4]), { parent: bone })];
        const first = plain(await analyzer.analyze());
        const tight = await analyzer.findBestPose({ maxTranslation: 0.2, maxTilt: 0.5 });
        const place = implant.getPosition().toArray();
        const seen = [];
        const { result, ...found } = await analyzer.findBestPose({
            maxTranslation: 6,
            onProgress: (share) => seen.push(share)
        });
        const shift = stage.reference.distance(implant.getPosition().toArray(), place);
        return {
            before: first,
            move: { ...found, ...plain(result), shift },
            progress: seen,
            stuck: [tight.success, ...place]
        };
    });
    expect(before.failures.map(({ kind }) => kind)).toEqual(expect.arrayContaining(['seat', 'peg', 'keepOut']));
    expect(stuck).toEqual([false, 22, 2, 0]);
    expect(move).toMatchObject({ success: true, failures: [], distance: near(move.shift) });
    expect(move.seat.seated).toBeGreaterThan(0.99);
    expect(move.shift).toBeLessThanOrEqual(6.0001);
    expect(progress).toEqual(progress.toSorted((a, b) => a - b));
    expect(progress.at(-1)).toBe(1);
});

test('a cancelled search rejects, and leaves the part where it was', async ({ dock }) => {
    const outcome = await dock(async (stage, { rig }) => {
        const { implant, analyzer } = rig(stage, { position: [0, 2, 0] });
        const control = new AbortController();
        const onProgress = (share) => share > 0.5 && control.abort();
        const error = await analyzer.findBestPose({ signal: control.signal, onProgress }).catch(({ name }) => name);
        return [error, implant.getPosition().y, (await analyzer.analyze()).seat.gap];
    });
    expect(outcome).toEqual(['AbortError', 2, 1]);
});

test('a plan restores the pose and thresholds, and deviations are measured from it', async ({ dock }) => {
    const { strayed, restored, angles, errors, tolerance } = await dock(async (stage, { PEG, plain, rig }) => {
        const parent = stage.entity({ position: [100, 0, 0], angles: [0, 50, 0] });
        const { implant, analyzer } = rig(stage, { parent, pegs: [[PEG]], position: [1, 0, 2], tolerance: 0.25 });
        const json = analyzer.savePlan();
        implant.setLocalPosition(4, 4, 2);
        implant.setLocalEulerAngles(0, 0, 90);
        analyzer.tolerance = 3;
        const first = plain(await analyzer.analyze());
        const edited = (change) => JSON.stringify({ ...JSON.parse(json), ...change });
        const { pose, thresholds } = JSON.parse(json);
        const refusals = [
            json.slice(0, 50),
            '[]',
            edited({ version: 2 }),
            edited({ pose: { ...pose, position: [0, null, 0] } }),
            edited({ pose: { ...pose, axes: pose.axes.toReversed() } }),
            edited({ thresholds: { ...thresholds, tolerance: -1 } })
        ].map((text) => {
            try {
                return analyzer.loadPlan(text);
            } catch ({ message }) {
                return message;
            }
        });
        const untouched = analyzer.tolerance;
        analyzer.loadPlan(`\uFEFF${json.replaceAll('\n', '\r\n')}`);
        const second = plain(await analyzer.analyze());
        analyzer.referenceFrame = stage.entity({ parent, angles: [15, 0, 0] });
        const tilted = await analyzer.analyze();
        analyzer.referenceFrame = null;
        implant.setLocalEulerAngles(0, 25, 0);
        return {
            strayed: first,
            restored: second,
            angles: [tilted.angles, (await analyzer.analyze()).angles],
            errors: refusals,
            tolerance: [untouched, analyzer.tolerance]
        };
    });
    const deviation = { entry: near(5), tip: near(Math.hypot(13, 14)), angle: near(90) };
    expect(strayed).toMatchObject({ deviation, pegs: [{ deviation }] });
    expect(restored).toMatchObject({
        pass: true,
        deviation: { entry: near(0), tip: near(0), angle: near(0) },
        pose: { position: [1, 0, 2].map((x) => near(x)) }
    });
    expect(tolerance).toEqual([3, 0.25]);
    expect(angles).toEqual([
        { version: near(0), inclination: near(15), roll: near(0) },
        { version: near(0), inclination: near(0), roll: near(25) }
    ]);
    const causes = [/not JSON/, /not a plan/, /version 2/, /damaged/, /mirror image/, /tolerance is -1/];
    expect(errors).toEqual(causes.map((cause) => expect.stringMatching(cause)));
});

test('results export as JSON, CSV and PNG, and names stay text', async ({ dock }) => {
    const { json, csv, png } = await dock(async (stage, { PEG, rig }) => {
        const { analyzer } = rig(stage, { pegs: [[PEG, { name: '=HYPERLINK("x"), é' }]], angles: [0, 0, 5] });
        const image = await createImageBitmap(await analyzer.exportPng());
        const context = new OffscreenCanvas(image.width, image.height).getContext('2d', { willReadFrequently: true });
        context.drawImage(image, 0, 0);
        const pixels = [100, 450].map((x) => [...context.getImageData(x, 100, 1, 1).data]);
        return { json: await analyzer.exportJson(), csv: await analyzer.exportCsv(), png: pixels };
    });
    const file = JSON.parse(json);
    expect(file).toMatchObject({
        format: 'gridwork-docking-result',
        version: 1,
        pegs: [{ entity: '=HYPERLINK("x"), é', pegDistance: null }]
    });
    expect(csv.split('\r\n')).toEqual(
        expect.arrayContaining([`pegs.0.entity,"'=HYPERLINK(""x""), é"`, `seat.minGap,${file.seat.minGap}`])
    );
    expect(png).toEqual([
        [255, 140, 26, 255],
        [47, 180, 84, 255]
    ]);
});

test('bad input gets one error that names the cure, and the analyzer recovers', async ({ dock, messages }) => {
    const { errors, recovered } = await dock(async (stage, { rig, stepUntil }) => {
        const { implant, analyzer } = rig(stage);
        const faults = {
            target: null,
            tolerance: NaN,
            metric: 'nearest',
            insertionAxis: new stage.pc.Vec3(),
            seat: stage.entity({ name: 'Bare' }),
            pegTipBreaches: [-1]
        };
        const seen = [];
        const attempt = async () => {
            stage.step(3);
            seen.push(await analyzer.analyze().catch(({ message }) => message));
        };
        for (const [name, value] of [...Object.entries(faults), ['target', faults.seat]]) {
            const sound = analyzer[name];
            analyzer[name] = value;
            await attempt();
            analyzer[name] = sound;
        }
        implant.setLocalScale(0, 0, 0);
        await attempt();
        implant.setLocalScale(1, 1, 1);
        await stepUntil(stage, () => analyzer.result);
        return { errors: seen, recovered: analyzer.result.pass };
    });
    const causes = [
        /no target/,
        /tolerance is NaN/,
        /one of "auto"/,
        /insertionAxis has no/,
        /seat "Bare"/,
        /pegTipBreaches/,
        /target "Bare"/,
        /scale of 0/
    ];
    expect(errors).toEqual(causes.map((cause) => expect.stringMatching(cause)));
    expect(messages.take()).toEqual(errors.map((message) => `error: ${message}`));
    expect(recovered).toBe(true);
});

test('promises settle and all is freed, whenever the analyzer is stopped', async ({ dock }) => {
    const { outcomes, leaked, pass } = await dock(async (stage, { PEG, rig, sphere, stepUntil }) => {
        const { analyzer } = rig(stage, {
            target: sphere(200, -200, 64),
            pegs: [[PEG]],
            enabled: false,
            showSection: true
        });
        const { device, app } = stage;
        const held = () => [
            device._vram.tex,
            device._vram.sb,
            app.scene.layers.getLayerByName('Immediate').meshInstances.length
        ];
        // The engine makes textures of its own when they are first needed.
        analyzer.enabled = true;
        await analyzer.analyze();
        analyzer.enabled = false;
        stage.step();
        const before = held();
        const seen = new Set();
        for (const wait of [0, 1, 5, 20, 50, 100, 200]) {
            analyzer.enabled = true;
            const calls = [analyzer.analyze().then(() => analyzer.findBestPose()), analyzer.findBestPose()];
            await new Promise((resolve) => setTimeout(resolve, wait));
            analyzer.enabled = false;
            (await Promise.allSettled(calls)).forEach(({ reason }) => seen.add(reason?.message));
        }
        analyzer.enabled = true;
        await stepUntil(stage, () => analyzer.result);
        stage.step();
        const last = analyzer.result.pegs[0].safe;
        analyzer.enabled = false;
        stage.step();
        return { outcomes: [...seen].filter(Boolean), leaked: held().map((size, i) => size - before[i]), pass: last };
    });
    expect(outcomes).toEqual([expect.stringMatching(/disabled or destroyed before/)]);
    expect({ leaked, pass }).toEqual({ leaked: [0, 0, 0], pass: true });
});
