import { Bounds } from '../geometry/bounds.js';

import type { Body } from './body.js';
import { BODY_NODE_TEXELS, BODY_NONE } from './grid-layout.js';

const NODE_WORDS = 4 * BODY_NODE_TEXELS;

/** So few bodies are quicker to test in a row than behind another box. */
const SMALL_GROUP = 3;

/** Refitting may make the boxes this much larger, in all, before the tree is built again. */
const MAX_GROWTH = 2;

/**
 * A tree of boxes over a scene's bodies, stored depth first with a link past each subtree, so that a shader walks it
 * without a stack. Unlike a grid of boxes, it offers each body once, and a far outlier costs it one node.
 */
export class BodyTree {
    /** The nodes: see grid-layout.ts. */
    words = new Uint32Array(0);

    private floats = new Float32Array(0);
    private bodies: readonly Body[] = [];
    private builtSize = 0;

    get nodeCount(): number {
        return this.words.length / NODE_WORDS;
    }

    /** Takes the solid ones of these bodies, under their indices in this list. */
    build(bodies: readonly Body[]): void {
        this.bodies = bodies;
        const links: number[] = [];
        this.addChildren(
            [...bodies.keys()].filter((index) => bodies[index].solid),
            links
        );

        this.words = new Uint32Array((NODE_WORDS * links.length) / 2);
        this.floats = new Float32Array(this.words.buffer);
        links.forEach((link, i) => (this.words[4 * i + 3] = link));
        this.builtSize = this.fitBoxes();
    }

    /** Follows bodies that have moved. */
    refit(): void {
        if (this.fitBoxes() > MAX_GROWTH * this.builtSize) {
            this.build(this.bodies);
        }
    }

    private addChildren(group: number[], links: number[]): void {
        for (const child of group.length <= SMALL_GROUP ? group.map((index) => [index]) : this.split(group)) {
            const at = links.length;
            links.push(0, child.length === 1 ? child[0] : BODY_NONE);
            if (child.length > 1) {
                this.addChildren(child, links);
            }
            links[at] = links.length / 2;
        }
    }

    /** Floors and walls would swell whichever half they fell in, so they stay at this level. */
    private split(group: number[]): number[][] {
        const boundsOf = (index: number): Bounds => this.bodies[index].bounds;
        const whole = group.reduce((bounds, index) => bounds.add(boundsOf(index)), new Bounds());
        const isLarge = (index: number): boolean => boundsOf(index).longestExtent > whole.longestExtent / 2;
        const small = group.filter((index) => !isLarge(index));
        if (small.length > 0 && small.length < group.length) {
            const large = group.filter(isLarge);
            return large.length <= 2 * SMALL_GROUP ? [small, ...large.map((index) => [index])] : [small, large];
        }

        const centres = new Bounds();
        group.map(boundsOf).forEach((bounds) => centres.addPoint(bounds.centre(0), bounds.centre(1), bounds.centre(2)));
        const axis = [0, 1, 2].findIndex((candidate) => centres.extent(candidate) === centres.longestExtent);
        const isLow = (index: number): boolean => boundsOf(index).centre(axis) < centres.centre(axis);
        const low = group.filter(isLow);
        const half = group.length >> 1;
        return low.length > 0
            ? [low, group.filter((index) => !isLow(index))]
            : [group.slice(0, half), group.slice(half)];
    }

    /** Returns the summed sides of the inner boxes, a measure of how often a segment enters them. */
    private fitBoxes(): number {
        const { words, floats } = this;
        let size = 0;
        for (let node = this.nodeCount - 1; node >= 0; node--) {
            const at = NODE_WORDS * node;
            const body = words[at + 7];
            for (let axis = 0; axis < 3; axis++) {
                let low = body === BODY_NONE ? Infinity : this.bodies[body].bounds.min[axis];
                let high = body === BODY_NONE ? -Infinity : this.bodies[body].bounds.max[axis];
                for (let child = node + 1; child < words[at + 3]; child = words[NODE_WORDS * child + 3]) {
                    low = Math.min(low, floats[NODE_WORDS * child + axis]);
                    high = Math.max(high, floats[NODE_WORDS * child + 4 + axis]);
                }
                floats[at + axis] = low;
                floats[at + 4 + axis] = high;
                size += body === BODY_NONE ? high - low : 0;
            }
        }
        return size;
    }
}
