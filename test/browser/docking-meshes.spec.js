import { expect, test } from '../support/docking-fixtures.js';

const near = (value, digits = 3) => expect.closeTo(value, digits);
const REPAIRS = /DockingAnalyzer on "Implant": in "Bone"/;

/** What a plate that is sunk by 0.25 mm into a sound block gives, with one peg. */
const SOUND = {
    pass: true,
    seat: { contact: 1, minGap: near(-0.25), maxGap: near(-0.25) },
    pegs: [{ status: 'contained', clearance: near(2.25), wallClearance: near(19.75), lengthInside: near(10.25) }]
};

test('defects of a closed target change no number, and are reported', async ({ dock }) => {
    const results = await dock(
        async (stage, { BLOCK, PEG, box, faces, flipped, measure }) => {
            const next = stage.shapes.random(3);
            const some = (change) => faces(BLOCK).flatMap((face, i) => (i === 6 ? change(face.flat()) : face.flat()));
            const [west, east] = [box([-30, -30, -30], [0, 0, 30]), box([0, -30, -30], [30, 0, 30])];
            const targets = {
                reversedDuplicate: some((face) => [...flipped(face), ...face]),
                twoSided: [...flipped(BLOCK), ...BLOCK],
                duplicated: [...BLOCK, ...BLOCK],
                oneFlipped: some(flipped),
                insideOut: flipped(BLOCK),
                collapsed: [...BLOCK, 0, -5, 0, 0, -5, 0, 1, -5, 1],
                notFinite: [...BLOCK, NaN, 0, 0, 1, -5, 0, 1, -5, 1],
                unwelded: BLOCK.map((value) => value + 1e-4 * next()),
                fin: [...BLOCK, -30, 0, -30, 30, 0, 30, 0, -9, 0],
                litter: [...BLOCK, -1, 9, -1, -1, 9, 1, 1, 9, 0],
                touching: [...west, ...east],
                twoSidedWithFin: [...flipped(BLOCK), ...BLOCK, -30, 0, -30, 30, 0, -30, 0, 9, -40],
                touchingInsideOut: [...west, ...flipped(east)],
                mirroredHalf: [...west, ...west.map((value, i) => (i % 3 ? value : -value))],
                otherDiagonalInsideOut: [...west, ...east.map((value, i) => (i % 3 === 2 ? -value : value))],
                touchingDuplicate: [...west, ...east, ...west],
                edgeInsideOut: [...flipped(BLOCK), ...box([30, 0, -30], [130, 100, 30])],
                stacked: [...box([-30, -6, -30], [30, 0, 30]), ...box([-40, -30, -35], [33, -6, 41])],
                overlapping: [...box([-30, -30, -30], [1, 0, 30]), ...box([-1, -30, -25], [30, 0, 25])],
                nested: [...BLOCK, ...box([-5, -20, -5], [5, -5, 5])],
                overlapInsideOut: [...BLOCK, ...flipped(box([-5, -20, -5], [50, -0.1, 5]))]
            };
            const all = {};
            for (const [name, target] of Object.entries(targets)) {
                all[name] = await measure(stage, { target, pegs: [[PEG]], position: [0, -0.25, 0] });
            }
            return all;
        },
        { warns: REPAIRS }
    );
    const reports = {
        reversedDuplicate: /duplicate.*\(1\)/,
        twoSided: /duplicate.*\(12\)/,
        duplicated: /duplicate.*\(12\)/,
        oneFlipped: /flipped.*\(1\)/,
        insideOut: /flipped.*\(12\)/,
        collapsed: /collapsed.*\(1\)/,
        notFinite: /NaN.*\(1\)/,
        unwelded: /^$/,
        edgeInsideOut: /flipped.*\(12\)/
    };
    for (const [name, result] of Object.entries(results)) {
        expect.soft(result, name).toMatchObject(SOUND);
        expect.soft(result.warnings.join(), name).toMatch(reports[name] ?? /bound no material/);
    }
});

