import { BUFFERUSAGE_COPY_DST, BUFFERUSAGE_COPY_SRC, StorageBuffer } from 'playcanvas';
import type { GraphicsDevice } from 'playcanvas';

/** A binding may not be shorter than one element, which may be a vector. */
const LEAST_WORDS = 4;

/** A labelled buffer of zeros, for the jobs that only run on WebGPU. */
export function createStorage(device: GraphicsDevice, name: string, words: number): StorageBuffer {
    const bytes = Uint32Array.BYTES_PER_ELEMENT * (words || LEAST_WORDS);
    return Object.assign(new StorageBuffer(device, bytes, BUFFERUSAGE_COPY_SRC | BUFFERUSAGE_COPY_DST), { name });
}

export function storageOf(device: GraphicsDevice, name: string, data: Float32Array | Uint32Array): StorageBuffer {
    const buffer = createStorage(device, name, data.length);
    buffer.write(0, data, 0, data.length);
    return buffer;
}
