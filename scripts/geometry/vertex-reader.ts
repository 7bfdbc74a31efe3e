import { TYPE_FLOAT16, TYPE_FLOAT32, TYPE_INT16, TYPE_INT32, TYPE_INT8, typedArrayTypes } from 'playcanvas';
import type { IndexBuffer, VertexBuffer } from 'playcanvas';

import { inChunks } from './sliced-work.js';
import type { SlicedWork } from './sliced-work.js';

interface ViewType<T> {
    new (buffer: ArrayBuffer, byteOffset: number, length: number): T;
    readonly BYTES_PER_ELEMENT: number;
}

/** Views the CPU copy of a buffer, which the engine keeps as either an ArrayBuffer or a typed array. */
export function viewStorage<T>(buffer: VertexBuffer | IndexBuffer, Type: ViewType<T>): T {
    const storage = buffer.lock() as ArrayBuffer | ArrayBufferView<ArrayBuffer>;
    const length = Math.floor(storage.byteLength / Type.BYTES_PER_ELEMENT);
    return ArrayBuffer.isView(storage)
        ? new Type(storage.buffer, storage.byteOffset, length)
        : new Type(storage, 0, length);
}

function halfToFloat(bits: number): number {
    const exponent = (bits >> 10) & 31;
    const fraction = (bits & 1023) / 1024;
    const magnitude =
        exponent === 31 ? NaN : exponent === 0 ? fraction / 2 ** 14 : (1 + fraction) * 2 ** (exponent - 15);
    return bits & 0x8000 ? -magnitude : magnitude;
}

/** What the GPU makes of a stored component. */
function decoderFor(dataType: number, normalize: boolean, bytes: number): (stored: number) => number {
    if (dataType === TYPE_FLOAT16) {
        return halfToFloat;
    }
    if (dataType === TYPE_FLOAT32 || !normalize) {
        return Number;
    }
    const signed = dataType === TYPE_INT8 || dataType === TYPE_INT16 || dataType === TYPE_INT32;
    const largest = 2 ** (8 * bytes - Number(signed)) - 1;
    return (stored) => Math.max(stored / largest, -1);
}

/**
 * One attribute of every vertex, as the vertex shader sees it; missing components are zero. Mesh.getPositions would
 * return quantized data raw, with a component count that differs between the back ends.
 */
export function* readAttribute(buffer: VertexBuffer, semantic: string, components: number): SlicedWork<Float32Array> {
    const values = new Float32Array(components * buffer.numVertices);
    const element = buffer.format.elements.find(({ name }) => name === semantic);
    if (!element) {
        return values;
    }
    const Type: ViewType<ArrayLike<number>> = typedArrayTypes[element.dataType];
    const stored = viewStorage(buffer, Type);
    const decode = decoderFor(element.dataType, element.normalize, Type.BYTES_PER_ELEMENT);
    const offset = element.offset / Type.BYTES_PER_ELEMENT;
    const stride = element.stride / Type.BYTES_PER_ELEMENT;
    const present = Math.min(components, element.numComponents);
    yield* inChunks(buffer.numVertices, (from, to) => {
        for (let vertex = from; vertex < to; vertex++) {
            for (let i = 0; i < present; i++) {
                values[components * vertex + i] = decode(stored[offset + stride * vertex + i]);
            }
        }
    });
    return values;
}