test('a gap ends at the narrowest slit, and passes where shells overlap or touch', async ({ dock }) => {
    const gaps = await dock(
        async (stage, { box, rig }) => {
            // The lower block's top rises through the upper one's bottom, by a fifth of a micrometre from side to side.
            const lean = (value, i, all) => (i % 3 === 1 && value === -1 ? -1 + all[i - 1] / 3e5 : value);
            const rows = [];
            for (const lower of [box([-30, -30, -30], [30, -1, 30]).map(lean), box([-20, -30, -20], [20, -1, 20])]) {
                const target = [...box([-25, -1, -25], [25, 0, 25]), ...lower];
                const { analyzer } = rig(stage, { target, position: [0, -3, 0], resolution: 64 });
                await analyzer.analyze();
                rows.push([0.01, 0.49, 0.51, 0.99].map((across) => analyzer.map.gapAt(across, 0.3)));

                // By closest point, so narrow a slit is no surface.
                analyzer.metric = 'closest';
                const { minGap, maxGap } = (await analyzer.analyze()).seat;
                rows.push([minGap, maxGap]);
            }
            return rows;
        },
        { warns: REPAIRS }
    );
    const expected = [
        [-2, -2, -3, -3],
        [-3, -3],
        [-3, -3, -3, -3],
        [-3, -3]
    ];
    expect(gaps).toEqual(expected.map((row) => row.map((gap) => near(gap))));
});

test('a mesh that is edited in place is measured again', async ({ dock }) => {
    const gaps = await dock(async (stage, { BLOCK, moved, rig }) => {
        const mesh = new stage.pc.Mesh(stage.device);
        const indices = Array.from({ length: 36 }, (_, i) => i);
        const { analyzer } = rig(stage, { target: mesh });
        const gapAfter = async (edit) => {
            edit();
            mesh.update();
            return (await analyzer.analyze()).seat.meanGap;
        };
        return [
            await gapAfter(() => [
                mesh.setPositions([...BLOCK, ...moved(BLOCK, [0, -5, 0])]),
                mesh.setIndices(indices)
            ]),
            await gapAfter(() => mesh.setIndices(indices.map((i) => i + 36))),
            await gapAfter(() => mesh.setPositions([...BLOCK, ...moved(BLOCK, [0, -2, 0])]))
        ];
    });
    expect(gaps).toEqual([near(0), near(5), near(2)]);
});

test('no point round a box of twelve triangles is on the wrong side', async ({ dock }) => {
    const wrong = await dock(async (stage, { box, rig, seatPoint }) => {
        const { implant, analyzer } = rig(stage, {
            target: box([-4, -4, -4], [4, 4, 4]),
            metric: 'closest',
            resolution: 64
        });
        const next = stage.shapes.random(4);
        const found = { inside: 0, outside: 0, wrong: 0 };
        for (let pose = 0; pose < 12; pose++) {
            implant.setPosition(0, 8 * next() - 4, 0);
            implant.setEulerAngles(360 * next(), 360 * next(), 360 * next());
            await analyzer.analyze();
            for (let i = 0; i < 4096; i++) {
                const [u, v] = [i % 64, i >> 6].map((n) => (n + 0.5) / 64);
                const past = seatPoint(implant, analyzer.map, u, v).map((value) => Math.abs(value) - 4);
                const exact = Math.min(Math.max(...past), 0) + Math.hypot(...past.map((value) => Math.max(value, 0)));
                const gap = analyzer.map.gapAt(u, v);
                found[
                    Math.abs(gap - exact) > 0.001 || (exact < 0 && !(gap < 0))
                        ? 'wrong'
                        : gap < 0
                          ? 'inside'
                          : 'outside'
                ]++;
            }
        }
        return found;
    });
    expect(wrong.wrong).toBe(0);
    expect(Math.min(wrong.inside, wrong.outside)).toBeGreaterThan(3000);
});

test('a line through an edge or a vertex crosses once @conformance', async ({ dock }) => {
    const { seat, pegs } = await dock((stage, { PEG, arc, lathe, measure }) => {
        // The peg's axis runs through both poles, and the samples on the diagonals along meridians.
        const target = lathe([[0, 0], [5, 0], [10, 0], ...arc(20, 0, 90, 180, 4)], 8);
        return measure(stage, { target, pegs: [[PEG]], position: [0, -0.25, 0], resolution: 65 });
    });
    expect(seat).toMatchObject(SOUND.seat);
    expect(pegs).toMatchObject([{ status: 'contained', lengthInside: near(10.25) }]);
});

test('what depends on a hole is unknown, and the rest is measured @conformance', async ({ dock }) => {
    const { pinhole, into, under } = await dock(
        async (stage, { PEG, lathe, measure }) => {
            const holed = (top, bottom, depth) => ({
                target: lathe([
                    [top, 0],
                    [30, 0],
                    [30, -depth],
                    [bottom, -depth]
                ]),
                pegs: [[PEG]],
                position: [0, -0.25, 0]
            });
            return {
                pinhole: await measure(stage, holed(0, 1, 30)),
                into: await measure(stage, holed(0, 15, 12)),
                under: await measure(stage, holed(5, 0, 30))
            };
        },
        { warns: /holes were bridged/ }
    );
    expect(pinhole).toMatchObject({ ...SOUND, warnings: [expect.stringMatching(/holes/)] });
    expect(into).toMatchObject({ pass: false, seat: SOUND.seat, pegs: [{ status: 'unknown' }] });
    expect(under).toMatchObject({
        pass: false,
        seat: { unknown: near(Math.PI / 16, 2) },
        pegs: [{ status: 'unknown' }]
    });
});

