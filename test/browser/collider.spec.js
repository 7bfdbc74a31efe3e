import { expect, test } from '../support/fixtures.js';

test('it reads every vertex format and primitive type, and skips points and lines', async ({ run }) => {
    const reports = await run(async (stage) => {
        const { pc, device, shapes, reference } = stage;
        const next = shapes.random(1);
        const vertices = Array.from({ length: 12 }, () => [0, 1, 2].map(() => Math.floor(200 * next()) - 100));
        const pick = (...indices) => indices.flatMap((index) => vertices[index]);

        /** The vertices, each behind a colour, as one of the engine's data types. */
        const interleaved = (type, normalize, encode = (value) => value) => {
            const components = type === pc.TYPE_FLOAT32 ? 3 : 4;
            const format = new pc.VertexFormat(device, [
                { semantic: pc.SEMANTIC_COLOR, components: 4, type: pc.TYPE_UINT8, normalize: true },
                { semantic: pc.SEMANTIC_POSITION, components, type, normalize }
            ]);
            const Type = pc.typedArrayTypes[type];
            const data = new Type((12 * format.size) / Type.BYTES_PER_ELEMENT).fill(77);
            vertices.forEach((vertex, i) =>
                data.set(vertex.map(encode), (i * format.size + 4) / Type.BYTES_PER_ELEMENT)
            );
            return new pc.VertexBuffer(device, format, 12, { data: data.buffer });
        };
        const mesh = (vertexBuffer, primitive, indices) => {
            const mesh = new pc.Mesh(device);
            mesh.vertexBuffer = vertexBuffer;
            mesh.primitive[0] = {
                type: pc.PRIMITIVE_TRIANGLES,
                base: 0,
                baseVertex: 0,
                count: 12,
                indexed: Boolean(indices),
                ...primitive
            };
            if (indices) {
                const format = indices instanceof Uint16Array ? pc.INDEXFORMAT_UINT16 : pc.INDEXFORMAT_UINT32;
                mesh.indexBuffer[0] = new pc.IndexBuffer(
                    device,
                    format,
                    indices.length,
                    pc.BUFFER_STATIC,
                    indices.buffer
                );
            }
            return mesh;
        };
        const floats = () => interleaved(pc.TYPE_FLOAT32, false);
        const all = vertices.flat();
        const cases = {
            unindexed: [mesh(floats()), all],
            integers: [mesh(interleaved(pc.TYPE_INT16, false)), all],
            signedBytes: [mesh(interleaved(pc.TYPE_INT8, true)), all.map((value) => value / 127)],
            unsignedShorts: [
                mesh(interleaved(pc.TYPE_UINT16, true, (value) => 300 * (value + 100))),
                all.map((value) => (300 * (value + 100)) / 65535)
            ],
            halves: [mesh(interleaved(pc.TYPE_FLOAT16, false, pc.FloatPacking.float2Half)), all],
            range: [mesh(floats(), { base: 3, count: 6 }), pick(3, 4, 5, 6, 7, 8)],
            indexedRange: [
                mesh(floats(), { base: 2, baseVertex: 4, count: 6 }, Uint32Array.of(0, 0, 7, 1, 3, 2, 5, 0, 0, 0)),
                pick(11, 5, 7, 6, 9, 4)
            ],
            strip: [
                mesh(floats(), { type: pc.PRIMITIVE_TRISTRIP, base: 1, count: 5 }),
                pick(1, 2, 3, 2, 3, 4, 3, 4, 5)
            ],
            restartedStrip: [
                mesh(floats(), { type: pc.PRIMITIVE_TRISTRIP, count: 8 }, Uint16Array.of(0, 1, 2, 3, 65535, 7, 8, 9)),
                pick(0, 1, 2, 1, 2, 3, 7, 8, 9)
            ],
            fan: [
                mesh(floats(), { type: pc.PRIMITIVE_TRIFAN, base: 1, count: 5 }, Uint16Array.of(0, 9, 2, 4, 6, 8)),
                pick(9, 2, 4, 9, 4, 6, 9, 6, 8)
            ]
        };

        const reports = {};
        for (const [name, [mesh, triangles]] of Object.entries(cases)) {
            const entity = stage.solid(mesh);
            for (const type of [pc.PRIMITIVE_POINTS, pc.PRIMITIVE_LINES, pc.PRIMITIVE_LINESTRIP]) {
                stage.solid(stage.mesh(triangles.toReversed(), type), { parent: entity });
            }
            const collider = stage.collider(entity);
            const { wrong, hits } = await reference.checkTraces(
                collider,
                triangles,
                shapes.segmentsRound(triangles, 200, next)
            );
            reports[name] = { wrong, hits: hits >= 100, triangles: collider.stats.triangles - triangles.length / 9 };
        }
        return reports;
    });
    expect(Object.keys(reports)).toHaveLength(10);
    for (const [name, report] of Object.entries(reports)) {
        expect(report, name).toEqual({ wrong: [], hits: true, triangles: 0 });
    }
});

