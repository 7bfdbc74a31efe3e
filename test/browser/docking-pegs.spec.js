import { expect, test } from '../support/docking-fixtures.js';

const near = (value, digits = 3) => expect.closeTo(value, digits);

test('pegs are contained, proud, perforating or outside, by the closed-form distances', async ({ dock }) => {
    const { pegs, failures } = await dock((stage, { PEG, box, cylinder, measure }) =>
        measure(stage, {
            part: box([-40, 0, -10], [60, 3, 10]),
            minWallClearance: 1,
            pegs: [
                [PEG, { position: [20, 0, 0] }],
                [PEG, { position: [27.5, 0, 0] }],
                [PEG, { position: [-29, 0, 0] }],
                [cylinder(2, 1, -33), {}],
                [PEG, { position: [50, 0, 0] }]
            ]
        })
    );
    expect(pegs).toMatchObject([
        {
            status: 'contained',
            safe: true,
            clearance: near(2),
            wallClearance: near(8),
            breachDepth: 0,
            point: undefined
        },
        { status: 'contained', safe: false, clearance: near(0.5), wallClearance: near(0.5), pegDistance: near(3.5) },
        {
            status: 'perforating',
            clearance: 0,
            breachDepth: near(1, 2),
            point: [near(-31, 2), expect.any(Number), near(0, 1)]
        },
        { status: 'perforating', breachDepth: near(3, 2), lengthInside: near(30) },
        { status: 'outside', clearance: near(18), breachDepth: near(22, 2), lengthInside: 0 }
    ]);
    expect(pegs[0]).toMatchObject({ lengthInside: near(10), entryLength: near(3) });
    expect(failures.filter(({ kind }) => kind === 'peg')).toHaveLength(4);
});

test('entering is no breach, until more than the entry zone is out', async ({ dock }) => {
    const statuses = await dock(async (stage, { PEG, measure }) => {
        const results = [];
        for (const height of [0, 1.99, 2.01, 9.9, 10.1]) {
            results.push((await measure(stage, { pegs: [[PEG]], position: [0, height, 0] })).pegs[0]);
        }
        return results;
    });
    expect(statuses.map(({ status }) => status)).toEqual(['contained', 'contained', 'proud', 'proud', 'outside']);
    expect(statuses[3]).toMatchObject({ breachDepth: near(7.9, 2), wallClearance: near(28) });
});

test('a peg that is out by a sliver, along a wall parallel to it, is perforating', async ({ dock }) => {
    const pegs = await dock(async (stage, { PEG, measure }) => {
        const at = async (x) => (await measure(stage, { pegs: [[PEG]], position: [x, 0, 0] })).pegs[0];
        return [await at(27.999), await at(28.001)];
    });
    expect(pegs).toMatchObject([
        { status: 'contained', clearance: near(0.001, 5) },
        { status: 'perforating', breachDepth: near(0.001, 4) }
    ]);
});

test('the deepest breach of a dense, ribbed peg is found', async ({ dock }) => {
    const { pegs } = await dock((stage, { lathe, measure }) => {
        // Of 150 ribs, one stands 0.03 mm higher.
        const ribs = Array.from({ length: 301 }, (_, i) => [i % 2 ? (i === 201 ? 2.03 : 2) : 1.8, -i / 15]);
        return measure(stage, { pegs: [[lathe([[0, 0], ...ribs, [0, -20]], 64)]], position: [29, 0, 0] });
    });
    expect(pegs).toMatchObject([
        { status: 'perforating', breachDepth: near(1.03, 2), point: [near(31.03, 2), near(-13.4, 1), near(0, 0)] }
    ]);
});

