import { cutShort, damaged, grouped, Refusal } from './refusal.js';

const CHUNK_BYTES = 65_536;
const MAX_LINE_LENGTH = 4_000_000;
const QUOTED_LENGTH = 24;
const UTF16_BY_MARK: Record<string, string> = { '255,254': 'utf-16le', '254,255': 'utf-16be' };

/** The pattern of a number that the loaders read rightly. */
export const NUMBER = '[+-]?(?:\\d+(?:\\.\\d*)?|\\.\\d+)(?:[eE][+-]?\\d+)?';

const DECIMAL = new RegExp(`^${NUMBER}$`);
const DECIMAL_COMMA = /^[+-]?\d+,\d+(?:e[+-]?\d+)?$/i;

/** A decoder for text that starts with these bytes. It drops the byte-order mark. */
export function decoderFor(bytes: Uint8Array): TextDecoder {
    return new TextDecoder(UTF16_BY_MARK[bytes.subarray(0, 2).join()]);
}

/** Reads a file line by line, decoding a little at a time: a large file would not fit in one string. */
export class TextReader {
    private readonly decoder: TextDecoder;
    private decodedBytes = 0;
    private lines: string[] = [];
    private nextLine = 0;
    private unfinishedLine = '';
    private lineNumber = 0;

    constructor(private readonly bytes: Uint8Array) {
        this.decoder = decoderFor(bytes);
    }

    /** The next line that is not blank, trimmed; null at the end of the file. */
    readLine(): string | null {
        while (this.nextLine < this.lines.length || this.decodeMore()) {
            this.lineNumber++;
            const line = this.lines[this.nextLine++].trim();
            if (line) {
                return line;
            }
        }
        return null;
    }

    /** Three coordinates from the words of the present line, as text that a loader cannot misread. */
    point(words: string[]): string {
        if (words.length < 4) {
            throw this.fault('a vertex has fewer than three coordinates');
        }
        return `${this.decimal(words[1])} ${this.decimal(words[2])} ${this.decimal(words[3])}`;
    }

    /** The loaders would take `1,5` for 1, so every coordinate passes through here. */
    decimal(word: string): string {
        if (DECIMAL.test(word)) {
            return word;
        }
        if (DECIMAL_COMMA.test(word)) {
            throw new Refusal(`${this.place}, ${quoted(word)} has a decimal comma. Export it with decimal points.`);
        }
        throw this.fault(`${quoted(word)} is not a number`);
    }

    /** The refusal for a fault in the present line. A last line with no line end is where the file was cut. */
    fault(detail: string): Refusal {
        const isLast = this.decodedBytes >= this.bytes.length && this.nextLine === this.lines.length;
        return (isLast ? cutShort : damaged)(`${this.place}, ${detail}`);
    }

    private get place(): string {
        return `in line ${grouped(this.lineNumber)}`;
    }

    private decodeMore(): boolean {
        this.lines = [];
        this.nextLine = 0;
        while (this.lines.length === 0 && this.decodedBytes < this.bytes.length) {
            const chunk = this.bytes.subarray(this.decodedBytes, (this.decodedBytes += CHUNK_BYTES));
            const stream = this.decodedBytes < this.bytes.length;
            const text = this.unfinishedLine + this.decoder.decode(chunk, { stream });
            // A return at the very end may be the first half of a line end.
            this.lines = text.split(/\r\n|\n|\r(?!$)/);
            this.unfinishedLine = stream ? (this.lines.pop() ?? '') : '';
            if (this.unfinishedLine.length > MAX_LINE_LENGTH) {
                throw damaged(`a line has over ${grouped(MAX_LINE_LENGTH)} characters`);
            }
        }
        return this.lines.length > 0;
    }
}

export function wordsOf(line: string): string[] {
    return line.split(/\s+/);
}

/** A word from a file, fit for a message. */
export function quoted(word: string): string {
    return JSON.stringify(word.slice(0, QUOTED_LENGTH));
}
