import type { GraphicsDevice } from 'playcanvas';

import type { Affine } from '../../geometry/affine.js';
import { Bounds } from '../../geometry/bounds.js';
import type { SlicedWork } from '../../geometry/sliced-work.js';
import type { BindingTarget } from '../../gpu/bindings.js';
import { GpuTable } from '../../gpu/gpu-table.js';
import { LIST_COUNT_BITS } from '../docking-layout.js';
import { listNearestToBall } from '../solid/nearest-to-ball.js';
import { distance, eachSliced, middle, transformed } from '../solid/points.js';
import type { Point } from '../solid/points.js';
import { matchKeys } from '../solid/topology.js';
import type { TriangleTree } from '../solid/triangle-tree.js';

import type { SeatSamples } from './seat-samples.js';

/** A longer list is no quicker than the tree. */
const MAX_LIST = 2 ** LIST_COUNT_BITS - 1;

/** Listing ends when this many more clusters have had too many triangles than have not. */
const MAX_FAILURES = 32;

/**
 * For each cluster of neighbouring samples, the few triangles that can be nearest one of them. One search on the CPU
 * then serves them all. For shaders/docking/closest.wgsl.
 */
export class Shortlists {
    private readonly samplesTable: GpuTable;
    private readonly listsTable: GpuTable;
    private clusters: { centre: Point; radius: number }[] = [];
    private lists = new Uint32Array();

    constructor(
        device: GraphicsDevice,
        private readonly samples: SeatSamples
    ) {
        this.samplesTable = new GpuTable(device, 'closestSamples', 4);
        this.listsTable = new GpuTable(device, 'closestLists', 1);
    }

    /** @param placement - From the samples' frame to the tree's. */
    *fill(tree: TriangleTree, placement: Affine): SlicedWork {
        if (this.clusters.length === 0) {
            yield* this.findClusters();
        }
        const { clusters, lists } = this;
        let [length, count, failures] = [clusters.length, 0, 0];
        const list = (i: number): void => {
            const { centre, radius } = clusters[i];
            const follows = i > 0 && distance(centre, clusters[i - 1].centre) < 3 * radius;
            const guesses = lists.subarray(follows ? length - count : length, length);
            const room = lists.subarray(length, length + MAX_LIST);
            count =
                failures < MAX_FAILURES
                    ? listNearestToBall(tree, transformed(placement, centre), radius, guesses, room)
                    : 0;
            lists[i] = count && (length << LIST_COUNT_BITS) + count;
            length += count;
            failures += count ? -1 : 1;
        };
        yield* eachSliced(clusters.length, list, 128);
        this.listsTable.assign(lists.subarray(0, length));
    }

    bind(target: BindingTarget): void {
        this.samplesTable.bind(target);
        this.listsTable.bind(target);
    }

    destroy(): void {
        this.samplesTable.destroy();
        this.listsTable.destroy();
    }

    /** A cluster is the samples in one cube: about 4 x 4 of them on a map of 128, and 8 x 8 on one of 512. */
    private *findClusters(): SlicedWork {
        const { points, count, area } = this.samples;
        const size = Math.sqrt(area / (8 * Math.sqrt(count)));
        const cubes = new Int32Array(3 * count);
        yield* eachSliced(count, (i) => {
            cubes[3 * i] = Math.floor(points[4 * i] / size);
            cubes[3 * i + 1] = Math.floor(points[4 * i + 1] / size);
            // A flat seat lies at z = 0, give or take its rounding.
            cubes[3 * i + 2] = Math.round(points[4 * i + 2] / size);
        });
        const firsts = yield* matchKeys(cubes, 3);

        const boxes: Bounds[] = [];
        const words = new Uint32Array(points.buffer.slice(0, 16 * count));
        yield* eachSliced(count, (i) => {
            words[4 * i + 3] = firsts[i] === i ? boxes.push(new Bounds()) - 1 : words[4 * firsts[i] + 3];
            boxes[words[4 * i + 3]].addPoint(points[4 * i], points[4 * i + 1], points[4 * i + 2]);
        });
        this.samplesTable.assign(words);
        this.lists = new Uint32Array((1 + MAX_LIST) * boxes.length);
        this.clusters = boxes.map(({ min, max }) => ({ centre: middle([min, max]), radius: distance(min, max) / 2 }));
    }
}
