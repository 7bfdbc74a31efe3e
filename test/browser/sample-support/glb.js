import draco from 'draco3dgltf';
import { BoxGeometry, Vec3 } from 'playcanvas';

const FLOAT = 5126;
const UNSIGNED_INT = 5125;
const DRACO = 'KHR_draco_mesh_compression';

/** Packs a glTF description and its binary data as the bytes of a .glb file. */
export function packGlb(gltf, binary = Buffer.alloc(4)) {
    const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
    const chunk = (type, data, filler) => {
        const padded = Buffer.concat([data, Buffer.alloc(-data.length & 3, filler)]);
        return Buffer.concat([words(padded.length), Buffer.from(type), padded]);
    };
    const json = JSON.stringify({ asset: { version: '2.0' }, buffers: [{ byteLength: binary.length }], ...gltf });
    const chunks = Buffer.concat([chunk('JSON', Buffer.from(json), ' '), chunk('BIN\0', binary, 0)]);
    return Buffer.concat([Buffer.from('glTF'), words(2, 12 + chunks.length), chunks]);
}

/** A .glb of two triangles: a level square at a height. With `compressed`, its mesh is Draco. */
export function squareGlb({ halfSide, height, compressed = false }) {
    const corners = [0, 1, 2, 3].map((i) => [i & 2 ? halfSide : -halfSide, height, i & 1 ? halfSide : -halfSide]);
    return meshGlb(corners, [0, 1, 3, 0, 3, 2], compressed);
}

/** A .glb of a cube from -1 to 1, whose triangles face 'in' or 'out'. */
export function cubeGlb({ facing }) {
    const { positions, indices } = new BoxGeometry({ halfExtents: Vec3.ONE });
    const corners = Array.from({ length: positions.length / 3 }, (_, i) => positions.slice(3 * i, 3 * i + 3));
    return meshGlb(corners, facing === 'in' ? indices.toReversed() : indices, false);
}

async function meshGlb(corners, triangles, compressed) {
    const positions = new Float32Array(corners.flat());
    const indices = new Uint32Array(triangles);
    const primitive = { attributes: { POSITION: 0 }, indices: 1 };
    const extreme = (pick) => [0, 1, 2].map((axis) => pick(...corners.map((corner) => corner[axis])));
    const bounds = { min: extreme(Math.min), max: extreme(Math.max) };
    const gltf = {
        scenes: [{ nodes: [0] }],
        nodes: [{ mesh: 0 }],
        meshes: [{ primitives: [primitive] }],
        accessors: [
            { type: 'VEC3', componentType: FLOAT, count: corners.length, ...bounds },
            { type: 'SCALAR', componentType: UNSIGNED_INT, count: indices.length }
        ]
    };

    if (compressed) {
        const binary = await encodeDraco(positions, indices);
        primitive.extensions = { [DRACO]: { bufferView: 0, attributes: { POSITION: 0 } } };
        const bufferViews = [{ buffer: 0, byteLength: binary.length }];
        return packGlb({ ...gltf, bufferViews, extensionsUsed: [DRACO], extensionsRequired: [DRACO] }, binary);
    }
    gltf.accessors.forEach((accessor, index) => (accessor.bufferView = index));
    const bufferViews = [
        { buffer: 0, byteLength: positions.byteLength },
        { buffer: 0, byteLength: indices.byteLength, byteOffset: positions.byteLength }
    ];
    return packGlb(
        { ...gltf, bufferViews },
        Buffer.concat([positions, indices].map(({ buffer }) => Buffer.from(buffer)))
    );
}

async function encodeDraco(positions, indices) {
    const { DracoInt8Array, Encoder, Mesh, MeshBuilder, POSITION } = await draco.createEncoderModule();
    const mesh = new Mesh();
    const builder = new MeshBuilder();
    builder.AddFacesToMesh(mesh, indices.length / 3, indices);
    builder.AddFloatAttributeToMesh(mesh, POSITION, positions.length / 3, 3, positions);
    const encoded = new DracoInt8Array();
    const length = new Encoder().EncodeMeshToDracoBuffer(mesh, encoded);
    return Buffer.from(Array.from({ length }, (_, i) => encoded.GetValue(i)));
}
