import { expect, test } from '../support/docking-fixtures.js';

const near = (value, digits = 3) => expect.closeTo(value, digits);
const kinds = ({ failures }) => failures.map(({ kind }) => kind);

test('a plate over, on and in a plane', async ({ dock }) => {
    const [over, on, sunk, reamed, far] = await dock(async (stage, { measure }) => [
        await measure(stage, { position: [0, 2, 0] }),
        await measure(stage, { position: [0, -0.3, 0] }),
        await measure(stage, { position: [0, -1.5, 0] }),
        await measure(stage, { position: [0, -1.5, 0], maxReaming: 2 }),
        await measure(stage, { position: [0, 40, 0] })
    ]);
    expect(over.seat).toMatchObject({ gap: 1, seated: 0, area: near(400), minGap: near(2), maxGap: near(2) });
    expect(over.seat).toMatchObject({ wraps: false, metric: 'insertion', blocked: 0 });
    expect(over.travel).toEqual({ toContact: near(2), toSeated: near(1.5) });
    expect(kinds(over)).toEqual(['seat']);
    expect(on).toMatchObject({
        pass: true,
        bodyInside: false,
        warnings: [],
        seat: { contact: 1, meanGap: near(-0.3) }
    });
    expect(sunk).toMatchObject({
        seat: { penetration: 1, seated: 0 },
        reaming: { depth: near(1.5), volume: near(600, 1) }
    });
    expect(kinds(sunk)).toEqual(['seat', 'penetration', 'body']);
    expect(reamed).toMatchObject({ pass: true, seat: { penetration: 1, seated: 1 } });
    expect(far).toMatchObject({ seat: { overhang: 1, minGap: Infinity }, travel: { toContact: near(40) } });
});

test('a tilted plate has the statistics of an even spread, in either metric', async ({ dock }) => {
    const [along, closest] = await dock(async (stage, { measure }) => [
        await measure(stage, { angles: [0, 0, 20], resolution: 256 }),
        await measure(stage, { angles: [0, 0, 20], resolution: 256, metric: 'closest' })
    ]);
    const radians = (20 * Math.PI) / 180;
    for (const [{ seat }, most] of [
        [along, 10 * Math.tan(radians)],
        [closest, 10 * Math.sin(radians)]
    ]) {
        const side = (1 - 0.5 / most) / 2;
        expect(seat).toMatchObject({ contact: near(0.5 / most, 2), gap: near(side, 2), penetration: near(side, 2) });
        expect(seat).toMatchObject({
            maxGap: near((most * 255) / 256),
            meanGap: near(0),
            rmsGap: near(most / 3 ** 0.5)
        });
        expect(seat.percentiles).toMatchObject({ p5: near(-0.9 * most, 1), p50: near(0, 1), p75: near(most / 2, 1) });
        expect(seat.histogram.shares).toEqual(Array(32).fill(near(1 / 32, 2)));
    }
    expect(along.reaming.volume).toBeCloseTo(1000 * Math.tan(radians), 0);
    expect(along.angles).toEqual({ version: near(-20), inclination: near(0), roll: near(0) });
});

test('every gap between a plate and a sphere is within 0.01 mm of the closed form @conformance', async ({ dock }) => {
    const errors = await dock(async (stage, { arc, lathe, rig }) => {
        const target = lathe([...arc(20, -20, 0, 50, 100), [0, -30]], 256);
        const { analyzer } = rig(stage, { target, position: [0, -1, 0], resolution: 64 });
        const forms = {
            insertion: (r) => 19 - Math.sqrt(400 - r * r),
            closest: (r) => Math.hypot(r, 19) - 20
        };
        const worst = [];
        for (const [metric, form] of Object.entries(forms)) {
            analyzer.metric = metric;
            await analyzer.analyze();
            const places = Array.from({ length: 4096 }, (_, i) => [i % 64, i >> 6].map((n) => (n + 0.5) / 64));
            const error = ([u, v]) => Math.abs(analyzer.map.gapAt(u, v) - form(20 * Math.hypot(u - 0.5, v - 0.5)));
            worst.push(Math.max(...places.map(error)));
        }
        return worst;
    });
    expect(errors.map((error) => error < 0.01 || error)).toEqual([true, true]);
});

test('every gap on a lumpy target is that of brute force, whether its triangles are few or many @conformance', async ({
    dock
}) => {
    const reports = await dock(
        async (stage, { loadTrials }) => {
            const { compareMaps } = await loadTrials();
            const lumpy = (rings) => stage.shapes.blob(rings, 0.1).map((value) => 12 * value);
            return [await compareMaps(stage, lumpy(12)), await compareMaps(stage, lumpy(160))];
        },
        { warns: /collapsed/ }
    );
    for (const { worst, inside, outside } of reports) {
        expect(worst).toBeLessThan(0.001);
        expect(Math.min(inside, outside)).toBeGreaterThan(20);
    }
});