test('cavities and second walls are found', async ({ dock }) => {
    const statuses = await dock(
        async (stage, { BLOCK, PEG, box, flipped, lathe, measure, moved, sphere }) => {
            const status = async (target, options) =>
                (await measure(stage, { target, pegs: [[PEG]], ...options })).pegs[0].status;
            const hollow = [...BLOCK, ...flipped(box([-9, -25, -9], [9, -4, 9]))];

            // A peg that is open at the back, as a marked one is, with a bubble to each side just under that opening.
            const open = lathe([
                [4, 0],
                [4, -10],
                [0, -10]
            ]);
            const offAxis = [];
            for (const [x, z] of [
                [2, 2],
                [2, -2],
                [-2, 2],
                [-2, -2]
            ]) {
                const target = [...BLOCK, ...flipped(moved(sphere(0.2, -0.8, 6), [x, 0, z]))];
                offAxis.push(await status(target, { pegs: [[open]], entryDepth: 0.2 }));
            }
            return {
                intoCavity: await status(hollow),
                insideOut: await status(flipped(hollow)),
                filled: await status(hollow, { fillCavities: true }),
                whollyInCavity: await status(hollow, { position: [0, -8, 0] }),
                roundABubble: await status([...BLOCK, ...flipped(sphere(0.5, -6, 6))]),
                twoSided: await status([...BLOCK, ...flipped(sphere(0.5, -6, 6))], {
                    pegs: [[[...PEG, ...flipped(PEG)]]]
                }),
                offAxis,
                twoWalls: await status([...box([-30, -4, -30], [30, 0, 30]), ...box([-30, -30, -30], [30, -5, 30])]),
                throughAThinWall: await status(box([-30, -1, -30], [30, 0, 30])),
                whollyInside: await status(BLOCK, { position: [0, -8, 0] })
            };
        },
        { warns: /flipped|no material/ }
    );
    expect(statuses).toEqual({
        intoCavity: 'perforating',
        insideOut: 'perforating',
        filled: 'contained',
        whollyInCavity: 'outside',
        roundABubble: 'perforating',
        twoSided: 'perforating',
        offAxis: Array(4).fill('perforating'),
        twoWalls: 'perforating',
        throughAThinWall: 'perforating',
        whollyInside: 'contained'
    });
});

test('every loose piece of a peg, a body or a keep-out counts', async ({ dock }) => {
    const { pegs, bodyInside, keepOut } = await dock(async (stage, { PEG, PLATE, box, plain, rig }) => {
        const { analyzer } = rig(stage, {
            part: [...PLATE, ...box([-9, 6, -9], [-8, 7, -8])],
            target: [...box([-30, -30, -30], [12, 0, 30]), ...box([-12, 5, -12], [-5, 8, -5])],
            pegs: [[[...PEG, ...box([13, -7, 0], [14, -6, 1])]]]
        });
        analyzer.keepOut = [stage.solid([...box([-90, 1, 0], [-80, 2, 1]), ...box([5, 1, 5], [6, 2, 6])])];
        return plain(await analyzer.analyze());
    });
    expect(pegs).toMatchObject([{ status: 'perforating', breachDepth: near(2, 2) }]);
    expect({ bodyInside, keepOut }).toMatchObject({ bodyInside: true, keepOut: [{ distance: 0 }] });
});

test('a peg has its real shape, not that of a capsule', async ({ dock }) => {
    const [flat, cone, square] = await dock(async (stage, { PEG, box, lathe, measure }) => {
        const shapes = [
            PEG,
            lathe([
                [0, 0],
                [2, 0],
                [0, -10]
            ]),
            box([-2, -10, -2], [2, 0, 2])
        ];
        const target = box([-5, -11, -5], [5, 0, 5]);
        const pegs = shapes.map((shape) => [shape, { angles: [0, 45, 0] }]);
        const deep = await measure(stage, { target: box([-5, -30, -5], [5, 0, 5]), pegs });
        return (await measure(stage, { target, pegs })).pegs.map((peg, i) => [
            peg.wallClearance,
            deep.pegs[i].wallClearance
        ]);
    });
    expect([flat, cone, square]).toEqual([3, 3.4, 5 - Math.sqrt(8)].map((side) => [near(1), near(side)]));
});

test('the entry zone follows a seat that the peg meets at a slant', async ({ dock }) => {
    const { pegs } = await dock((stage, { cylinder, measure }) =>
        measure(stage, { pegs: [[cylinder(2, 3, -15), { angles: [0, 0, 30] }]], entryDepth: 1 })
    );
    expect(pegs).toMatchObject([{ status: 'contained', clearance: near(Math.cos(Math.PI / 6)), entryLength: near(4) }]);
});

test('a screw with a head is contained by default, and a stepped peg has no head', async ({ dock }) => {
    const { screw, stepped } = await dock(async (stage, { lathe, measure, rig }) => {
        const step = (top, bottom) =>
            lathe([
                [0, top],
                [4, top],
                [4, top - 8],
                [2, top - 8],
                [2, bottom],
                [0, bottom]
            ]);
        const entity = stage.solid(step(8, -20), { name: 'Screw', angles: [0, 0, 10] });
        const { analyzer } = rig(stage, { part: null });
        const own = stage.script(entity, stage.gridwork.DockingAnalyzer, {
            target: analyzer.target,
            pegs: [entity],
            millimetresPerUnit: 1
        });
        const {
            pass,
            seat,
            pegs: [peg]
        } = await own.analyze();
        return {
            screw: { pass, area: seat.area, status: peg.status, entryLength: peg.entryLength, map: own.map },
            stepped: (await measure(stage, { pegs: [[step(0, -20)]], position: [27, 0, 0] })).pegs[0].status
        };
    });
    expect(screw).toEqual({ pass: true, area: 0, status: 'contained', entryLength: near(10), map: null });
    expect(stepped).toBe('perforating');
});

