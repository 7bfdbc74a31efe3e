import type { BufferGeometry } from 'three';

import type { SlicedWork } from '../geometry/sliced-work.js';
import { WordList } from '../grid/word-list.js';

import { checkMeshSize, grouped, Refusal } from './refusal.js';

/** Facets, lines or rows that a loader is given at once: a few milliseconds of work. */
export const BATCH_LENGTH = 2048;

/** Triangulating a tangled outline takes time that grows with the cube of this. */
export const MAX_CORNERS = 4096;

/** What a reader finds in a file: points, and faces of any number of corners. */
export class PolygonList {
    /** The index of each corner's point, face after face. */
    readonly corners = new WordList();

    /** How many corners each face has. */
    readonly sizes = new WordList();

    pointCount = 0;

    triangleCount = 0;

    private readonly batches: Float32Array[] = [];

    /** Adds the points of a loader's result. */
    addPoints(geometry: BufferGeometry, attribute = 'position'): void {
        const { array, count } = geometry.getAttribute(attribute);
        this.batches.push(new Float32Array(array));
        this.pointCount += count;
        checkMeshSize(this.pointCount, this.triangleCount);
    }

    /** Adds a loader's result in which each three points make a triangle. */
    addTriangles(geometry: BufferGeometry): void {
        const first = this.pointCount;
        this.addPoints(geometry);
        const count = this.pointCount - first;
        this.triangleCount += count / 3;
        checkMeshSize(this.pointCount, this.triangleCount);

        const face = this.sizes.extend(count / 3);
        this.sizes.words.fill(3, face, this.sizes.length);
        const corner = this.corners.extend(count);
        for (let i = 0; i < count; i++) {
            this.corners.words[corner + i] = first + i;
        }
    }

    /** Adds a face of three corners or more, whose points may come later. */
    addFace(corners: ArrayLike<number>, size = corners.length): void {
        if (size > MAX_CORNERS) {
            throw new Refusal(`a face has over ${grouped(MAX_CORNERS)} corners. Export it as triangles.`);
        }
        this.triangleCount += size - 2;
        checkMeshSize(this.pointCount, this.triangleCount);

        const face = this.sizes.extend(1);
        this.sizes.words[face] = size;
        const first = this.corners.extend(size);
        for (let i = 0; i < size; i++) {
            // An index that 32 bits cannot hold must not wrap round to one that exists.
            this.corners.words[first + i] = corners[i] === corners[i] >>> 0 ? corners[i] : -1;
        }
    }

    /** Every point, as x, y and z. */
    *joinPoints(): SlicedWork<Float32Array> {
        const points = new Float32Array(3 * this.pointCount);
        let length = 0;
        for (const batch of this.batches) {
            points.set(batch, length);
            length += batch.length;
            yield;
        }
        return points;
    }
}