test('a scan that encloses nothing is a sheet, whose front is outside', async ({ dock }) => {
    const { over, under, back, bowl } = await dock(
        async (stage, { PEG, arc, flipped, lathe, measure }) => {
            const target = stage.shapes.floor(30);
            return {
                over: await measure(stage, { target, pegs: [[PEG]], position: [0, 12, 0] }),
                under: await measure(stage, { target, pegs: [[PEG]], position: [0, -1, 0] }),
                back: await measure(stage, { target: flipped(target), position: [0, 1, 0] }),
                bowl: await measure(stage, { target: flipped(lathe(arc(20, 0, 40, 180, 70), 128)) })
            };
        },
        { warns: /measured as sheets/ }
    );
    expect(over).toMatchObject({ seat: { gap: 1, meanGap: near(12) }, pegs: [{ status: 'outside' }] });
    expect(under).toMatchObject({ seat: { penetration: 1, meanGap: near(-1) }, pegs: [{ status: 'unknown' }] });
    expect(back.seat.unknown).toBe(1);
    expect(bowl.seat).toMatchObject({ gap: 1, maxGap: near(20, 1) });
});

test('a target of several meshes may hold the part, and be instanced', async ({ dock }) => {
    const result = await dock(
        async (stage, { PEG, box, plain, rig }) => {
            const { pc } = stage;
            const { bone, analyzer } = rig(stage, {
                target: box([-30, -30, -30], [-10, 0, 30]),
                pegs: [[PEG]],
                position: [0, -0.25, 0]
            });
            const data = new Float32Array([0, 20].flatMap((x) => [...new pc.Mat4().setTranslate(x, 0, 0).data])).buffer;
            const format = pc.VertexFormat.getDefaultInstancingFormat(stage.device);
            bone.render.meshInstances[0].setInstancing(new pc.VertexBuffer(stage.device, format, 2, { data }));
            stage.solid('box', { position: [20, -15, 0], scale: [-20, 30, 60] });
            analyzer.target = stage.world;
            return plain(await analyzer.analyze());
        },
        { warns: /duplicate|no material/ }
    );
    expect(result).toMatchObject(SOUND);
});

test('a skinned or morphed target is measured as posed', async ({ dock }) => {
    const gaps = await dock(async (stage, { BLOCK, rig }) => {
        const { pc, device } = stage;
        const count = BLOCK.length / 3;
        const mesh = new pc.Mesh(device);
        mesh.setPositions(BLOCK);
        mesh.setVertexStream(pc.SEMANTIC_BLENDINDICES, Array(4 * count).fill(0), 4, count, pc.TYPE_UINT8);
        mesh.setVertexStream(pc.SEMANTIC_BLENDWEIGHT, Array(4 * count).fill(0.25), 4, count);
        mesh.update();
        mesh.skin = new pc.Skin(device, [new pc.Mat4()], ['Joint']);
        mesh.morph = new pc.Morph(
            [new pc.MorphTarget({ deltaPositions: BLOCK.map((_, i) => (i % 3 === 1 ? -4 : 0)), preserveData: true })],
            device
        );
        const { bone, analyzer } = rig(stage, { target: mesh });
        const [meshInstance] = bone.render.meshInstances;
        const joint = stage.entity({ name: 'Joint', parent: bone });
        meshInstance.morphInstance = new pc.MorphInstance(mesh.morph);
        meshInstance.skinInstance = Object.assign(new pc.SkinInstance(mesh.skin), { bones: [joint] });
        const gap = async () => (await analyzer.analyze()).seat.meanGap;
        const atRest = await gap();
        joint.setLocalPosition(0, -3, 0);
        const skinned = await gap();
        meshInstance.morphInstance.setWeight(0, 0.5);
        return [atRest, skinned, await gap()];
    });
    expect(gaps).toEqual([near(0), near(3), near(5)]);
});

test('implausible sizes point to the units', async ({ dock, messages }) => {
    const { warnings } = await dock((stage, { BLOCK, measure }) =>
        measure(stage, { target: BLOCK.map((value) => value / 1000) })
    );
    expect(warnings).toEqual([expect.stringMatching(/0\.0900 mm across.*implausible.*millimetresPerUnit/)]);
    expect(messages.take()).toHaveLength(1);
});
