import { Entity, math } from 'playcanvas';
import type { AppBase } from 'playcanvas';

import type { ModelBuilder } from '../../common/model-builder.js';
import type { Triple } from '../../common/shapes.js';

import { createDoor, doorFrame, swingDoor } from './door.js';
import { FAN_HUB, createFanRotor, fanStand, spinFan } from './fan.js';
import { createFigure, stride } from './figure.js';

const DOOR_HINGE: Triple = [1.07, 0, 0];
const FAN = { position: [1.05, 0, 2.1] as Triple, heading: 55 };

/** The circle that the figure walks, in metres and seconds. */
const WALK = { x: 3.25, z: 3.05, radius: 0.6, speed: 0.6, strideLength: 1.1 };

/** The parts of the door and the fan that stand still. */
export function fixtures(builder: ModelBuilder): void {
    builder.place(doorFrame, DOOR_HINGE);
    builder.place(fanStand, FAN.position, FAN.heading);
}

/** A swinging door, a fan and a walking figure. They are only moved and posed: the collider needs to be told nothing. */
export function createMovers(app: AppBase): Entity {
    const device = app.graphicsDevice;
    const [door, rotor, figure] = [createDoor(device), createFanRotor(device), createFigure(device)];
    const fan = new Entity('Fan stand');
    const movers = new Entity('Movers');
    [door, fan, figure].forEach((child) => movers.addChild(child));
    door.setLocalPosition(DOOR_HINGE[0], 0, 0.055);
    fan.setLocalPosition(...FAN.position);
    fan.setLocalEulerAngles(0, FAN.heading, 0);
    fan.addChild(rotor);
    rotor.setLocalPosition(FAN_HUB);

    let seconds = 0;
    const move = (dt: number): void => {
        seconds += dt;
        swingDoor(door, seconds);
        spinFan(rotor, seconds);
        const angle = (WALK.speed * seconds) / WALK.radius;
        figure.setLocalPosition(WALK.x - WALK.radius * Math.cos(angle), 0, WALK.z + WALK.radius * Math.sin(angle));
        figure.setLocalEulerAngles(0, angle * math.RAD_TO_DEG, 0);
        stride(figure, (WALK.speed * seconds) / WALK.strideLength);
    };
    move(0);
    const onUpdate = app.on('update', move);
    movers.once('destroy', () => onUpdate.off());
    return movers;
}
