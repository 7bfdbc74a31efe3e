import { runWhole } from '../geometry/sliced-work.js';
import type { SlicedWork } from '../geometry/sliced-work.js';

import { needsHalfTurn } from './options.js';
import type { SpaceOptions } from './options.js';
import { PolygonList } from './polygon-list.js';
import { readObj } from './read-obj.js';
import { readPly } from './read-ply.js';
import { fitsBinaryStl, readBinaryStl, readTextStl, STL_HEADER_BYTES } from './read-stl.js';
import { checkFileSize, Refusal, withFileName } from './refusal.js';
import { sharePoints } from './share-points.js';
import { decoderFor } from './text-reader.js';
import { triangulate } from './triangulate.js';

/** How much of a file's start is searched for its format and its space. */
const OPENING_BYTES = 4096;

export type Bytes = ArrayBuffer | ArrayBufferView;

export interface MeshData {
    /** x, y and z of each distinct point that a face uses. */
    positions: Float32Array;
    /** Three for each triangle, wound as in the file. */
    indices: Uint32Array;
}

type Reader = (bytes: Uint8Array, polygons: PolygonList) => SlicedWork;

/**
 * Reads an STL, PLY or OBJ file at once. Positions stay in the file's unit.
 *
 * @throws An error that names the file, the cause and the cure.
 * @example
 * const { positions, indices } = parseMeshFile(await file.arrayBuffer(), file.name);
 */
export function parseMeshFile(bytes: Bytes, fileName: string, options: SpaceOptions = {}): MeshData {
    try {
        return runWhole(readMesh(bytes, fileName, options));
    } catch (error) {
        throw withFileName(error, fileName);
    }
}

export function* readMesh(source: Bytes, fileName: string, options: SpaceOptions): SlicedWork<MeshData> {
    if (typeof source?.byteLength !== 'number') {
        throw new Refusal('it was not given as bytes. For a URL, fetch it and pass its arrayBuffer().');
    }
    const bytes = ArrayBuffer.isView(source)
        ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
        : new Uint8Array(source);
    checkFileSize(bytes.length);
    const opening = decoderFor(bytes).decode(bytes.subarray(0, OPENING_BYTES));
    const turn = needsHalfTurn(opening, options);

    const polygons = new PolygonList();
    yield* chooseReader(bytes, opening, fileName)(bytes, polygons);
    const positions = yield* sharePoints(yield* polygons.joinPoints(), polygons.corners.view());
    const indices = yield* triangulate(positions, polygons);
    if (indices.length === 0) {
        throw new Refusal('it has no faces. Export a surface mesh, not a point cloud, splats or curves.');
    }

    for (let i = 0; turn && i < positions.length; i += 3) {
        positions[i] = 0 - positions[i];
        positions[i + 1] = 0 - positions[i + 1];
    }
    return { positions, indices };
}

/** By content first: the Editor takes these files only under another extension, and a binary STL may say `solid`. */
function chooseReader(bytes: Uint8Array, opening: string, fileName: string): Reader {
    const isNamed = (extension: string): boolean => fileName.toLowerCase().split('.').slice(1).includes(extension);
    if (fitsBinaryStl(bytes)) {
        return readBinaryStl;
    }
    if (/^\s*ply\s/i.test(opening)) {
        return readPly;
    }
    // A binary STL has a zero byte in its count, if not before. Text may be padded with them after its end.
    if (!/\0/.test(opening.slice(0, STL_HEADER_BYTES))) {
        if (/^\s*solid/i.test(opening) || /^[ \t]*facet\s+normal/im.test(opening)) {
            return readTextStl;
        }
        if (isNamed('obj') || /^[ \t]*(?:v|mtllib)[ \t]/m.test(opening)) {
            return readObj;
        }
    } else if (isNamed('stl')) {
        return readBinaryStl;
    }
    throw new Refusal('it is not an STL, PLY or OBJ file, or is truncated. Export the mesh in one of those formats.');
}
