import { Mat4, Vec3, math } from 'playcanvas';

import { Bounds } from '../geometry/bounds.js';

import { fitBox } from './fit-box.js';
import { LatticeFrame, addMovedBox } from './lattice-frame.js';
import { MAX_RESOLUTION, MIN_RESOLUTION } from './light-settings.js';
import type { LightSettings } from './light-settings.js';
import type { LightScene } from './scene/light-scene.js';

/** What a lattice takes on the GPU for each node, with its share of the atlas; fog adds a sixth. */
export const NODE_BYTES = 480;

/** In world units: two cells fit a doorway of 0.8. */
const DOORWAY_CELL = 0.4;

/** A coarser lattice is clearly less accurate, and a finer one barely more so. */
const AMPLE_RESOLUTION = 32;

/** The side of a box that has nothing to fit. */
const EMPTY_SIDE = 10;

/** A fitted box is kept until the scene would fill less than this share of its length. */
const LOOSEST_FIT = 0.7;

/**
 * Shifts a box by these shares of its margin. Buildings have round sizes, which would put nodes exactly in the jambs of
 * a doorway, and so close half of it.
 */
const NUDGE = [0.031, 0.023, 0.037];

/** @param margin - Cells to add round the sides. */
function frameAround(settings: LightSettings, centre: Vec3, sides: number[], margin: number): LatticeFrame {
    const longest = Math.max(...sides);
    const rotation = settings.script.entity.getRotation().clone();
    const wanted = math.clamp(Math.ceil(longest / DOORWAY_CELL) + margin, AMPLE_RESOLUTION, MAX_RESOLUTION);
    for (let resolution = settings.resolution || wanted; ; resolution--) {
        const cellSize = longest / (resolution - margin);
        const dimensions = sides.map((side) => Math.max(Math.ceil(side / cellSize - 1e-3), 2) + margin);
        const nudged = centre.clone().addScaled(rotation.transformVector(new Vec3(NUDGE)), margin * cellSize);
        const frame = new LatticeFrame(nudged, rotation, cellSize, dimensions);
        const fits = NODE_BYTES * frame.nodes <= 1e6 * settings.numbers.memoryBudget;
        if (settings.resolution || fits || resolution === MIN_RESOLUTION) {
            return frame;
        }
    }
}

/** The frame that `size` asks for. */
export function givenFrame(settings: LightSettings): LatticeFrame {
    return frameAround(settings, settings.script.entity.getPosition().clone(), settings.vectors.size.toArray(), 0);
}

/** A frame round the scene, with a cell to spare on each side. It is `present` if that still fits well enough. */
export function fittedFrame(settings: LightSettings, scene: LightScene, present: LatticeFrame | null): LatticeFrame {
    const { entity } = settings.script;
    const toWorld = new Mat4().setTRS(entity.getPosition(), entity.getRotation(), Vec3.ONE);
    const box = fitBox(scene.measure(new Mat4().invert(toWorld)));
    if (box.empty) {
        box.min.fill(-EMPTY_SIDE / 2);
        box.max.fill(EMPTY_SIDE / 2);
    }
    if (present?.rotation.equalsApprox(entity.getRotation(), 1e-4)) {
        const needed = addMovedBox(new Bounds(), box.min, box.max, new Mat4().mul2(present.toLattice, toWorld));
        if (present.bounds.contains(needed) && needed.longestExtent >= LOOSEST_FIT * present.resolution) {
            return present;
        }
    }
    const centre = toWorld.transformPoint(new Vec3(box.centre(0), box.centre(1), box.centre(2)));
    return frameAround(settings, centre, [box.extent(0), box.extent(1), box.extent(2)], 2);
}
