import { ROOM } from '../inputs/room.js';
import { percent } from '../page/notes.js';

const WALL_Z = -ROOM.depth / 2;

/** Metres: how close to a surface counts as on it. */
const CONTACT = 0.005;

/** Metres: the radius of the space in the middle of the room that no furniture reaches. */
const CLEARING = 1.8;

/** Metres a second, below which a particle is at rest. */
const REST_SPEED = 0.001;

const inRoom = ({ position: { x, y, z } }) =>
    Math.abs(x) <= ROOM.width / 2 && y >= 0 && y <= ROOM.height && Math.abs(z) <= ROOM.depth / 2;
const inOpenAir = ({ position: { x, y, z } }) => Math.hypot(x, z) < CLEARING && y > 0.2 && y < ROOM.height - 0.2;
const behindWall = ({ position }) => position.z < WALL_Z;
const onFloor = ({ position }) => position.y < CONTACT;
const moving = ({ velocity }) => velocity.length() > REST_SPEED;
const outbound = (particle) => !onFloor(particle) && particle.velocity.z < 0;
const rebounding = (particle) => !onFloor(particle) && particle.velocity.z >= 0;

function assertShare(what, share, least) {
    if (!(share >= least)) {
        throw new Error(`${percent(share)} of the particles are ${what}; the case needs at least ${percent(least)}.`);
    }
    return `${percent(share)} ${what}`;
}

/**
 * Each case: where the emitter is, its attributes, and a check that the case is what it claims. The check takes
 * functions that give the share of particles passing a test, with collision `on` and `off`, and returns notes.
 */
export const SPRAYS = {
    air: {
        position: [0, 1.2, 0],
        aim: [0, 3, -0.3],
        properties: { lifetime: 0.7, speed: 3.5, spreadAngle: 50 },
        check({ on, off }) {
            assertShare('in open air without collision', off(inOpenAir), 1);
            return [assertShare('in open air', on(inOpenAir), 1)];
        }
    },
    jet: {
        position: [-1, 1, WALL_Z + 2.5],
        aim: [0.2, 1, WALL_Z],
        properties: { lifetime: 1.2, speed: 14, spreadAngle: 15 },
        check({ on, off }) {
            assertShare('behind the wall without collision', off(behindWall), 0.5);
            assertShare('inside the room', on(inRoom), 1);
            const sliding = on((particle) => onFloor(particle) && moving(particle));
            const resting = on((particle) => !moving(particle));
            return [
                assertShare('outbound', on(outbound), 0.1),
                assertShare('rebounding', on(rebounding), 0.1),
                assertShare('sliding', sliding, 0.05),
                `${percent(resting)} at rest`
            ];
        }
    }
};
