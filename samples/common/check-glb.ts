const MAGIC = 0x46546c67; // 'glTF'
const JSON_CHUNK = 0x4e4f534a; // 'JSON'
const FILE_HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;

interface Gltf {
    buffers?: { uri?: string }[];
    images?: { uri?: string }[];
    scenes?: unknown[];
    extensionsRequired?: string[];
}

/** An error for a file whose insides make no sense. */
export function damagedFileError(detail: string): Error {
    return new Error(`It is damaged (${detail}). Export it again.`);
}

/**
 * Throws an error that gives the cause and the cure, unless the bytes are a whole, self-contained .glb. On some of
 * these faults the engine's parser throws where no caller can catch it, and on others it would fetch from any address.
 */
export function checkGlb(bytes: ArrayBuffer): void {
    const view = new DataView(bytes);
    if (bytes.byteLength < FILE_HEADER_BYTES || view.getUint32(0, true) !== MAGIC) {
        throw new Error('It is not a binary glTF file. Export the model as .glb (glTF Binary).');
    }
    const version = view.getUint32(4, true);
    if (version !== 2) {
        throw new Error(`It is glTF version ${version}. Export it as glTF 2.0.`);
    }
    const length = view.getUint32(8, true);
    if (length > bytes.byteLength) {
        throw new Error(`It is cut short, at ${bytes.byteLength} of ${length} bytes. Copy or download it again.`);
    }

    const gltf = readDescription(new DataView(bytes, 0, length));
    const external = [...(gltf.buffers ?? []), ...(gltf.images ?? [])].find(
        ({ uri }) => uri && !uri.startsWith('data:')
    );
    if (external) {
        throw new Error(`It needs another file, ${external.uri}. Export it with its buffers and textures embedded.`);
    }
    if (!gltf.scenes?.length) {
        throw new Error('It holds no scene. Export it with its objects placed in one.');
    }
    if (gltf.extensionsRequired?.includes('KHR_texture_basisu')) {
        throw new Error('Its textures are KTX2, which this page cannot decode. Export it with PNG or JPEG textures.');
    }
}

function readDescription(view: DataView): Gltf {
    const chunks = [];
    for (let offset = FILE_HEADER_BYTES; offset < view.byteLength;) {
        const start = offset + CHUNK_HEADER_BYTES;
        const end = start > view.byteLength ? Infinity : start + view.getUint32(offset, true);
        if (end > view.byteLength) {
            throw damagedFileError('a chunk runs past its end');
        }
        chunks.push({ type: view.getUint32(offset + 4, true), data: new Uint8Array(view.buffer, start, end - start) });
        offset = end;
    }
    if (chunks[0]?.type !== JSON_CHUNK) {
        throw damagedFileError('it has no scene description');
    }
    try {
        return { ...JSON.parse(new TextDecoder().decode(chunks[0].data)) } as Gltf;
    } catch {
        throw damagedFileError('its scene description is not JSON');
    }
}
