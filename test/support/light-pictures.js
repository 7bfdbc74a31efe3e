import * as pc from 'playcanvas';

import { room } from './light-scenes.js';
import { addLight, addQuads, addVolume, material, mean } from './light-stage.js';

/** The share of a picture's pixels that are under a third as bright as all but one of their neighbours. */
function countSpecks({ data, width, height }) {
    const brightness = (x, y) =>
        data[4 * (x + y * width)] + data[4 * (x + y * width) + 1] + data[4 * (x + y * width) + 2];
    let specks = 0;
    for (let y = 2; y < height - 2; y++) {
        for (let x = 2; x < width - 2; x++) {
            const round = [-2, 0, 2].flatMap((dx) => [-2, 0, 2].map((dy) => brightness(x + dx, y + dy)));
            specks += 3 * brightness(x, y) + 10 < round.toSorted((a, b) => a - b)[2];
        }
    }
    return specks / (width * height);
}

/** Draws the bounced light alone on a real mesh. One that has no `eye` is stood in a room, two units across. */
export async function showRealMesh(stage, { file, eye, lamp = [1, 1.4, 1.4] }) {
    const triangles = await stage.models.loadTriangles(`/meshes/${file}`);
    const mesh = new pc.Mesh(stage.device);
    mesh.setPositions(triangles);
    mesh.setNormals(pc.calculateNormals(triangles, [...Array(triangles.length / 3).keys()]));
    mesh.update();
    const entity = stage.solid(mesh);
    entity.render.meshInstances[0].material = material([0.7, 0.6, 0.5]);
    if (!eye) {
        const scale = 1 / Math.max(...mesh.aabb.halfExtents.toArray());
        entity.setLocalScale(scale, scale, scale);
        entity.setPosition(mesh.aabb.center.clone().mulScalar(-scale));
        addQuads(stage, room([-2, -1.1, -2], [2, 2, 2]));
    }
    addLight(stage, { type: 'omni', position: lamp, range: 100, intensity: 0.8, falloffMode: pc.LIGHTFALLOFF_LINEAR });
    stage.camera({ position: eye ?? [0, 0, 1.9] }, { fov: 60 });
    await addVolume(stage, { debugView: 'indirect' }).converge();

    stage.resize(320, 320);
    const pixels = stage.capture();
    const picture = stage.device.canvas.toDataURL().split(',')[1];
    stage.resize(64, 64);
    return { picture, specks: countSpecks(pixels), mean: mean(pixels.data.filter((_, i) => i % 4 === 0)) };
}
