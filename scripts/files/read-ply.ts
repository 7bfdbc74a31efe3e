import { PLYLoader } from 'three/addons/loaders/PLYLoader.js';

import { inChunks } from '../geometry/sliced-work.js';
import type { SlicedWork } from '../geometry/sliced-work.js';

import { BinaryPlyBody, TextPlyBody } from './ply-body.js';
import type { PlyBody } from './ply-body.js';
import { readPlyHeader } from './ply-header.js';
import type { PlyElement, PlyProperty } from './ply-header.js';
import { BATCH_LENGTH, MAX_CORNERS } from './polygon-list.js';
import type { PolygonList } from './polygon-list.js';
import { checkMeshSize, damaged, Refusal } from './refusal.js';
import { TextReader } from './text-reader.js';

const AXES = ['x', 'y', 'z'];
const CORNER_LISTS = ['vertex_indices', 'vertex_index'];

/** The loader reads the coordinates. Faces are read here, since it fans concave quads and drops larger faces. */
export function* readPly(bytes: Uint8Array, polygons: PolygonList): SlicedWork {
    const text = new TextReader(bytes);
    const { format, elements } = readPlyHeader(text);
    const countOf = (name: string): number => elements.find((element) => element.name === name)?.count ?? 0;
    checkMeshSize(countOf('vertex'), countOf('face'));
    if (countOf('tristrips') > 0) {
        throw new Refusal('its surface is in triangle strips. Export it with plain faces.');
    }
    if (countOf('face') === 0) {
        return;
    }

    const body = format === 'ascii' ? new TextPlyBody(text) : new BinaryPlyBody(bytes, format.includes('little'));
    const last = elements.findLastIndex(({ name }) => name === 'vertex' || name === 'face');
    for (const element of elements.slice(0, last + 1)) {
        if (element.name === 'vertex') {
            yield* readVertices(element, body, format, polygons);
        } else if (element.properties.length > 0) {
            yield* readFaces(element, body, polygons);
        }
    }
}

function readVertices(element: PlyElement, body: PlyBody, format: string, polygons: PolygonList): SlicedWork {
    const { count, properties } = element;
    const coordinates = properties.filter(({ name, lengthType }) => !lengthType && AXES.includes(name));
    if (!AXES.every((axis) => coordinates.some(({ name }) => name === axis))) {
        throw damaged('its vertices lack x, y or z');
    }
    // As positions, the loader would give all three the type of x, and log an error for a NaN that no face uses.
    const loader = new PLYLoader();
    loader.setCustomPropertyNameMapping({ point: AXES.map((axis) => `point_${axis}`) });
    const declarations = coordinates.map(({ name, type }) => `property ${type.name} point_${name}\n`);

    const readBatch = (from: number, to: number): void => {
        for (let row = from; row < to; row++) {
            for (const property of properties) {
                if (coordinates.includes(property)) {
                    body.keep(property.type);
                } else {
                    skipProperty(property, body);
                }
            }
        }
        const header = `ply\nformat ${format} 1.0\nelement vertex ${to - from}\n${declarations.join('')}end_header\n`;
        polygons.addPoints(loader.parse(join(new TextEncoder().encode(header), body.takeKept())), 'point');
    };
    return inChunks(count, readBatch, BATCH_LENGTH);
}

/** An element that holds no faces is passed over. */
function readFaces({ name, count, properties }: PlyElement, body: PlyBody, polygons: PolygonList): SlicedWork {
    const cornerList = name === 'face' ? properties.find((property) => CORNER_LISTS.includes(property.name)) : null;
    // One past the limit is enough to be refused.
    const corners = new Float64Array(MAX_CORNERS + 1);
    const readBatch = (from: number, to: number): void => {
        for (let row = from; row < to; row++) {
            for (const property of properties) {
                if (property === cornerList) {
                    readFace(property, body, corners, polygons);
                } else {
                    skipProperty(property, body);
                }
            }
        }
    };
    return inChunks(count, readBatch, BATCH_LENGTH);
}

function readFace(property: PlyProperty, body: PlyBody, corners: Float64Array, polygons: PolygonList): void {
    const size = Math.min(lengthOf(property, body), corners.length);
    for (let i = 0; i < size; i++) {
        corners[i] = body.read(property.type);
    }
    // Some programs list loose edges among the faces.
    if (size >= 3) {
        polygons.addFace(corners, size);
    }
}

function skipProperty(property: PlyProperty, body: PlyBody): void {
    for (let left = lengthOf(property, body); left > 0; left--) {
        body.skip(property.type);
    }
}

function lengthOf({ lengthType }: PlyProperty, body: PlyBody): number {
    const length = lengthType ? body.read(lengthType) : 1;
    if (length !== length >>> 0) {
        throw damaged(`a list has a length of ${length}`);
    }
    return length;
}

function join(first: Uint8Array, second: Uint8Array): ArrayBuffer {
    const bytes = new Uint8Array(first.length + second.length);
    bytes.set(first);
    bytes.set(second, first.length);
    return bytes.buffer;
}
