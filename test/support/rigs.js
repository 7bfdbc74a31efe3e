// Skinned and morphed meshes for tests, each with its pose worked out apart from the product.

import * as pc from 'playcanvas';

import { placed } from './reference.js';

/**
 * A shape on two bones that both start at its origin.
 *
 * @param share - Gives the second bone's weight from a vertex's x, y and z.
 */
export function skinned(stage, triangles, share, options) {
    const weights = triangles.flatMap((_, i) => (i % 3 ? [] : [Math.fround(share(...triangles.slice(i, i + 3)))]));
    const mesh = new pc.Mesh(stage.device);
    mesh.setPositions(triangles);
    mesh.setNormals(triangles.map((_, i) => Number(i % 3 === 1)));
    mesh.setVertexStream(
        pc.SEMANTIC_BLENDINDICES,
        weights.flatMap(() => [0, 1, 0, 0]),
        4,
        undefined,
        pc.TYPE_UINT8
    );
    mesh.setVertexStream(
        pc.SEMANTIC_BLENDWEIGHT,
        weights.flatMap((weight) => [1 - weight, weight, 0, 0]),
        4
    );
    mesh.update();
    mesh.skin = new pc.Skin(stage.device, [new pc.Mat4(), new pc.Mat4()], ['First', 'Second']);

    const entity = stage.solid(mesh, options);
    const bones = mesh.skin.boneNames.map((name) => stage.entity({ name, parent: entity }));
    entity.render.meshInstances[0].skinInstance = Object.assign(new pc.SkinInstance(mesh.skin), { bones });
    const posed = () => {
        const [first, second] = bones.map((bone) => placed(triangles, bone));
        return first.map((value, i) => value + weights[Math.floor(i / 3)] * (second[i] - value));
    };
    return { entity, bones, posed };
}

/** A shape with a morph target for each of some other shapes. */
export function morphed(stage, triangles, targets, options) {
    const deltas = targets.map((target) => Float32Array.from(target, (value, i) => value - triangles[i]));
    const mesh = stage.mesh(triangles);
    mesh.morph = new pc.Morph(
        deltas.map((deltaPositions) => new pc.MorphTarget({ deltaPositions })),
        stage.device
    );
    const entity = stage.solid(mesh, options);
    const morph = new pc.MorphInstance(mesh.morph);
    entity.render.meshInstances[0].morphInstance = morph;
    const moved = (value, i) => deltas.reduce((sum, delta, target) => sum + morph.getWeight(target) * delta[i], value);
    return { entity, morph, posed: () => placed(triangles.map(moved), entity) };
}

/** Starts the engine's physics, on the real Ammo, and without gravity. */
export async function startPhysics({ app }) {
    window.Ammo ??= (await import('/node_modules/sync-ammo/dist/ammo.module.js')).default;
    app.systems.rigidbody.onLibraryLoaded();
    app.systems.rigidbody.gravity.set(0, 0, 0);
}