test("a peg's axis is found from its shape, slender or squat", async ({ dock }) => {
    const pegs = await dock(async (stage, { cylinder, lathe, measure }) => {
        const baked = (shape, angles) => stage.reference.placed(shape, stage.entity({ angles }));
        const screw = lathe([
            [0, 4],
            [4, 4],
            [4, 0],
            [2, 0],
            [2, -20],
            [0, -20]
        ]);
        const options = { part: null, pegAxis: 'shape', entryDepth: 1 };
        const slanted = await measure(stage, {
            ...options,
            pegs: [[baked(cylinder(1, 0, -12), [10, 0, 20])], [baked(cylinder(6, 0, -4), [0, 0, 5])]]
        });
        const sideways = await measure(stage, {
            ...options,
            position: [-30, -15, 0],
            pegs: [[baked(screw, [0, 0, 90])]]
        });
        return [...slanted.pegs, ...sideways.pegs];
    });
    expect(pegs).toMatchObject([12, 4, 20].map((length) => ({ status: 'contained', lengthInside: near(length, 2) })));
});

test('markers select the pegs of a one-piece implant', async ({ dock }) => {
    const [seated, edge] = await dock(async (stage, { lathe, plain, rig }) => {
        const { implant, analyzer } = rig(stage, {
            part: lathe([
                [0, 3],
                [10, 3],
                [10, 0],
                [2, 0],
                [2, -10],
                [0, -10]
            ])
        });
        analyzer.pegMarkers = [
            stage.entity({ name: 'Marker', parent: implant, position: [0, -4, 0], scale: [5, 8, 5] })
        ];
        const first = plain(await analyzer.analyze());
        implant.setPosition(29, 0, 0);
        return [first, plain(await analyzer.analyze())];
    });
    expect(seated).toMatchObject({ pass: true, seat: { contact: 1 }, pegs: [{ name: 'Marker', clearance: near(2) }] });
    expect(seated.seat.area / (96 * Math.PI)).toBeCloseTo(1, 1);
    expect(edge.pegs).toMatchObject([{ status: 'perforating', breachDepth: near(1, 2) }]);
});

test('entry depth and an allowed tip breach are set for each peg', async ({ dock }) => {
    const { pegs } = await dock((stage, { PEG, box, measure }) =>
        measure(stage, {
            target: box([-30, -9, -30], [9, 0, 30]),
            pegs: [-8, 0, 8].map((x) => [PEG, { position: [x, 0, 0] }]),
            pegEntryDepths: [0.5, 3],
            pegTipBreaches: [1.5, 0.5, 1.5]
        })
    );
    expect(pegs).toMatchObject([
        { status: 'perforating', safe: true, entryLength: near(1.5), breachDepth: near(1, 2) },
        { status: 'perforating', safe: false, entryLength: near(4) },
        { status: 'perforating', safe: false, entryLength: near(3) }
    ]);
});

test('any number of pegs is judged, each on its own', async ({ dock }) => {
    const statuses = await dock(async (stage, { cylinder, measure }) => {
        const pegs = Array.from({ length: 70 }, (_, i) => [
            cylinder(0.2, 0, i % 3 ? -10 : -40, 6),
            { position: [i / 2 - 17, 0, 0] }
        ]);
        return (await measure(stage, { pegs })).pegs.map(({ status }) => status);
    });
    expect(statuses).toEqual(Array.from({ length: 70 }, (_, i) => (i % 3 ? 'contained' : 'perforating')));
});

test('keep-outs are measured from the pegs and the body, and are no part of the target', async ({ dock }) => {
    const { keepOut, pegs, failures } = await dock(async (stage, { PEG, box, plain, rig }) => {
        const { bone, analyzer } = rig(stage, { pegs: [[PEG]] });
        analyzer.keepOut = [
            box([5, -8, -20], [6, -7, 20]),
            box([11, 1, -20], [12, 2, 20]),
            box([-1, -6, -20], [1, -5, 20]),
            box([-0.1, -6, -0.1], [0.1, -5, 0.1]),
            box([-50, -50, -50], [50, 50, 50])
        ].map((shape) => stage.solid(shape, { parent: bone }));
        return plain(await analyzer.analyze());
    });
    expect(keepOut).toMatchObject(
        [3, 1, 0, 0, 0].map((distance) => ({ distance: near(distance), safe: distance > 2 }))
    );
    expect(pegs[0].wallClearance).toBeCloseTo(20);
    expect(failures.map(({ kind }) => kind)).toEqual(Array(4).fill('keepOut'));
});
