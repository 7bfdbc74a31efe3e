import { cutShort } from './refusal.js';
import { quoted, wordsOf } from './text-reader.js';
import type { TextReader } from './text-reader.js';

const FORMATS = ['ascii', 'binary_little_endian', 'binary_big_endian'];

export interface PlyType {
    /** As the format spells it. */
    name: string;
    bytes: number;
    getter: `get${'Int' | 'Uint'}${8 | 16 | 32}` | `getFloat${32 | 64}`;
}

export interface PlyProperty {
    name: string;
    type: PlyType;
    /** The type of a list's length; null for a single value. */
    lengthType: PlyType | null;
}

export interface PlyElement {
    name: string;
    count: number;
    properties: PlyProperty[];
}

export interface PlyHeader {
    format: string;
    elements: PlyElement[];
}

const TYPES: PlyType[] = [
    { name: 'char', bytes: 1, getter: 'getInt8' },
    { name: 'uchar', bytes: 1, getter: 'getUint8' },
    { name: 'short', bytes: 2, getter: 'getInt16' },
    { name: 'ushort', bytes: 2, getter: 'getUint16' },
    { name: 'int', bytes: 4, getter: 'getInt32' },
    { name: 'uint', bytes: 4, getter: 'getUint32' },
    { name: 'float', bytes: 4, getter: 'getFloat32' },
    { name: 'double', bytes: 8, getter: 'getFloat64' }
];

/** Reads up to and including `end_header`. Comments and unknown lines are passed over. */
export function readPlyHeader(text: TextReader): PlyHeader {
    const header: PlyHeader = { format: '', elements: [] };
    for (let line = text.readLine(); line !== null; line = text.readLine()) {
        const [keyword, ...words] = wordsOf(line.toLowerCase());
        if (keyword === 'format') {
            [header.format] = words;
        } else if (keyword === 'element') {
            header.elements.push(elementOf(words, text));
        } else if (keyword === 'property') {
            header.elements.at(-1)?.properties.push(propertyOf(words, text));
        } else if (keyword === 'end_header') {
            if (!FORMATS.includes(header.format)) {
                throw text.fault('the header has given no known format');
            }
            return header;
        }
    }
    throw cutShort('it ends within its header');
}

function elementOf([name, count]: string[], text: TextReader): PlyElement {
    if (!/^\d+$/.test(count)) {
        throw text.fault('an element has no count');
    }
    return { name, count: Number(count), properties: [] };
}

function propertyOf(words: string[], text: TextReader): PlyProperty {
    const typeNamed = (word = ''): PlyType => {
        // Each type has a second name, such as uint8.
        const type = TYPES.find(({ name, getter }) => word === name || `get${word}` === getter.toLowerCase());
        if (!type) {
            throw text.fault(`${quoted(word)} is not a PLY type`);
        }
        return type;
    };
    return words[0] === 'list'
        ? { name: words[3], type: typeNamed(words[2]), lengthType: typeNamed(words[1]) }
        : { name: words[1], type: typeNamed(words[0]), lengthType: null };
}
