import { Color, math, Vec3 } from 'playcanvas';
import type { Entity, GraphicsDevice } from 'playcanvas';

import { blend, ellipsoid, hash, length, noise, smoothMax, smoothMin } from '../common/distance-fields.js';
import type { Field } from '../common/distance-fields.js';
import { createSolid } from '../common/isosurface.js';

// In metres: two lobes of rubble, with one smooth plain on top to land on.

const CRATERS = 26;
const BOULDERS = 80;
const DUST = new Color(0.6, 0.58, 0.56);
const ROCK = new Color(0.33, 0.33, 0.34);

/** The middle of the plain. */
export const LANDING_SITE = new Vec3(0, 5, 0);

const lobes = blend(3, ellipsoid([-0.5, 0, 0], [8.5, 5.6, 6.6]), ellipsoid([9, -1.2, -1.5], [4.6, 4, 4.2]));

/** 0 on the plain, and 1 away from it. */
function ruggedness(x: number, y: number, z: number): number {
    return math.smoothstep(1.6, 4, length(x, y - LANDING_SITE.y, z));
}

interface Feature {
    centre: Vec3;
    radius: number;
}

/** Places of random sizes on a surface, clear of the plain. */
function scatter(ground: Field, seed: number, count: number, least: number, most: number): Feature[] {
    return Array.from({ length: count }, (_, i) => {
        const outwards = new Vec3(hash(seed, i, 0), hash(seed, i, 1) + 0.3, hash(seed, i, 2)).normalize();
        const centre = new Vec3(i % 4 === 0 ? 9 : 0, 0, 0);
        while (ground(centre.x, centre.y, centre.z) < 0) {
            centre.addScaled(outwards, 0.05);
        }
        return { centre, radius: math.lerp(least, most, hash(seed, i, 3) ** 4) };
    }).filter(({ centre, radius }) => centre.distance(LANDING_SITE) > 2 + radius);
}

const craters = scatter(lobes, 1, CRATERS, 0.8, 2.2);

const ground: Field = (x, y, z) => {
    const rugged = ruggedness(x, y, z);
    let distance = smoothMax(lobes(x, y, z), y - LANDING_SITE.y - 3 * rugged, 0.8);
    for (const { centre, radius } of craters) {
        // A bowl with a raised rim.
        const share = length(x - centre.x, y - centre.y, z - centre.z) / radius;
        if (share < 1.6) {
            distance +=
                radius * smoothMax(0.4 * (1 - share * share) - 0.1, -0.3 * (1.6 - share) ** 2, 0.1 * (1.6 - share));
        }
    }
    return distance + 0.45 * rugged * noise(x / 3, y / 3, z / 3) + (0.1 + 0.05 * rugged) * noise(x, y, z);
};

/** Each is a sphere with flat faces cut at random. */
const boulders = scatter(ground, 2, BOULDERS, 0.36, 1).map((boulder, i) => ({
    ...boulder,
    faces: Array.from({ length: 7 }, (_, face) =>
        new Vec3(hash(i, face, 1), hash(i, face, 2), hash(i, face, 3)).normalize()
    )
}));

const asteroid: Field = (x, y, z) => {
    let distance = ground(x, y, z);
    for (const { centre, radius, faces } of boulders) {
        const [dx, dy, dz] = [x - centre.x, y - centre.y, z - centre.z];
        const round = length(dx, dy, dz) - radius;
        if (round < distance + 0.1) {
            const cut = (most: number, face: Vec3): number =>
                Math.max(most, Math.abs(face.x * dx + face.y * dy + face.z * dz) - 0.68 * radius);
            distance = smoothMin(distance, faces.reduce(cut, round), 0.06);
        }
    }
    return distance + (0.015 + 0.05 * ruggedness(x, y, z)) * noise(2.7 * x, 2.7 * y, 2.7 * z);
};

function colorAt({ x, y, z }: Vec3): Color {
    const rocky =
        0.2 + 0.3 * ruggedness(x, y, z) + 0.25 * noise(x / 2, y / 2, z / 2) + 0.15 * noise(4 * x, 4 * y, 4 * z);
    return new Color().lerp(DUST, ROCK, math.clamp(rocky, 0, 1));
}

export function createAsteroid(device: GraphicsDevice): Entity {
    const solid = { field: asteroid, cellSize: 0.13, gloss: 0.05, flatShading: true, colorAt };
    return createSolid('Asteroid', device, { ...solid, min: [-11, -7.5, -8.5], max: [15.5, 7.5, 8.5] });
}
