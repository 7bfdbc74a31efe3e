import { cutShort } from './refusal.js';
import { quoted, wordsOf } from './text-reader.js';
import type { TextReader } from './text-reader.js';

const FORMATS = ['ascii', 'binary_little_endian', 'binary_big_endian'];

export interface PlyType {
    /** As the format spells it. */
    name: string;
    alias: string;
    bytes: number;
    read(view: DataView, offset: number, littleEndian: boolean): number;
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
    { name: 'char', alias: 'int8', bytes: 1, read: (view, at) => view.getInt8(at) },
    { name: 'uchar', alias: 'uint8', bytes: 1, read: (view, at) => view.getUint8(at) },
    { name: 'short', alias: 'int16', bytes: 2, read: (view, at, little) => view.getInt16(at, little) },
    { name: 'ushort', alias: 'uint16', bytes: 2, read: (view, at, little) => view.getUint16(at, little) },
    { name: 'int', alias: 'int32', bytes: 4, read: (view, at, little) => view.getInt32(at, little) },
    { name: 'uint', alias: 'uint32', bytes: 4, read: (view, at, little) => view.getUint32(at, little) },
    { name: 'float', alias: 'float32', bytes: 4, read: (view, at, little) => view.getFloat32(at, little) },
    { name: 'double', alias: 'float64', bytes: 8, read: (view, at, little) => view.getFloat64(at, little) }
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
        const type = TYPES.find(({ name, alias }) => word === name || word === alias);
        if (!type) {
            throw text.fault(`${quoted(word)} is not a PLY type`);
        }
        return type;
    };
    return words[0] === 'list'
        ? { name: words[3], type: typeNamed(words[2]), lengthType: typeNamed(words[1]) }
        : { name: words[1], type: typeNamed(words[0]), lengthType: null };
}
