/** Views words that were read back as the floats that a shader stored in them. */
export function asFloats(words: Uint32Array): Float32Array {
    return new Float32Array(words.buffer, words.byteOffset, words.length);
}
