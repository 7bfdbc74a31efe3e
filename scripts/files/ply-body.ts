import type { PlyType } from './ply-header.js';
import { cutShort, damaged } from './refusal.js';
import { wordsOf } from './text-reader.js';
import type { TextReader } from './text-reader.js';

const MAX_HEADER_BYTES = 1_000_000;

/** The values after a PLY header, in order. */
export interface PlyBody {
    read(type: PlyType): number;
    skip(type: PlyType): void;
    /** Passes a value, and keeps it for `takeKept`. */
    keep(type: PlyType): void;
    /** The values kept since the last call, encoded as the file's format says. */
    takeKept(): Uint8Array;
}

const endedEarly = (): Error => cutShort('it ends before all that its header lists');

export class TextPlyBody implements PlyBody {
    private words: string[] = [];
    private nextWord = 0;
    private readonly kept: string[] = [];

    constructor(private readonly text: TextReader) {}

    read(): number {
        return Number(this.text.decimal(this.skip()));
    }

    skip(): string {
        if (this.nextWord === this.words.length) {
            const line = this.text.readLine();
            if (line === null) {
                throw endedEarly();
            }
            this.words = wordsOf(line);
            this.nextWord = 0;
        }
        return this.words[this.nextWord++];
    }

    keep(): void {
        const word = this.skip();
        // Scanners write this for the points that they missed, which no face uses.
        this.kept.push(/^-?nan$/i.test(word) ? word : this.text.decimal(word));
    }

    takeKept(): Uint8Array {
        return new TextEncoder().encode(this.kept.splice(0).join(' '));
    }
}

export class BinaryPlyBody implements PlyBody {
    private readonly view: DataView;
    private offset: number;
    private kept = new Uint8Array(1024);
    private keptLength = 0;

    constructor(
        private readonly bytes: Uint8Array,
        private readonly littleEndian: boolean
    ) {
        this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
        // The header's own line end tells whether a line feed after a return is part of it or the first value.
        const header = new TextDecoder('latin1').decode(bytes.subarray(0, MAX_HEADER_BYTES));
        const end = /(\r\n|\n|\r)[ \t]*end_header[ \t]*(?:\1|\r?\n|$)/i.exec(header);
        if (!end) {
            throw damaged('the end of its header cannot be found');
        }
        this.offset = end.index + end[0].length;
    }

    read(type: PlyType): number {
        return type.read(this.view, this.skip(type), this.littleEndian);
    }

    skip({ bytes }: PlyType): number {
        const start = this.offset;
        this.offset += bytes;
        if (this.offset > this.bytes.length) {
            throw endedEarly();
        }
        return start;
    }

    keep(type: PlyType): void {
        if (this.keptLength + type.bytes > this.kept.length) {
            const larger = new Uint8Array(2 * this.kept.length);
            larger.set(this.kept);
            this.kept = larger;
        }
        for (let i = this.skip(type); i < this.offset; i++) {
            this.kept[this.keptLength++] = this.bytes[i];
        }
    }

    takeKept(): Uint8Array {
        const kept = this.kept.slice(0, this.keptLength);
        this.keptLength = 0;
        return kept;
    }
}
