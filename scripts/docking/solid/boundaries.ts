import { FACE_CONTESTED, FACE_SHEET } from '../docking-layout.js';

import { rayCaster } from './crossings.js';
import type { Point } from './points.js';
import type { Surface } from './solid.js';
import { treeDiameter } from './triangle-tree.js';

/** Of the diameter: crossings nearer each other than this are at one place, where parts touch. */
const TIE = 1e-9;

/** A place where a line passes between outside and inside. */
export interface Boundary {
    readonly distance: number;
    readonly entering: boolean;
    readonly kind: number;
}

/**
 * Gives a function that lists the boundaries on the line through a point, in order. It counts the shells that the line
 * is in, so it needs no face to have been cut or found to be buried.
 *
 * @param along - Of unit length.
 */
export function boundaryFinder({ tree, kinds }: Surface, along: Point): (point: Point) => Boundary[] {
    const cast = rayCaster(tree, along);
    const tie = TIE * treeDiameter(tree);
    return (point) => {
        const crossings: Boundary[] = [];
        cast(point, -Infinity, Infinity, (triangle, distance, entering) => {
            let at = crossings.length;
            for (; at > 0 && crossings[at - 1].distance > distance; at--) {
                crossings[at] = crossings[at - 1];
            }
            crossings[at] = { distance, entering: entering > 0, kind: kinds[triangle] % FACE_CONTESTED };
        });
        const boundaries: Boundary[] = [];
        let winding = 0;
        for (const crossing of crossings) {
            const { distance, entering, kind } = crossing;
            const before = winding;
            winding += kind < FACE_SHEET ? (entering ? 1 : -1) : 0;
            if (kind === FACE_SHEET ? winding <= 0 : winding > 0 !== before > 0) {
                const last = boundaries.at(-1);
                if (last && last.entering !== entering && distance - last.distance < tie) {
                    boundaries.pop();
                } else {
                    boundaries.push(crossing);
                }
            }
        }
        return boundaries;
    };
}
