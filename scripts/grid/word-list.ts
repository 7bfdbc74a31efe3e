/** A Uint32Array that grows at its end. */
export class WordList {
    words = new Uint32Array(256);
    length = 0;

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

    toArray(): Uint32Array {
        return this.words.slice(0, this.length);
    }
}
