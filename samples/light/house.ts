import { CULLFACE_NONE, LAYERID_WORLD, MeshInstance, PlaneGeometry, StandardMaterial, Vec2 } from 'playcanvas';
import type { AppBase, Entity, Geometry, Mesh } from 'playcanvas';

import { ModelBuilder } from '../common/model-builder.js';
import type { Finish } from '../common/model-builder.js';
import { box, lathe, post, sphere } from '../common/shapes.js';
import type { Triple } from '../common/shapes.js';

/** Half the inside's width and depth, and its height, in metres. */
export const HOUSE = { x: 4.4, z: 2.2, height: 2.9 };

const WALL = 0.16;
const DOORWAY = { from: -1.2, to: 0.1, height: 2.2 };

const PLASTER = { color: '#e6e2da' };
const RED = { color: '#d8402e' };
const TEAL = { color: '#2aa7a0' };
const OCHRE = { color: '#e8b03a' };
const FLOOR = { color: '#d9cbb4', gloss: 0.35 };
const WOOD = { color: '#a9723f', gloss: 0.3 };

function slab(builder: ModelBuilder, finish: Finish, low: Triple, high: Triple): void {
    const [width, height, depth] = high.map((side, axis) => side - low[axis]);
    builder.add(box(width, height, depth), finish, [low[0] + width / 2, low[1] + height / 2, low[2] + depth / 2]);
}

/** A wall across x, with an opening between two depths and two heights. */
function piercedWall(builder: ModelBuilder, finish: Finish, x: number, [near, far, sill, lintel]: number[]): void {
    const { z, height } = HOUSE;
    slab(builder, finish, [x, 0, -z], [x + WALL, height, near]);
    slab(builder, finish, [x, 0, far], [x + WALL, height, z]);
    slab(builder, finish, [x, lintel, near], [x + WALL, height, far]);
    slab(builder, finish, [x, -WALL / 2, near], [x + WALL, sill, far]);
}

function addWalls(builder: ModelBuilder): void {
    const { x, z, height } = HOUSE;
    slab(builder, FLOOR, [-x - WALL, -WALL, -z - WALL], [x + WALL, 0, z]);
    slab(builder, PLASTER, [-x - WALL, 0, -z - WALL], [0, height, -z]);
    slab(builder, TEAL, [0, 0, -z - WALL], [x + WALL, height, -z]);
    slab(builder, OCHRE, [x, 0, -z], [x + WALL, height, z]);
    piercedWall(builder, PLASTER, -x - WALL, [-1.3, 1.1, 0.8, 2.5]);
    piercedWall(builder, PLASTER, -WALL / 2, [DOORWAY.from, DOORWAY.to, -WALL / 4, DOORWAY.height]);
    [-0.5, 0.3].forEach((bar) => slab(builder, PLASTER, [-x - 0.1, 0.8, bar - 0.03], [-x - 0.04, 2.5, bar + 0.03]));
}

function addFurniture(builder: ModelBuilder): void {
    builder.add(box(2.3, 0.03, 2.6), RED, [-1.6, 0.015, 0.1]);
    builder.add(sphere(0.42), PLASTER, [-1.3, 0.45, -1.3]);
    builder.add(box(1.9, 0.45, 0.6, 0.06), TEAL, [-3.1, 0.225, -1.85]);
    builder.add(box(1.5, 0.07, 0.9, 0.02), WOOD, [2.9, 0.78, -1.3]);
    for (const corner of [0, 1, 2, 3]) {
        builder.add(post(0.75, 0.035), WOOD, [2.25 + 1.3 * (corner % 2), 0, -1.65 + 0.7 * Math.floor(corner / 2)]);
    }
    const vase: [number, number][] = [
        [0, 0],
        [0.1, 0],
        [0.19, 0.2],
        [0.07, 0.42],
        [0.1, 0.5],
        [0, 0.5]
    ];
    builder.add(lathe(vase), PLASTER, [3.1, 0.815, -1.3]);
    builder.add(post(HOUSE.height, 0.2), PLASTER, [3.4, 0, 1.2]);
    builder.add(box(0.6, 0.6, 0.6, 0.03), RED, [1.1, 0.3, -1.6], [0, 20, 0]);
}

function sheet(width: number, depth: number): Geometry {
    return new PlaneGeometry({ halfExtents: new Vec2(width / 2, depth / 2), widthSegments: 1, lengthSegments: 1 });
}

/** The ceiling and the near wall face inwards, so the camera sees through them while they keep the light in. */
function createLid(app: AppBase): Entity {
    const { x, z, height } = HOUSE;
    const builder = new ModelBuilder();
    builder.add(sheet(2 * x + WALL, 2 * z + WALL), PLASTER, [0, height - 0.01, -WALL / 2], [180, 0, 0]);
    builder.add(sheet(2 * x + WALL, height + WALL), PLASTER, [0, (height - WALL) / 2, z - 0.01], [-90, 0, 0]);
    const lid = builder.build('Lid', app.graphicsDevice);

    // The engine's shadows would see through them too.
    const twoSided = Object.assign(new StandardMaterial(), { cull: CULLFACE_NONE });
    const caster = new MeshInstance(lid.render?.meshInstances[0].mesh as Mesh, twoSided, lid);
    app.scene.layers.getLayerById(LAYERID_WORLD)?.addShadowCasters([Object.assign(caster, { castShadows: true })]);
    return lid;
}

/** Two rooms: one with a window, and one with only a door. Returns the door, which turns about its hinge. */
export function addHouse(app: AppBase): Entity {
    const builder = new ModelBuilder();
    addWalls(builder);
    addFurniture(builder);
    const house = builder.build('House', app.graphicsDevice);

    const leaf = new ModelBuilder();
    slab(leaf, WOOD, [-0.025, -0.05, -0.03], [0.025, DOORWAY.height + 0.03, DOORWAY.to - DOORWAY.from + 0.03]);
    leaf.add(sphere(0.04), OCHRE, [0.07, 1.05, DOORWAY.to - DOORWAY.from - 0.12]);
    const door = leaf.build('Door', app.graphicsDevice);
    door.setPosition(0, 0, DOORWAY.from);

    house.addChild(door);
    house.addChild(createLid(app));
    app.root.addChild(house);
    return door;
}