test('it takes batched meshes once, models, and each of a thousand instances', async ({ run }) => {
    const { batches, stats, report } = await run(async (stage) => {
        const { pc, app, device, shapes, reference } = stage;
        const next = shapes.random(2);
        stage.camera({ position: [0, 0, 30] });
        const group = app.batcher.addGroup('Boxes', false, 100);
        [-2, 0, 2].forEach((x) => (stage.solid('box', { position: [x, 0, 0] }).render.batchGroupId = group.id));
        const triangles = reference.renderedTriangles(stage.world);

        const model = stage.entity({ position: [0, 3, 0] });
        model.addComponent('model', { type: 'box' });
        triangles.push(...reference.placed(triangles.slice(108, 216), model));

        const form = shapes.soup(2, next);
        const crowd = stage.solid(form, { angles: [0, 40, 0], scale: [1, 2, -1] });
        const matrices = new Float32Array(16 * 1001);
        for (let i = 0; i < 1000; i++) {
            const copy = stage.entity({
                parent: crowd,
                position: shapes.direction(next).map((value) => 5 * value),
                angles: [360 * next(), 360 * next(), 0],
                scale: [1, 0.5 + next(), i % 2 ? 1 : -1]
            });
            matrices.set(copy.getLocalTransform().data, 16 * i);
            triangles.push(...reference.placed(form, copy));
        }
        const [instanced] = crowd.render.meshInstances;
        instanced.setInstancing(
            new pc.VertexBuffer(device, pc.VertexFormat.getDefaultInstancingFormat(device), 1001, { data: matrices })
        );
        instanced.instancingCount = 1000;
        crowd.render.layers = [];

        const collider = stage.collider(app.root);
        stage.step(1);
        const report = await reference.checkTraces(collider, triangles, shapes.segmentsRound(triangles, 1500, next));
        return { batches: app.batcher._batchList.length, stats: collider.stats, report };
    });
    expect(batches).toBe(1);
    expect(stats).toMatchObject({ bodies: 1004, triangles: 2048 });
    expect(report.wrong).toEqual([]);
    expect(report.hits).toBeGreaterThan(750);
});

test('it skips what is tagged, disabled, a backdrop or a glow, and takes what is hidden', async ({ run }) => {
    const hit = await run(async (stage) => {
        const { pc } = stage;
        const cases = {
            plain: () => null,
            tagged: (entity) => entity.tags.add('no-collide'),
            underTagged: (entity) => entity.parent.tags.add('no-collide'),
            otherTag: (entity) => entity.tags.add('ghost'),
            disabledEntity: (entity) => (entity.parent.enabled = false),
            disabledRender: (entity) => (entity.render.enabled = false),
            invisible: (entity) => (entity.render.meshInstances[0].visible = false),
            noLayer: (entity) => (entity.render.layers = []),
            backdrop: (entity) => (entity.render.layers = [pc.LAYERID_SKYBOX, pc.LAYERID_UI, pc.LAYERID_IMMEDIATE]),
            alsoInWorld: (entity) => (entity.render.layers = [pc.LAYERID_UI, pc.LAYERID_WORLD]),
            glow: (entity) => (entity.render.meshInstances[0].material.blendType = pc.BLEND_ADDITIVE),
            alphaGlow: (entity) => (entity.render.meshInstances[0].material.blendType = pc.BLEND_ADDITIVEALPHA),
            glass: (entity) => (entity.render.meshInstances[0].material.blendType = pc.BLEND_NORMAL)
        };
        Object.entries(cases).forEach(([name, change], x) =>
            change(stage.solid(stage.shapes.floor(0.4), { name, parent: stage.entity(), position: [x, 0, 0] }))
        );
        const collider = stage.collider();
        const names = async () =>
            (
                await stage.namesBelow(
                    collider,
                    Object.keys(cases).map((_, x) => x)
                )
            ).filter(Boolean);
        const byDefault = await names();
        collider.excludeTag = 'ghost';
        return [byDefault, await names()];
    });
    expect(hit).toEqual([
        ['plain', 'otherTag', 'invisible', 'noLayer', 'alsoInWorld', 'glass'],
        ['plain', 'tagged', 'underTagged', 'invisible', 'noLayer', 'alsoInWorld', 'glass']
    ]);
});

