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

    /** The nodes that the last build or refit wrote. */
    readonly changed: number[] = [];

    private floats = new Float32Array(0);
    private parents = new Int32Array(0);
    private stale = new Uint8Array(0);
    private leaves = new Int32Array(0);
    private bodies: readonly Body[] = [];

    /** The summed sides of the inner boxes, a measure of how often a segment enters them. */
    private size = 0;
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
        this.linkUpwards();
        this.stale = new Uint8Array(this.nodeCount).fill(1);
        this.size = 0;
        this.fitStaleBoxes();
        this.builtSize = this.size;
    }

    /** Follows the bodies of some indices, which have moved. */
    refit(moved: readonly number[]): void {
        const { parents, stale } = this;
        for (const body of moved) {
            for (let node = this.leaves[body]; node >= 0 && !stale[node]; node = parents[node]) {
                stale[node] = 1;
            }
        }
        this.fitStaleBoxes();
        if (this.size > MAX_GROWTH * this.builtSize) {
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

    private linkUpwards(): void {
        const { words, nodeCount } = this;
        this.parents = new Int32Array(nodeCount).fill(-1);
        this.leaves = new Int32Array(this.bodies.length).fill(-1);
        for (let node = 0, at = 0; node < nodeCount; node++, at += NODE_WORDS) {
            if (words[at + 7] !== BODY_NONE) {
                this.leaves[words[at + 7]] = node;
            }
            for (let child = node + 1; child < words[at + 3]; child = words[NODE_WORDS * child + 3]) {
                this.parents[child] = node;
            }
        }
    }

    /** Children lie after their parents, so it works backwards. */
    private fitStaleBoxes(): void {
        const { stale, changed } = this;
        changed.length = 0;
        for (let node = stale.length - 1; node >= 0; node--) {
            if (stale[node]) {
                stale[node] = 0;
                changed.push(node);
                this.fitBox(node);
            }
        }
    }

    private fitBox(node: number): void {
        const { words, floats } = this;
        const at = NODE_WORDS * node;
        const bounds = words[at + 7] === BODY_NONE ? null : this.bodies[words[at + 7]].bounds;
        for (let axis = 0; axis < 3; axis++) {
            let low = bounds ? bounds.min[axis] : Infinity;
            let high = bounds ? bounds.max[axis] : -Infinity;
            for (let child = node + 1; child < words[at + 3]; child = words[NODE_WORDS * child + 3]) {
                low = Math.min(low, floats[NODE_WORDS * child + axis]);
                high = Math.max(high, floats[NODE_WORDS * child + 4 + axis]);
            }
            this.size += bounds ? 0 : high - low - (floats[at + 4 + axis] - floats[at + axis]);
            floats[at + axis] = low;
            floats[at + 4 + axis] = high;
        }
    }
}
