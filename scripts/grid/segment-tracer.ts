import type { Entity } from 'playcanvas';

import { isInReach } from '../geometry/affine.js';
import { inChunks, runInSlices } from '../geometry/sliced-work.js';
import type { SlicedWork } from '../geometry/sliced-work.js';
import type { Reporter } from '../gpu/reporter.js';
import { asFloats } from '../gpu/words.js';

import type { BodyMask } from './body-mask.js';
import { BODY_NONE } from './grid-layout.js';
import type { GridScene } from './grid-scene.js';
import { SEGMENT_FLOATS, SegmentBatch } from './segment-batch.js';

/** The most segments in one GPU job, which keeps its memory small and its time short. */
const BATCH_LENGTH = 2 ** 19;

/** Large enough to be sieved, so that small and large queries share their shaders. */
const LEAST_BATCH_LENGTH = 2 ** 13;

/** In one call. Their copy and their answers take under a gigabyte. */
const MAX_SEGMENTS = 16_000_000;

/** The nearest hit of each segment. */
export interface SegmentHits {
    /** From 0 to 1 along each segment; -1 for a miss. */
    fractions: Float32Array;

    /** Three floats a segment: the unit normal, facing the start. Zero for a miss. */
    normals: Float32Array;

    /** The entity whose mesh a segment hit; null for a miss. */
    entityAt(index: number): Entity | null;
}

/** Reduces each segment that cannot be traced to a point, which hits nothing. Returns how many there were. */
function blankInvalid(points: Float32Array): number {
    let invalid = 0;
    for (let i = 0; i < points.length; i++) {
        if (!isInReach(points[i])) {
            const first = i - (i % SEGMENT_FLOATS);
            points.fill(0, first, first + SEGMENT_FLOATS);
            invalid++;
        }
    }
    return invalid;
}

/** Checks and copies a caller's segments, since it may reuse its array while the grid is still being built. */
export function packSegments(segments: Float32Array, reporter: Reporter): Float32Array {
    const count = segments?.length / SEGMENT_FLOATS;
    if (!Number.isInteger(count) || count > MAX_SEGMENTS) {
        throw reporter.error(
            `traceSegments takes a Float32Array of up to ${MAX_SEGMENTS} segments, with six floats a segment, but its length is ${segments?.length}.`
        );
    }

    // Its buffer reaches to a whole texel.
    const points = new Float32Array(segments.length + 2).subarray(0, segments.length);
    points.set(segments);
    const invalid = blankInvalid(points);
    if (invalid > 0) {
        reporter.warn(
            `${invalid} of ${count} segments count as misses, because a coordinate is NaN or huge. Check the code that makes them.`,
            'segments'
        );
    }
    return points;
}

function* decodeHits(batches: Uint32Array[], count: number, entities: readonly Entity[]): SlicedWork<SegmentHits> {
    const fractions = new Float32Array(count).fill(-1);
    const normals = new Float32Array(3 * count);
    for (const [batch, words] of batches.entries()) {
        const floats = asFloats(words);
        yield* inChunks(words.length / 4, (from, to) => {
            for (let i = from; i < to; i++) {
                if (words[4 * i + 1] !== BODY_NONE) {
                    fractions[batch * BATCH_LENGTH + i] = floats[4 * i];
                    unfoldNormal(floats[4 * i + 2], floats[4 * i + 3], normals, 3 * (batch * BATCH_LENGTH + i));
                }
            }
        });
    }
    const entityAt = (index: number): Entity | null =>
        entities[batches[Math.floor(index / BATCH_LENGTH)]?.[4 * (index % BATCH_LENGTH) + 1]] ?? null;
    return { fractions, normals, entityAt };
}

/** Undoes `octahedronFold` of shaders/gpu/octahedron.wgsl. */
function unfoldNormal(u: number, v: number, normals: Float32Array, at: number): void {
    const z = 1 - Math.abs(u) - Math.abs(v);
    const x = z >= 0 ? u : u + (u >= 0 ? z : -z);
    const y = z >= 0 ? v : v + (v >= 0 ? z : -z);
    const scale = 1 / Math.sqrt(x * x + y * y + z * z);
    normals[at] = x * scale;
    normals[at + 1] = y * scale;
    normals[at + 2] = z * scale;
}

/** Answers segment queries against the marked bodies of a scene. */
export class SegmentTracer {
    private batch: SegmentBatch | null = null;

    constructor(
        private readonly scene: GridScene,
        private readonly mask: BodyMask
    ) {}

    /**
     * @param points - From `packSegments`.
     * @param prepare - Called when the scene is ready, just before tracing. It may throw.
     */
    trace(points: Float32Array, prepare: () => void): Promise<SegmentHits> {
        const count = points.length / SEGMENT_FLOATS;
        return this.scene.whenReady(async () => {
            prepare();
            const entities = this.scene.bodyEntities;
            const reads: Promise<Uint32Array>[] = [];
            for (let first = 0; first < count && !this.scene.empty; first += BATCH_LENGTH) {
                const end = Math.min(first + BATCH_LENGTH, count);
                reads.push(this.traceBatch(points.subarray(SEGMENT_FLOATS * first, SEGMENT_FLOATS * end)));
            }
            return runInSlices(decodeHits(await Promise.all(reads), count, entities));
        });
    }

    destroy(): void {
        this.batch?.destroy();
        this.batch = null;
    }

    private traceBatch(points: Float32Array): Promise<Uint32Array> {
        const count = points.length / SEGMENT_FLOATS;
        if (!this.batch || this.batch.capacity < count) {
            this.batch?.destroy();
            this.batch = new SegmentBatch(
                this.scene,
                this.mask,
                Math.max(2 ** Math.ceil(Math.log2(count)), LEAST_BATCH_LENGTH)
            );
        }
        this.batch.write(points);
        this.batch.trace();
        return this.batch.read();
    }
}
