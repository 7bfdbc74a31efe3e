/** A Uint32Array that grows at its end. */
export class WordList {
    words: Uint32Array;
    length = 0;

    constructor(capacity = 256) {
        this.words = new Uint32Array(capacity);
    }

    /** Adds `count` words of any value, and returns the index of the first. Read `words` again afterwards. */
    extend(count: number): number {
        const first = this.length;
        this.length += count;
        if (this.length > this.words.length) {
            const words = new Uint32Array(Math.max(this.length, 2 * this.words.length));
            words.set(this.words.subarray(0, first));
            this.words = words;
        }
        return first;
    }

    view(): Uint32Array {
        return this.words.subarray(0, this.length);
    }
}

/** 0, 1, 2 and so on. */
export function firstIndices(count: number): Uint32Array {
    const indices = new Uint32Array(count);
    for (let i = 0; i < count; i++) {
        indices[i] = i;
    }
    return indices;
}