test('a curved seat is weighted by its true area', async ({ dock }) => {
    const { seat } = await dock((stage, { arc, lathe, measure }) =>
        measure(stage, { part: lathe([[0, 10], ...arc(10, 10, 90, 180, 64)], 128), tolerance: 2, resolution: 256 })
    );
    // Equal heights of a sphere have equal areas.
    expect(seat).toMatchObject({ wraps: false, contact: near(0.2, 2), meanGap: near(5, 1) });
    expect(seat.area / (200 * Math.PI)).toBeCloseTo(1, 2);
});

test('the drafted sides of a plate are no seat, and those of a stem are', async ({ dock }) => {
    const [plate, stem] = await dock(async (stage, { lathe, measure }) => [
        await measure(stage, {
            part: lathe([
                [0, 4],
                [10.3, 4],
                [10, 0],
                [0, 0]
            ])
        }),
        await measure(stage, {
            part: lathe([
                [0, 40],
                [5, 40],
                [3, 0],
                [0, 0]
            ]),
            reach: 50
        })
    ]);
    expect(plate.seat.contact).toBe(1);
    expect(stem.seat.area / (Math.PI * (9 + 8 * Math.hypot(40, 2)))).toBeCloseTo(1, 2);
});

test('overhang is not seated, and is left out of the statistics', async ({ dock }) => {
    const { seat, pass } = await dock((stage, { measure }) => measure(stage, { position: [25, 0.1, 0] }));
    expect(seat).toMatchObject({ contact: near(0.75), overhang: near(0.25), maxGap: near(0.1) });
    expect(pass).toBe(false);
});

test('past the middle of a thin wall the gap is still negative', async ({ dock }) => {
    const [within, through] = await dock(async (stage, { box, measure }) => {
        const target = box([-30, -2, -30], [30, 0, 30]);
        return [
            await measure(stage, { target, position: [0, -1.8, 0] }),
            await measure(stage, { target, position: [0, -2.2, 0] })
        ];
    });
    expect(within.seat).toMatchObject({ penetration: 1, meanGap: near(-1.8) });
    expect(through).toMatchObject({ bodyInside: true, seat: { overhang: 1, blocked: 1 } });
});

test('a buried part fails', async ({ dock }) => {
    const buried = await dock((stage, { measure }) => measure(stage, { position: [0, -15, 0], maxReaming: 2 }));
    expect(buried.seat).toMatchObject({ penetration: 1, seated: 0, minGap: near(-15) });
    expect(kinds(buried)).toEqual(['seat', 'penetration', 'body']);
});

test('a spur through the side of a seated part fails it', async ({ dock }) => {
    const result = await dock((stage, { BLOCK, box, measure }) =>
        measure(stage, { target: [...BLOCK, ...box([8, 1.5, 0], [20, 1.6, 0.1])] })
    );
    expect(kinds(result)).toEqual(['body']);
});

test('a crown is measured all over its inside, by closest point @conformance', async ({ dock }) => {
    const { auto, along, area } = await dock(async (stage, { lathe, measure }) => {
        // Walls of 3 degrees, 0.05 mm from the tooth. The outside bulges, and so partly faces forwards.
        const radius = (y) => 4 - y * Math.tan(Math.PI / 60);
        const inner = (y) => [radius(y) + 0.05 / Math.cos(Math.PI / 60), y];
        const target = lathe(
            [
                [0, 6],
                [radius(6), 6],
                [radius(-5), -5],
                [0, -5]
            ],
            128
        );
        const part = lathe([[0, 8], [5, 8], [6, 4], [4.8, 0], inner(0), inner(6.05), [0, 6.05]], 128);
        const options = { target, part, tolerance: 0.1 };
        const [low, high] = [inner(0)[0], inner(6.05)[0]];
        return {
            auto: await measure(stage, options),
            along: await measure(stage, { ...options, metric: 'insertion' }),
            area: Math.PI * (high ** 2 + (low + high) * Math.hypot(6.05, low - high))
        };
    });
    expect(auto).toMatchObject({ pass: true, warnings: [], seat: { wraps: true, metric: 'closest', contact: 1 } });
    expect(auto.seat.area / area).toBeCloseTo(1, 2);
    expect(auto.seat.percentiles).toMatchObject({ p5: near(0.05), p95: near(0.05) });
    expect(along.seat.percentiles.p75).toBeCloseTo(0.955, 2);
});

