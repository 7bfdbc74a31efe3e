// Builds light scenes on a Stage. A scene is a list of one-sided quads, a light, and samples with known irradiance.

import * as pc from 'playcanvas';

export * from './light-scenes.js';
export * from './path-tracer.js';

const gamma = (linear) => new pc.Color(...linear).gamma();

export function material(albedo, properties = {}) {
    const made = Object.assign(new pc.StandardMaterial(), { diffuse: gamma(albedo) }, properties);
    made.update();
    return made;
}

/** An entity with a mesh for each quad, which is wound counter-clockwise from its front. */
export function addQuads(stage, quads, options) {
    const entity = stage.entity({ name: 'Quads', ...options });
    const meshInstances = quads.map(({ corners, albedo, emission = [0, 0, 0] }) => {
        const mesh = new pc.Mesh(stage.device);
        const indices = [0, 1, 2, 0, 2, 3];
        mesh.setPositions(corners.flat());
        mesh.setNormals(pc.calculateNormals(corners.flat(), indices));
        mesh.setUvs(0, [0, 0, 1, 0, 1, 1, 0, 1]);
        mesh.setIndices(indices);
        mesh.update();
        return new pc.MeshInstance(mesh, material(albedo, { emissive: gamma(emission) }));
    });
    entity.addComponent('render', { meshInstances });
    return entity;
}

/** The engine's shadow maps play no part in the volume, so they are left off. */
export function addLight(stage, { type, position, direction, coneAngle, ...settings }) {
    if (type === 'ambient') {
        stage.app.scene.ambientLight = pc.Color.WHITE.clone();
        return null;
    }
    const entity = stage.entity({ name: 'Lamp', position });
    if (direction) {
        entity.setRotation(new pc.Quat().setFromDirections(pc.Vec3.DOWN, new pc.Vec3(direction).normalize()));
    }
    const cone = coneAngle && { innerConeAngle: coneAngle, outerConeAngle: coneAngle };
    entity.addComponent('light', { type, falloffMode: pc.LIGHTFALLOFF_INVERSESQUARED, ...cone, ...settings });
    return entity;
}

/** `size` and `position` are arrays; any other property goes to the script. */
export function addVolume(stage, { size, position, angles, ...properties } = {}) {
    const entity = stage.entity({ name: 'Volume', position, angles });
    return stage.script(entity, stage.gridwork.LbmLightVolume, {
        ...(size && { size: new pc.Vec3(size) }),
        ...properties
    });
}

/** Sets a scene up, with a volume that by default spans 0 to 100. */
export function addScene(stage, { quads, light }, properties) {
    return {
        walls: addQuads(stage, quads),
        lamp: light && addLight(stage, light),
        volume: addVolume(stage, { size: [100, 100, 100], position: [50, 50, 50], resolution: 32, ...properties })
    };
}

/** The RGB at each of some `{ point, normal }`. */
export async function sample(volume, samples) {
    const flat = (key) => Float32Array.from(samples.flatMap((it) => it[key]));
    const values = await volume.sampleIrradiance(flat('point'), flat('normal'));
    return samples.map((_, i) => [...values.subarray(3 * i, 3 * i + 3)]);
}

export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const mean = (values) => sum(values) / values.length;

/** The mean of all channels at some samples. */
export const brightness = async (volume, samples) => mean((await sample(volume, samples)).flat());

export async function settledBrightness(volume, samples) {
    await volume.converge();
    return brightness(volume, samples);
}

/** The mean over samples of the summed error of their channels, as a share of the reference's sum. */
export const score = (values, references) =>
    mean(
        references.map(
            (reference, i) => sum(reference.map((channel, c) => Math.abs(values[i][c] - channel))) / sum(reference)
        )
    );

/** The score of each room of a scene. */
export async function scoreRooms(volume, samples) {
    const scores = [];
    for (const room of new Set(samples.map((it) => it.room ?? 0))) {
        const inRoom = samples.filter((it) => (it.room ?? 0) === room);
        scores[room] = score(
            await sample(volume, inRoom),
            inRoom.map((it) => it.irradiance)
        );
    }
    return scores;
}

/** Steps frames, with a pause after each in which reads can come back. */
export async function runFrames(stage, frames, each = () => undefined) {
    for (let frame = 0; frame < frames; frame++) {
        stage.step();
        await each(frame);
        await new Promise((resolve) => setTimeout(resolve));
    }
}

/** Leaves the stage as it was new. */
export function clear({ world, app }) {
    [...world.children, ...app.root.children.filter((child) => child !== world)].forEach((child) => child.destroy());
    Object.assign(app.scene, {
        ambientLight: pc.Color.BLACK.clone(),
        envAtlas: null,
        skyboxRotation: pc.Quat.IDENTITY
    });
    Object.assign(app.scene, { physicalUnits: false });
}

/** A camera whose pixels are linear light times 255. */
export function addCamera(stage, options, data) {
    return stage.camera(options, { gammaCorrection: pc.GAMMA_NONE, toneMapping: pc.TONEMAP_LINEAR, ...data });
}
