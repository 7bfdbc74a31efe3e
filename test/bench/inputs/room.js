import { BoxGeometry, CylinderGeometry, PlaneGeometry } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

import { seededRandom } from './random.js';
import { knot, rock } from './shapes.js';

const SEED = 3;

/** The floor is at y = 0, and centred on the origin. */
export const ROOM = { width: 8, height: 3, depth: 8 };

const TABLES = 7;
const CHAIRS_PER_TABLE = 4;
const DENSE_MODELS = 4;

const QUARTER_TURN = Math.PI / 2;

function shell() {
    const { width, height, depth } = ROOM;
    const slab = (y) => new PlaneGeometry(width, depth).rotateX(-QUARTER_TURN).translate(0, y, 0);
    const walls = [0, 1, 2, 3].map((side) => {
        const [length, across] = side % 2 ? [depth, width] : [width, depth];
        return new PlaneGeometry(length, height).translate(0, height / 2, -across / 2).rotateY(side * QUARTER_TURN);
    });
    return [slab(0), slab(height), ...walls];
}

function table(side, height) {
    const legs = [0, 1, 2, 3].map((corner) =>
        new CylinderGeometry(0.025, 0.02, height, 16)
            .translate(0.42 * side, height / 2, 0.42 * side)
            .rotateY(corner * QUARTER_TURN)
    );
    return mergeGeometries([new BoxGeometry(side, 0.04, side).translate(0, height, 0), ...legs]);
}

const chair = () => mergeGeometries([table(0.4, 0.45), new BoxGeometry(0.4, 0.45, 0.03).translate(0, 0.68, 0.19)]);

/** A table among its chairs, and the ornament on it, if there is one. */
function diningSet(ornament, random) {
    const chairs = Array.from({ length: CHAIRS_PER_TABLE }, (_, i) =>
        chair()
            .rotateY(0.6 * (random() - 0.5))
            .translate(0, 0, 0.6)
            .rotateY((2 * Math.PI * i) / CHAIRS_PER_TABLE)
    );
    return [table(0.9, 0.75), ...chairs, ...(ornament ? [ornament.translate(0, 0.95, 0)] : [])];
}

/**
 * A closed room of 45 meshes in world space, four of which share `triangles` between them. The furniture stands in a
 * ring, open in the middle and toward the wall at -Z.
 */
export function furnishedRoom(triangles) {
    const random = seededRandom(SEED);
    const ornaments = Array.from({ length: DENSE_MODELS }, (_, i) =>
        i % 2
            ? rock(triangles / DENSE_MODELS, SEED + i).scale(0.18, 0.18, 0.18)
            : knot(triangles / DENSE_MODELS, SEED + i).scale(0.11, 0.11, 0.11)
    );
    const furniture = Array.from({ length: TABLES }, (_, i) => {
        const turn = 2 * Math.PI * random();
        const bearing = (2 * Math.PI * (i + 1)) / (TABLES + 1);
        const ornament = i % 2 ? undefined : ornaments[i / 2];
        return diningSet(ornament, random).map((part) => part.rotateY(turn).translate(0, 0, -2.9).rotateY(bearing));
    });
    return [...shell(), ...furniture.flat()];
}