test('a socket on a limb includes its undercut, and reports it', async ({ dock, messages }) => {
    const { seat, warnings } = await dock((stage, { arc, lathe, measure }) => {
        const target = lathe([...arc(40, 0, 0, 150, 75), [20, -200], [0, -200]], 128);
        const part = lathe([...arc(45, 0, 0, 120, 20), ...arc(41, 0, 120, 0, 60)], 128);
        return measure(stage, { target, part, tolerance: 1.5 });
    });
    expect(seat).toMatchObject({ wraps: true, contact: 1, meanGap: near(1, 1) });
    expect(seat.area / (3 * Math.PI * 41 ** 2)).toBeCloseTo(1, 2);
    // The limb is behind the band from where the socket is 40 mm wide to its rim.
    expect(seat.blocked).toBeCloseTo((20.5 - 9) / 61.5, 2);
    expect(warnings).toEqual([expect.stringMatching(/undercuts block the insertion/)]);
    expect(messages.take()).toEqual([]);
});

test('the seat may be a surface of its own, and the insertion any axis', async ({ dock }) => {
    const { own, sideways } = await dock(async (stage, { box, measure, plain, rig }) => {
        const { implant, analyzer } = rig(stage, { position: [0, 1, 0] });
        analyzer.seat = stage.solid('plane', { parent: implant, position: [0, -0.75, 0], scale: [5, 1, 5] });
        const part = box([0, -4, -4], [2, 4, 4]);
        const insertionAxis = new stage.pc.Vec3(-2, 0, 0);
        return {
            own: plain(await analyzer.analyze()),
            sideways: await measure(stage, { part, insertionAxis, position: [33, -15, 0] })
        };
    });
    expect(own.seat).toMatchObject({ area: near(25), meanGap: near(0.25) });
    expect(sideways.seat).toMatchObject({ area: near(64), meanGap: near(3) });
});

test('results are the same under rigid motion, mirroring, other units and triangle order', async ({ dock }) => {
    const [first, ...others] = await dock(
        async (stage, { PEG, PLATE, faces, flipped, measure, moved }) => {
            const bone = moved(
                stage.shapes.blob(24, 0.05).map((value) => 20 * value),
                [0, -20, 0]
            );
            const variant = (place, change = (shape) => shape, size = 1, mirror = 1) =>
                measure(stage, {
                    parent: stage.entity(place),
                    target: change(bone),
                    part: change(PLATE),
                    pegs: [0, 9].map((x) => [
                        change(PEG),
                        { position: [mirror * size * x, 0, 0], angles: [0, 0, mirror * 5 * x] }
                    ]),
                    position: [mirror * size * 3, -size, size],
                    angles: [5, mirror * 20, mirror * -8],
                    side: mirror > 0 ? 'right' : 'left',
                    millimetresPerUnit: 1 / (size * Math.abs(place.scale?.[0] ?? 1))
                });
            const next = stage.shapes.random(1);
            const mirrored = (shape) => shape.map((value, i) => (i % 3 ? value : -value));
            const shuffled = (shape) =>
                faces(shape)
                    .map((face) => [next(), face])
                    .sort(([a], [b]) => a - b)
                    .flatMap(([, face]) => face.flat());
            return [
                await variant({}),
                await variant({ position: [1e6, -4e5, 3e5], angles: [30, 70, -110] }),
                await variant({ position: [1000, 0, 0], scale: [0.001, 0.001, 0.001] }),
                await variant({}, (shape) => shape.map((value) => value / 1000), 0.001),
                await variant({ scale: [-1, 1, 1] }),
                await variant({}, (shape) => flipped(mirrored(shape)), 1, -1),
                await variant({}, mirrored, 1, -1),
                await variant({}, shuffled)
            ];
        },
        { warns: /collapsed|flipped/ }
    );
    const numbers = ({ seat, pegs, angles, reaming }) => [
        ...[seat.contact, seat.gap, seat.penetration, seat.minGap, seat.maxGap, seat.meanGap, reaming.depth],
        ...pegs.flatMap((peg) => [peg.clearance, peg.wallClearance, peg.breachDepth / 10, peg.lengthInside]),
        ...Object.values(angles)
    ];
    expect(first.pegs.map(({ status }) => status)).toEqual(['contained', 'perforating']);
    expect(Math.min(first.seat.contact, first.seat.gap, first.seat.penetration)).toBeGreaterThan(0.01);
    for (const other of others) {
        expect(numbers(other)).toEqual(numbers(first).map((value) => near(value)));
    }
});

test('every size of map gives the same shares', async ({ dock, messages }) => {
    const shares = await dock(async (stage, { measure }) => {
        const results = [];
        for (const resolution of [64, 200, 1024, 5000]) {
            results.push(
                await measure(stage, { resolution, angles: [0, 0, 10], position: [0, 0.5 * Math.cos(Math.PI / 18), 0] })
            );
        }
        return results.map(({ resolution, seat }) => [resolution, seat.gap]);
    });
    // The gap is 0.5 along the middle of the plate, which falls between two columns of samples.
    expect(shares).toEqual([64, 200, 1024, 1024].map((resolution) => [resolution, near(0.5, 5)]));
    expect(messages.take()).toEqual([expect.stringMatching(/^warning: .*resolution is 5000, so 1024 is used/)]);
});
