import { Color, math } from 'playcanvas';
import type { Entity, GraphicsDevice, Vec3 } from 'playcanvas';

import { blend, ellipsoid, length, limb, noise, plate, smoothMax, smoothMin } from '../common/distance-fields.js';
import type { Field } from '../common/distance-fields.js';
import { createSolid } from '../common/isosurface.js';
import { ModelBuilder } from '../common/model-builder.js';
import { tube } from '../common/shapes.js';
import type { Triple } from '../common/shapes.js';

// A right shoulder blade, in millimetres from the middle of its socket: X is anterior, Y superior and Z lateral.

export const SOCKET_RADIUS = 32;

const BONE = new Color(0.87, 0.8, 0.67);
const STAIN = new Color(0.76, 0.65, 0.49);
const SOCKET = new Color(0.93, 0.89, 0.82);

/** The bone behind the socket: pear-shaped at the rim, and narrowing into the blade. */
const vault: Field = (x, y, z) => {
    const narrowing = math.smoothstep(-2, 38, -z);
    const halfWidth = math.lerp(14.4, 2, narrowing) * (1 - 0.009 * math.clamp(y, -20, 20));
    const halfHeight = math.lerp(19.6, 14, narrowing);
    const wall = (length(x / halfWidth, y / halfHeight) - 1) * halfWidth;
    return smoothMax(wall, -z - 40, 4);
};

/** The back of the socket is worn a little deeper, as in arthritis. */
const socket: Field = (x, y, z) => {
    const wear = 0.9 * Math.exp(-(((x + 8) / 6) ** 2 + ((y + 4) / 10) ** 2));
    return length(x, y, Math.min(z - SOCKET_RADIUS, 0)) - SOCKET_RADIUS - wear;
};

const flatBlade = blend(
    5,
    plate(1.7, [0, 13, -22], [0, 13, -100], [0, -45, -103], [0, -112, -88], [0, -16, -16]),
    plate(1.6, [0, 10, -36], [0, 24, -42], [0, 37, -82], [0, 10, -101]),
    limb([0, -15, -12, 5.5], [0, -36, -30, 5.5], [0, -84, -66, 4], [0, -104, -76, 3.6], [0, -113, -88, 3]),
    limb([0, -113, -88, 2.8], [0, -80, -98, 2], [0, -45, -104, 1.9], [0, 10, -102, 2.4], [0, 37, -83, 2.2])
);

/** Curved to lie on the ribs. */
const blade: Field = (x, y, z) => flatBlade(x - bladeOffset(y, z), y, z);

function bladeOffset(y: number, z: number): number {
    return math.smoothstep(20, 70, -z) * (0.0022 * (y + 25) ** 2 + 0.002 * (z + 60) ** 2 - 3);
}

const spine = blend(
    5,
    plate(1.8, [0, 8, -98], [0, 2, -29], [-31, 18, -24]),
    limb([-1, 9, -99, 2], [-17, 13, -62, 3.6], [-31, 19, -28, 4.2], [-36, 25, -10, 4.6]),
    limb([-4, 3, -29, 3.2], [-17, 10, -27, 3], [-31, 19, -20, 3.6])
);

const acromion = blend(
    6,
    limb([-36, 25, -10, 4], [-34, 30, 4, 3.6], [-21, 37, 13, 3.2], [-3, 39, 14, 2.8]),
    limb([-31, 27, -14, 3], [-22, 36, -4, 2.8], [-5, 40, 2, 2.6]),
    ellipsoid([-16, 37.5, 5], [14, 3.4, 9])
);

const coracoid = limb([2, 13, -16, 7], [8, 27, -16, 6], [17, 30, -10, 5.4], [28, 25, 1, 4.6], [32, 20, 8, 3.8]);

const body = blend(7, (x, y, z) => smoothMax(vault(x, y, z), -socket(x, y, z), 3.5), blade, coracoid);

const scapula: Field = (x, y, z) => {
    const roughness = 0.3 * noise(x / 7, y / 7, z / 7) + 0.1 * noise(x / 2.6, y / 2.6, z / 2.6);
    const processes = smoothMin(spine(x - bladeOffset(y, z) * math.smoothstep(-20, -5, x), y, z), acromion(x, y, z), 4);
    return smoothMin(body(x, y, z), processes, 6) + roughness * (1 - 0.4 * inSocket(x, y, z));
};

function inSocket(x: number, y: number, z: number): number {
    return length(x, y) < 20 ? 1 - math.smoothstep(0, 2.5, Math.abs(socket(x, y, z))) : 0;
}

function colorAt({ x, y, z }: Vec3): Color {
    const stain = 0.35 + 0.3 * noise(x / 15, y / 15, z / 15) + 0.15 * noise(x / 3, y / 3, z / 3);
    const color = new Color().lerp(BONE, STAIN, stain);
    return color.lerp(color, SOCKET, inSocket(x, y, z));
}

export function createScapula(device: GraphicsDevice): Entity {
    const solid = { field: scapula, cellSize: 1.2, gloss: 0.35, colorAt };
    return createSolid('Scapula', device, { ...solid, min: [-48, -122, -112], max: [44, 50, 24] });
}

/** The suprascapular nerve: through the notch above the blade, round the foot of the spine, and down behind it. */
export function createNerve(device: GraphicsDevice): Entity {
    const finish = { color: '#f2c514', gloss: 0.55 };
    const builder = new ModelBuilder();
    const fork: Triple = [-12.5, 0, -19.5];
    builder.add(tube(1.4, [[22, 62, -52], [14, 30, -38], [-2, 19, -32], [-13, 19, -22], [-14, 6, -18], fork]), finish);
    builder.add(tube(1.4, [fork, [-11, -6, -22], [-7, -12, -34], [-7, -34, -52]]), finish);
    builder.add(tube(0.9, [fork, [-11, -6, -22], [-7, -6, -40], [-7, -10, -66]]), finish);
    return builder.build('Nerve', device);
}