test('several colliders each trace their own meshes, and particles hit them all', async ({ run }) => {
    const { names, heights, heightsWithout } = await run(async (stage) => {
        const left = stage.solid(stage.shapes.floor(0.4), { name: 'left' });
        const right = stage.solid(stage.shapes.floor(0.4), { name: 'right', position: [1, 0, 0] });
        const nested = stage.solid(stage.shapes.floor(0.4), { name: 'nested', parent: right, position: [1, 0, 0] });
        stage.solid(stage.shapes.floor(0.4), { name: 'none', position: [3, 0, 0] });
        const colliders = [left, right, nested].map((entity) => stage.collider(entity));
        const names = await Promise.all(colliders.map((collider) => stage.namesBelow(collider, [0, 1, 2, 3])));

        const drop = async (x) => {
            const [{ position }] = await stage.fire(
                stage.emitter({ speed: 0 }, { position: [x, 0.01, 0] }),
                1,
                0.5,
                30
            );
            return position[1] > 0;
        };
        const dropAll = async () => [await drop(0), await drop(1), await drop(2), await drop(3)];
        const heights = await dropAll();
        colliders[1].enabled = false;
        return { names, heights, heightsWithout: await dropAll() };
    });
    expect(names).toEqual([
        ['left', null, null, null],
        [null, 'right', 'nested', null],
        [null, null, 'nested', null]
    ]);
    expect(heights).toEqual([true, true, true, false]);
    expect(heightsWithout).toEqual([true, false, true, false]);
});

test('a trace sees the scene as it is at the call', async ({ run }) => {
    const seen = await run(async (stage) => {
        const { floor, blob } = stage.shapes;
        const tile = stage.solid(floor(0.4), { name: 'tile' });
        stage.solid(floor(0.4), { name: 'still', position: [4, 0, 0] });
        const collider = stage.collider();
        await stage.settle(collider);
        const seen = [];
        const look = async () => seen.push((await stage.namesBelow(collider, [0, 1, 2, 4])).join());

        await look();
        tile.setPosition(1, 0, 0);
        await look();
        // Large enough to be built over many tasks, and to make the atlas repack.
        const ball = stage.solid(blob(120), { name: 'ball', position: [2, 0, 0], scale: [0.3, 0.3, 0.3] });
        await look();
        tile.render.meshInstances[0].mesh = stage.mesh(floor(1.4, -0.9));
        await look();
        ball.destroy();
        await look();
        tile.setLocalScale(0, 0, 0);
        await look();
        tile.setLocalScale(0.1, 0.1, 0.1);
        stage.step(130);
        await stage.settle(collider);
        await look();
        return seen;
    });
    expect(seen).toEqual([
        'tile,,,still',
        ',tile,,still',
        ',tile,ball,still',
        'tile,tile,ball,still',
        'tile,tile,tile,still',
        ',,,still',
        ',tile,,still'
    ]);
});

test('statistics count copies of a mesh as triangles, but their grid once', async ({ run }) => {
    const [one, three] = await run(async (stage) => {
        const mesh = stage.mesh(stage.shapes.sheet(40, 50, (u, v) => [u, Math.sin(9 * u * v), v]));
        stage.solid(mesh);
        const collider = stage.collider();
        await collider.whenReady();
        const one = collider.stats;
        [1, 2].forEach((x) => stage.solid(mesh, { position: [x, 0, 0] }));
        await collider.whenReady();
        return [one, collider.stats];
    });
    expect(one).toMatchObject({ bodies: 1, triangles: 4000 });
    expect(one.cells).toBeGreaterThan(4000);
    expect(one.memoryBytes).toBeGreaterThan(48 * 4000 + 4 * one.cells);
    expect(one.buildMilliseconds).toBeGreaterThan(0);
    expect(three).toEqual({ ...one, bodies: 3, triangles: 12000 });
});

test('the debug view draws the occupied cells, and only while it is on', async ({ run }) => {
    const views = await run(async (stage) => {
        stage.resize(256, 256);
        stage.camera({ position: [0, 0, 5] }, { projection: stage.pc.PROJECTION_ORTHOGRAPHIC, orthoHeight: 2 });
        // Specks at two corners make the cells so large that the ball's are split.
        const specks = [-1, 1].flatMap((side) => [side, side, side, 0.99 * side, side, side, side, 0.99 * side, side]);
        stage.solid([...stage.shapes.blob(16, 0).map((value) => value / 8), ...specks], {
            position: [1, 0, 0],
            scale: [0.5, 1, 1]
        }).render.layers = [];
        const collider = stage.collider();
        await collider.whenReady();
        return ['coarse', 'fine', 'off'].map((debugView) => {
            collider.debugView = debugView;
            stage.step(1);
            return stage.litArea();
        });
    });
    const [coarse, fine, off] = views;
    for (const { left, right, top, bottom } of [coarse, fine]) {
        [160, 224, 64, 192].forEach((edge, i) =>
            expect(Math.abs([left, right, top, bottom][i] - edge)).toBeLessThanOrEqual(1)
        );
    }
    expect(fine.pixels).toBeGreaterThan(coarse.pixels);
    expect(off.pixels).toBe(0);
});
