import { STLLoader } from 'three/addons/loaders/STLLoader.js';

import { inChunks } from '../geometry/sliced-work.js';
import type { SlicedWork } from '../geometry/sliced-work.js';

import { BATCH_LENGTH } from './polygon-list.js';
import type { PolygonList } from './polygon-list.js';
import { checkMeshSize, cutShort, damaged, grouped } from './refusal.js';
import { NUMBER, TextReader, wordsOf } from './text-reader.js';

const COUNT_OFFSET = 80;
export const STL_HEADER_BYTES = 84;
const FACET_BYTES = 50;

/** A line that the loader can have as it is, as nearly all can. */
const TIDY_VERTEX = new RegExp(`^vertex(?: +${NUMBER}){3}$`);

/** Whether the length of a file is the one that a binary STL with its count of facets has. */
export function fitsBinaryStl(bytes: Uint8Array): boolean {
    return bytes.length >= STL_HEADER_BYTES && bytes.length === STL_HEADER_BYTES + FACET_BYTES * statedFacets(bytes);
}

export function* readBinaryStl(bytes: Uint8Array, polygons: PolygonList): SlicedWork {
    if (bytes.length < STL_HEADER_BYTES) {
        throw cutShort('it ends within its header');
    }
    const present = Math.floor((bytes.length - STL_HEADER_BYTES) / FACET_BYTES);
    // A program that streams its facets may never go back to write their count.
    const facets = statedFacets(bytes) || present;
    if (facets > present) {
        throw cutShort(`it holds ${grouped(present)} of its ${grouped(facets)} triangles`);
    }
    // Padding is one byte repeated, and seldom a whole number of facets long.
    const rest = bytes.subarray(STL_HEADER_BYTES + FACET_BYTES * facets);
    if (rest.length % FACET_BYTES === 0 && rest.some((byte) => byte !== rest[0])) {
        throw damaged(`its header counts ${grouped(facets)} triangles, but it holds ${grouped(present)}`);
    }
    checkMeshSize(3 * facets, facets);

    // Each batch is a file of its own under a blank header, which the loader cannot take for text.
    const readBatch = (from: number, to: number): void => {
        const batch = new Uint8Array(STL_HEADER_BYTES + FACET_BYTES * (to - from));
        new DataView(batch.buffer).setUint32(COUNT_OFFSET, to - from, true);
        batch.set(
            bytes.subarray(STL_HEADER_BYTES + FACET_BYTES * from, STL_HEADER_BYTES + FACET_BYTES * to),
            STL_HEADER_BYTES
        );
        polygons.addTriangles(new STLLoader().parse(batch.buffer));
    };
    yield* inChunks(facets, readBatch, BATCH_LENGTH);
}

/** The loader knows only lower case, trips on names and bad normals, and misses a cut, so it gets tidied facets. */
export function* readTextStl(bytes: Uint8Array, polygons: PolygonList): SlicedWork {
    const text = new TextReader(bytes);
    const facets: string[] = [];
    const vertices: string[] = [];
    const readBatch = (): void => {
        const solid = `solid\n${facets.splice(0).join('\n')}\nendsolid`.padEnd(STL_HEADER_BYTES + 1);
        polygons.addTriangles(new STLLoader().parse(new TextEncoder().encode(solid).buffer));
    };

    let isWhole = false;
    for (let line = text.readLine(), lines = 1; line !== null; line = text.readLine(), lines++) {
        if (TIDY_VERTEX.test(line)) {
            vertices.push(line);
        } else if (/^vertex\b/i.test(line)) {
            vertices.push(`vertex ${text.point(wordsOf(line))}`);
        } else if (/^end ?facet/i.test(line)) {
            if (vertices.length !== 3) {
                throw text.fault(`a facet has ${vertices.length} vertices, not 3`);
            }
            facets.push(`facet normal 0 0 0 ${vertices.splice(0).join(' ')} endfacet`);
        } else if (/^(?:end ?solid|solid|facet)/i.test(line)) {
            if (vertices.length > 0) {
                throw text.fault('a facet has no end');
            }
            isWhole = /^end/i.test(line);
        }
        if (lines % BATCH_LENGTH === 0) {
            readBatch();
            yield;
        }
    }
    if (!isWhole || vertices.length > 0) {
        throw cutShort('it ends with no "endsolid"');
    }
    readBatch();
}

function statedFacets(bytes: Uint8Array): number {
    return new DataView(bytes.buffer, bytes.byteOffset).getUint32(COUNT_OFFSET, true);
}
