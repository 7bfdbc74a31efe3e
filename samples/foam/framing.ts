import { Vec3 } from 'playcanvas';
import type { BoundingBox } from 'playcanvas';

import type { View } from '../common/orbit-camera.js';

/** The distance, in metres, from which the jet's own settings look right. */
const ROOM_DISTANCE = 4.6;

/** How to look at a scene, and how many times larger than a room in metres it is. */
export interface Framing {
    view: View;
    scale: number;
}

/** Shows the whole of a model. */
export function frameFromOutside({ center, halfExtents }: BoundingBox): Framing {
    return framing({ focus: center.clone(), distance: 2.4 * halfExtents.length(), yaw: 25, pitch: 20 });
}

/** Stands in a model, near enough to its middle to turn full circle within its walls. */
export function frameFromInside({ center, halfExtents }: BoundingBox): Framing {
    const focus = new Vec3(center.x, center.y - 0.45 * halfExtents.y, center.z);
    return framing({ focus, distance: 0.85 * Math.min(halfExtents.x, halfExtents.z), yaw: 25, pitch: 12 });
}

function framing(view: View): Framing {
    return { view, scale: view.distance / ROOM_DISTANCE };
}
