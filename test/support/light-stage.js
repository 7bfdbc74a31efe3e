// Builds light scenes on a Stage. A scene is a list of one-sided quads, a light, and samples with known irradiance.

import * as pc from 'playcanvas';

import { room, samplesOn } from './light-scenes.js';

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

/** Points spread evenly over a sphere, with normals that face outwards. */
export function shell(centre, radius, count = 64) {
    return Array.from({ length: count }, (_, i) => {
        const y = (2 * i + 1) / count - 1;
        const angle = i * Math.PI * (3 - Math.sqrt(5));
        const normal = [Math.sqrt(1 - y * y) * Math.cos(angle), y, Math.sqrt(1 - y * y) * Math.sin(angle)];
        return { point: normal.map((x, axis) => centre[axis] + radius * x), normal };
    });
}

/** The mean radiance in the air at some points. The read-out looks half a cell off a surface, which this undoes. */
export function meanRadiance(volume, samples) {
    const { cellSize } = volume.stats;
    const faces = [0, 1, 2].flatMap((axis) => [1, -1].map((side) => [0, 1, 2].map((i) => side * Number(i === axis))));
    const probe = (point, normal) => ({ point: point.map((x, axis) => x - 0.5 * cellSize * normal[axis]), normal });
    return brightness(
        volume,
        samples.flatMap(({ point }) => faces.map((normal) => probe(point, normal)))
    );
}

/** A diffusion or transport lattice's radiance along each of its 27 links, for each node, in the red channel. */
export async function readState(volume) {
    const { state, frame } = volume.runtime.current.solver.run.lattice;
    const planes = await Promise.all([0, 1, 2, 3, 4, 5, 6].map((plane) => state.current.read(plane, 0, frame.nodes)));
    const [width, height] = frame.dimensions;
    return Array.from({ length: frame.nodes }, (_, i) => ({
        node: [i % width, Math.floor(i / width) % height, Math.floor(i / (width * height))],
        links: Array.from({ length: 27 }, (__, link) => {
            const slot = link > 13 ? 53 - 2 * link : 2 * link;
            const word = planes[slot >> 2][4 * i + (slot & 3)];
            const velocity = [link % 3, Math.floor(link / 3) % 3, Math.floor(link / 9)].map((x) => x - 1);
            return { velocity, radiance: (word & 511) * 2 ** ((word >>> 27) - 24) };
        })
    }));
}

/** An 8-bit texture of linear RGB pixels, in one row. */
export function stripes({ device }, colors) {
    const levels = [Uint8Array.from(colors.flatMap((color) => [...color, 1].map((channel) => 255 * channel)))];
    const filters = { minFilter: pc.FILTER_NEAREST, magFilter: pc.FILTER_NEAREST, mipmaps: false };
    return new pc.Texture(device, {
        width: colors.length,
        height: 1,
        format: pc.PIXELFORMAT_SRGBA8,
        levels,
        ...filters
    });
}

/** Gives the scene a sky whose sRGB colour is a function of the column and row of an equirectangular image, from 0 to 1. */
export function setEnvironment({ device, app }, colorAt) {
    const pixels = Array.from({ length: 32 * 16 }, (_, i) => [...colorAt((i % 32) / 32, Math.floor(i / 32) / 16), 1]);
    const levels = [Uint8Array.from(pixels.flat(), (channel) => 255 * channel)];
    const image = {
        width: 32,
        height: 16,
        format: pc.PIXELFORMAT_RGBA8,
        projection: pc.TEXTUREPROJECTION_EQUIRECT,
        levels
    };
    const sky = new pc.Texture(device, { ...image, addressV: pc.ADDRESS_CLAMP_TO_EDGE });
    app.scene.envAtlas = pc.EnvLighting.generateAtlas(sky, { numReflectionSamples: 8, numAmbientSamples: 256 });
}

export const UP = [0, 1, 0];

/** A closed room of 4 units a side, about the origin unless it is placed, with a lamp in it. */
export function smallRoom(stage, { lamp = [0, 1, 0], ...properties } = {}) {
    const quads = room([-2, -2, -2], [2, 2, 2], [0.5, 0.5, 0.5]);
    const scene = { quads, light: lamp && { type: 'omni', position: lamp, intensity: 0.5, range: 100 } };
    const made = addScene(stage, scene, { size: [5, 5, 5], position: [0, 0, 0], resolution: 10, ...properties });
    return { ...made, samples: samplesOn(quads, 2) };
}

/** An asset that is yet to be loaded, from a URL of its own. */
export const binaryAsset = (bytes) =>
    new pc.Asset('room.bin', 'binary', { url: URL.createObjectURL(new Blob([bytes])) });
