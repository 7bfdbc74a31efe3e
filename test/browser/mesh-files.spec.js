import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import { parseMeshFile } from '../../dist/gridwork-files.mjs';
import { expect, MESHES, test } from '../support/fixtures.js';
import {
    binaryStl,
    measure,
    obj,
    PRISM,
    PRISM_MEASURES,
    TRIANGULATED_PRISM,
    wavySheet
} from '../support/mesh-files.js';

const OBJ_URL = `data:application/octet-stream;base64,${btoa(obj(PRISM))}`;
const closeTo = (values, scale) => values.map((value) => expect.closeTo(value * scale, 4 - Math.log10(scale)));

test('bytes, a File and a binary asset become an entity, in scene units about the origin of the file', async ({
    run
}) => {
    const found = await run(
        async ({ app, pc, world }, [stl, url]) => {
            const { loadMeshFile } = await import('/dist/gridwork-files.mjs');
            const bytes = Uint8Array.from(stl);
            const entities = [
                await loadMeshFile(app, bytes.buffer),
                await loadMeshFile(app, new File([bytes], 'bone.stl'), { millimetresPerUnit: 1 }),
                await loadMeshFile(app, new pc.Asset('peg.obj.bin', 'binary', { url }), { units: 'in' })
            ];
            return entities.map((entity) => {
                world.addChild(entity);
                const [{ aabb, mesh }] = entity.render.meshInstances;
                const normals = [];
                mesh.getNormals(normals);
                return { name: entity.name, min: aabb.getMin().toArray(), max: aabb.getMax().toArray(), normals };
            });
        },
        [[...binaryStl(TRIANGULATED_PRISM)], OBJ_URL]
    );

    expect(found.map(({ name }) => name)).toEqual(['mesh', 'bone.stl', 'peg.obj.bin']);
    [0.001, 1, 0.0254].forEach((scale, i) => {
        expect(found[i].min).toEqual(closeTo(PRISM_MEASURES.min, scale));
        expect(found[i].max).toEqual(closeTo(PRISM_MEASURES.max, scale));
        // Every edge of the prism is sharp: each point has three vertices, whose normals lie along the axes.
        expect(found[i].normals.filter((value) => Math.abs(value) === 1)).toHaveLength(3 * PRISM_MEASURES.points);
    });
});

test('a large file is read over many tasks, and shaded smoothly', async ({ run, stagePage }) => {
    const sheet = wavySheet(200);
    await stagePage.route('**/sheet.stl', (route) => route.fulfill({ body: binaryStl(sheet) }), { times: 1 });
    const { otherTasks, vertices } = await run(async ({ app }) => {
        const { loadMeshFile } = await import('/dist/gridwork-files.mjs');
        const bytes = await (await fetch('/sheet.stl')).arrayBuffer();
        let otherTasks = 0;
        const timer = setInterval(() => otherTasks++);
        const entity = await loadMeshFile(app, bytes);
        clearInterval(timer);
        app.root.addChild(entity);
        return { otherTasks, vertices: entity.render.meshInstances[0].mesh.vertexBuffer.numVertices };
    });
    expect(otherTasks).toBeGreaterThan(0);
    expect(vertices).toBe(sheet.points.length);
});

test('sources and options that cannot work are refused by name', async ({ run }) => {
    const errors = await run(async ({ app, pc }) => {
        const { loadMeshFile } = await import('/dist/gridwork-files.mjs');
        const huge = new File(Array(1001).fill(new Blob([new Uint8Array(1_000_000)])), 'huge.stl');
        const attempts = [
            loadMeshFile(app, huge),
            loadMeshFile(app, 'bone.stl'),
            loadMeshFile(app, new pc.Asset('bone.ply', 'gsplat')),
            loadMeshFile(app, new File(['v'], 'a.obj'), { units: 'feet' }),
            loadMeshFile(app, new File(['v'], 'a.obj'), { millimetresPerUnit: 0 })
        ];
        return (await Promise.allSettled(attempts)).map(({ reason }) => reason.message);
    });
    expect(errors).toEqual([
        expect.stringMatching(/"huge.stl".*too large/),
        expect.stringMatching(/not given as bytes. For a URL, fetch it/),
        expect.stringMatching(/"bone.ply".*gsplat asset.*Add \.bin/),
        expect.stringMatching(/"a.obj".*units is "feet"/),
        expect.stringMatching(/"a.obj".*millimetresPerUnit is 0/)
    ]);
});

test('MeshFile follows its attributes, and reports a bad file once', async ({ run, messages }) => {
    const found = await run(async (stage, url) => {
        const { MeshFile } = await import('/dist/gridwork-files.mjs');
        const { app, pc } = stage;
        const material = new pc.Asset('steel', 'material', null, { diffuse: [0, 0, 1] });
        app.assets.add(material);
        const bone = stage.entity({ name: 'Bone' });
        const script = stage.script(bone, MeshFile, { file: new pc.Asset('a.obj.bin', 'binary', { url }), material });
        const loads = [];
        script.on('load', (model) => loads.push(model.render.meshInstances[0].aabb.getMax().x));
        stage.camera();

        await script.whenReady();
        script.units = 'cm';
        stage.step();
        Object.assign(script, { units: 'm', fileSpace: 'RAS' });
        const model = await script.whenReady();
        await new Promise((resolve) => material.ready(resolve));
        stage.step();
        const isShown = bone.children.length === 1 && model.render.meshInstances[0].material === material.resource;

        app.scripts.add(MeshFile);
        const twin = bone.clone();
        stage.world.addChild(twin);
        await twin.script.meshFile.whenReady();
        const twinReach = twin.findComponents('render').map(({ meshInstances }) => meshInstances[0].aabb.getMax().x);

        script.file = new pc.Asset('empty.stl.bin', 'binary', { url: 'data:,' });
        const error = await script.whenReady().catch(({ message }) => message);
        stage.step(2);
        return { loads, isShown, twinReach, error, children: bone.children.length };
    }, OBJ_URL);

    const error = 'MeshFile on "Bone": Cannot read "empty.stl.bin": it is empty. Copy, download or export it again.';
    expect(found).toEqual({
        loads: closeTo([0.013, -10], 1),
        isShown: true,
        twinReach: closeTo([-10], 1),
        error,
        children: 0
    });
    expect(messages.take()).toEqual([`error: ${error}`]);
});

test('every real STL, PLY and OBJ has the triangles, size and volume that its catalogue gives @full', () => {
    const names = readdirSync(MESHES, { recursive: true }).filter((name) => /\.(?:stl|ply|obj)$/i.test(name));
    const catalogue = readFileSync(join(MESHES, 'README.md'), 'utf8').split('\n');
    expect(names.length).toBeGreaterThan(0);

    for (const name of names) {
        const cells = catalogue.find((line) => line.startsWith(`| \`${name}\``)).split(' | ');
        const [triangles, , , size, volume] = cells.slice(4);
        const read = () => measure(parseMeshFile(readFileSync(join(MESHES, name)), name));
        if (triangles === '0') {
            expect(read, name).toThrow('no faces');
            continue;
        }
        const found = read();
        const sizes = found.max.map((max, axis) => Number((max - found.min[axis]).toPrecision(4)));
        expect.soft([found.triangles, sizes.join(' x ')], name).toEqual([Number(triangles), size]);
        if (volume !== '-') {
            expect.soft(found.volume / Number(volume), name).toBeCloseTo(1, 4);
        }
    }
});
