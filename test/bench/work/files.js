import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { PLYLoader } from 'three/addons/loaders/PLYLoader.js';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';

import { parseMeshFile } from 'playcanvas-gridwork/files';

import { writeMeshFile } from '../inputs/mesh-files.js';
import { rock } from '../inputs/shapes.js';
import { time, timeInTurns } from '../page/timing.js';

/** A small file is read so often in a run that the browser's coarse clock can time it. */
const TRIANGLES_A_RUN = 100000;

const LOADERS = {
    stl: (bytes) => new STLLoader().parse(bytes),
    ply: (bytes) => new PLYLoader().parse(bytes),
    obj: (bytes) => new OBJLoader().parse(new TextDecoder().decode(bytes)).children[0].geometry
};

/** The loaders give STL and OBJ three points a triangle. Normals would keep equal points apart. */
const indexed = (geometry) => (geometry.index ? geometry : mergeVertices(geometry.deleteAttribute('normal'), 1e-6));

function checkCorners(side, positions, indices, { attributes, index }) {
    const isFar = (point, corner) =>
        [0, 1, 2].some(
            (k) => Math.abs(positions[3 * indices[corner] + k] - attributes.position.array[3 * point + k]) > 1e-5
        );
    if (indices.length !== index.count || index.array.some(isFar)) {
        throw new Error(`${side} read other triangles than were written.`);
    }
}

/** From a file's bytes to shared points and their indices. The notes give the loader's time before it shares any. */
export async function measureReading({ file, triangles }, { runs, oursOnly, smoke }) {
    const geometry = rock(triangles, 5);
    const bytes = await writeMeshFile(file, geometry);
    const loader = () => LOADERS[file.slice(-3)](bytes);
    const sides = {
        ours: () => parseMeshFile(bytes, file),
        ...(!oursOnly && { peer: () => indexed(loader()), loader })
    };

    const { positions, indices } = sides.ours();
    checkCorners('Gridwork', positions, indices, geometry);
    if (sides.peer) {
        const { attributes, index } = sides.peer();
        checkCorners('three.js', attributes.position.array, index.array, geometry);
    }

    const reads = Array.from({ length: smoke ? 1 : Math.ceil(TRIANGLES_A_RUN / triangles) });
    const sample = async (read) => (await time(() => reads.forEach(read))) / reads.length;
    const { loader: alone, ...medians } = await timeInTurns(sides, runs, sample);
    const notes = `${(bytes.byteLength / 1e6).toFixed(1)} MB${oursOnly ? '' : `; the loader alone ${alone.toFixed(1)} ms`}`;
    return { ...medians, adapter: 'none', notes };
}
