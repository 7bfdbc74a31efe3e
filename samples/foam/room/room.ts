import { Color, Entity, Vec3 } from 'playcanvas';
import type { AppBase } from 'playcanvas';

import { ModelBuilder } from '../../common/model-builder.js';
import type { Framing } from '../framing.js';

import { bookcase } from './bookcase.js';
import {
    BULB_HEIGHT,
    chair,
    COFFEE_TABLE_HEIGHT,
    coffeeTable,
    diningTable,
    floorLamp,
    pouffe,
    rug,
    sofa,
    TABLE_HEIGHT
} from './furniture.js';
import { createMovers, fixtures } from './movers.js';
import { bookPile, fruitBowl, mug, pictures, plant, vase } from './ornaments.js';
import { curtainedWindow, shell } from './shell.js';

const LAMP = { x: 3.65, z: 0.35 };

export const ROOM_FRAMING: Framing = {
    view: { focus: new Vec3(2.2, 0.7, 1.7), distance: 5.4, yaw: 28, pitch: 19 },
    scale: 1
};

/** A furnished room, in metres, with a corner at the origin. */
export function createRoom(app: AppBase): Entity {
    const builder = new ModelBuilder();
    shell(builder);
    builder.place(curtainedWindow, [0, 0, 3.9], 90);
    builder.place(bookcase, [0.21, 0, 1.7], 90);
    builder.place(floorLamp, [LAMP.x, 0, LAMP.z]);
    builder.place(pictures, [2.3, 1.65, 0]);
    builder.place(plant, [4.35, 0, 0.6]);
    builder.place(sittingArea, [2.3, 0, 0.55]);
    builder.place(diningArea, [1.55, 0, 3.55], 90);
    fixtures(builder);

    const room = builder.build('Room', app.graphicsDevice);
    room.addChild(createMovers(app));
    room.addChild(createLampLight());
    return room;
}

function sittingArea(builder: ModelBuilder): void {
    builder.place(sofa, [0, 0, 0]);
    builder.place(rug, [0.25, 0, 1.2]);
    builder.place(coffeeTable, [0.1, 0.01, 1.2]);
    builder.place(bookPile, [-0.05, COFFEE_TABLE_HEIGHT + 0.01, 1.15], 20);
    builder.place(mug, [0.32, COFFEE_TABLE_HEIGHT + 0.01, 1.3]);
    builder.place(pouffe, [1.2, 0.01, 1.25]);
}

function diningArea(builder: ModelBuilder): void {
    builder.place(diningTable, [0, 0, 0]);
    builder.place(fruitBowl, [0.3, TABLE_HEIGHT, 0]);
    builder.place(vase, [-0.2, TABLE_HEIGHT, -0.1]);
    builder.place(chair, [-0.35, 0, -0.55]);
    builder.place(chair, [0.35, 0, -0.55]);
    builder.place(chair, [-0.35, 0, 0.55], 180);
    builder.place(chair, [0.42, 0, 0.8], 205);
}

function createLampLight(): Entity {
    const light = new Entity('Lamp light');
    light.addComponent('light', { type: 'omni', color: new Color(1, 0.72, 0.42), intensity: 1.6, range: 2.4 });
    light.setLocalPosition(LAMP.x, BULB_HEIGHT, LAMP.z);
    return light;
}
