// Times parseMeshFile beside the three.js loaders that it is built on, used alone: node test/bench/mesh-files.js
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { PLYLoader } from 'three/addons/loaders/PLYLoader.js';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';

import { parseMeshFile } from '../../dist/gridwork-files.mjs';
import { binaryStl, obj, ply, textStl, wavySheet } from '../support/mesh-files.js';

const SIDE = 708;
const RUNS = 3;

const LOADERS = {
    stl: (bytes) => new STLLoader().parse(bytes),
    ply: (bytes) => new PLYLoader().parse(bytes),
    obj: (bytes) => new OBJLoader().parse(new TextDecoder().decode(bytes))
};

const WRITERS = {
    'binary.stl': binaryStl,
    'text.stl': textStl,
    'binary.ply': (shape) => ply(shape, { format: 'binary_little_endian' }),
    'text.ply': ply,
    'text.obj': obj
};

function medianMilliseconds(work) {
    const times = Array.from({ length: RUNS }, () => {
        const start = performance.now();
        work();
        return performance.now() - start;
    });
    return Math.round(times.sort((a, b) => a - b)[RUNS >> 1]);
}

const rows = Object.entries(WRITERS).map(([file, write]) => {
    const bytes = new Uint8Array(Buffer.from(write(wavySheet(SIDE)))).buffer;
    return {
        file,
        triangles: 2 * SIDE * SIDE,
        MB: Math.round(bytes.byteLength / 1e6),
        'parseMeshFile (ms)': medianMilliseconds(() => parseMeshFile(bytes, file)),
        'three.js alone (ms)': medianMilliseconds(() => LOADERS[file.slice(-3)](bytes))
    };
});
console.table(rows);
