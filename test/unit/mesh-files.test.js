import { describe, expect, test } from 'vitest';

import { parseMeshFile } from '../../dist/gridwork-files.mjs';
import {
    binaryStl,
    measure,
    obj,
    ply,
    PRISM,
    PRISM_MEASURES,
    textStl,
    TRIANGULATED_PRISM,
    wavySheet
} from '../support/mesh-files.js';

const parse = (name, content, options) => parseMeshFile(new Uint8Array(Buffer.from(content)).buffer, name, options);

const STL = textStl(TRIANGULATED_PRISM);
const BINARY_STL = binaryStl(TRIANGULATED_PRISM);
const OBJ = obj(PRISM);
const PLY = ply(PRISM).toString();
const LITTLE = { format: 'binary_little_endian' };
const BIG = { format: 'binary_big_endian' };

const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
const withCount = (bytes, count) =>
    Buffer.concat([bytes.subarray(0, 80), Buffer.from(Uint32Array.of(count).buffer), bytes.subarray(84)]);

test.each([
    ['a.stl', 'in binary', BINARY_STL],
    ['a.STL', 'in binary, starting with solid', binaryStl(TRIANGULATED_PRISM, 'solid part')],
    [
        'a.stl',
        'in binary, starting with solid, padded',
        Buffer.concat([binaryStl(TRIANGULATED_PRISM, 'solid'.padEnd(80)), Buffer.alloc(7)])
    ],
    ['a.stl', 'in binary, padded by the length of two facets', Buffer.concat([BINARY_STL, Buffer.alloc(100)])],
    ['a.stl', 'in binary, with a count of zero', withCount(BINARY_STL, 0)],
    ['a.stl', 'in text', STL],
    ['a.stl', 'with a byte-order mark', `\uFEFF${STL}`],
    ['a.stl', 'starting with Solid', STL.replace('solid', 'Solid')],
    ['a.stl', 'in capitals, with CRLF and tabs', STL.toUpperCase().replaceAll('\n', '\r\n').replaceAll(' ', '\t')],
    ['a.stl', 'with a name beyond ASCII', textStl(TRIANGULATED_PRISM, 'Лопатка é')],
    ['a.stl', 'with a name in Latin-1', Buffer.from(textStl(TRIANGULATED_PRISM, 'épaule'), 'latin1')],
    ['a.stl', 'with keywords in its name', textStl(TRIANGULATED_PRISM, 'facet vertex 1 2 3 endsolid')],
    ['a.stl', 'with normals that are not numbers', STL.replaceAll('0 0 0', '-nan(ind) 1.#QNAN nan')],
    ['a.stl', 'in several solids', STL.replace('endfacet\n', 'endfacet\nendsolid\nsolid\nendsolid\nsolid b\n')],
    ['a.stl', 'with exponents', STL.replaceAll(' 13 ', ' +1.30E+001 ')],
    ['a.stl', 'in UTF-16', utf16(STL)],
    ['a.ply', 'in text, with concave faces', PLY],
    ['a.ply', 'with CRLF', ply(PRISM, { lineEnd: '\r\n' })],
    ['a.ply', 'with a byte-order mark', `\uFEFF${PLY}`],
    ['a.ply', 'with vertex_index', ply(PRISM, { list: 'vertex_index' })],
    ['a.ply', 'with more in it', ply(PRISM, { extras: true, comment: 'end_header é' })],
    ['a.ply', 'little-endian', ply(PRISM, LITTLE)],
    ['a.ply', 'big-endian', ply(PRISM, BIG)],
    ['a.ply', 'with other types', ply(PRISM, { ...BIG, lengthType: 'uint', indexType: 'uint16', pointType: 'double' })],
    ['a.ply', 'in binary, with CRLF', ply(PRISM, { ...LITTLE, lineEnd: '\r\n', extras: true })],
    [
        'a.ply',
        'whose data starts with a line feed',
        ply(PRISM, { ...BIG, lineEnd: '\r', extras: true, comment: 'end_header' })
    ],
    [
        'a.ply',
        'with an unused NaN and a loose edge',
        ply({ points: [...PRISM.points, [NaN, NaN, NaN]], faces: [...PRISM.faces, [0, 1]] })
    ],
    ['a.obj', 'with concave faces', OBJ],
    ['a.obj', 'with lines and points', `${OBJ}l 1 2 3\np 4\n`],
    ['a.obj', 'with CR, and no last line end', OBJ.trim().replaceAll('\n', '\r')],
    ['a.obj', 'with negative indices', OBJ.replace(/^f.*/gm, (line) => line.replace(/\d+/g, (n) => n - 13))],
    ['a.obj', 'with texture and normal indices', OBJ.replace(/^f.*/gm, (line) => line.replace(/\d+/g, '$&/1/1'))],
    ['a.obj', 'with colours and comments', OBJ.replace(/^v.*/gm, '$& 1 0.5 0 # red')],
    ['a.obj', 'with continued lines', `mtllib C:\\\n${OBJ.replaceAll('f 1 ', 'f 1 \\\r\n')}`],
    ['a.obj', 'with a group named solid', `g\nsolid\n${OBJ}`],
    ['a.obj', 'in UTF-16', utf16(OBJ)],
    ['a.obj', 'in big-endian UTF-16', utf16(OBJ).swap16()],
    ['a.bin', 'holding an STL', BINARY_STL],
    ['a.bin', 'holding a PLY', PLY],
    ['a.bin', 'holding an OBJ', OBJ]
])('%s %s reads right', (name, _, content) => {
    expect(measure(parse(name, content))).toEqual(PRISM_MEASURES);
});

test('a view of part of a buffer reads right', () => {
    const bytes = Buffer.concat([Buffer.alloc(3), BINARY_STL, Buffer.alloc(3)]).subarray(3, -3);
    expect(measure(parseMeshFile(bytes, 'a.stl'))).toEqual(PRISM_MEASURES);
});

describe('a file of many batches gives every corner in order', () => {
    const sheet = wavySheet(70);
    const expected = Float32Array.from(
        sheet.faces.flat().flatMap((corner) => sheet.points[corner].map((value) => value + 0))
    );
    test.each([
        ['binary.stl', binaryStl(sheet)],
        ['text.stl', textStl(sheet).replaceAll('\n', '\r\n')],
        ['binary.ply', ply(sheet, BIG)],
        ['text.ply', ply(sheet)],
        ['a.obj', utf16(obj(sheet))]
    ])('%s', (name, content) => {
        const { positions, indices } = parse(name, content);
        expect(positions).toHaveLength(3 * sheet.points.length);
        const corners = Float32Array.from(
            [...indices].flatMap((index) => [...positions.subarray(3 * index, 3 * index + 3)])
        );
        expect(Buffer.from(corners.buffer).equals(Buffer.from(expected.buffer))).toBe(true);
    });
});

describe('LPS and RAS', () => {
    const turn = (shape) => ({ ...shape, points: shape.points.map(([x, y, z]) => [-x, -y, z]) });
    const TURNED = { ...PRISM_MEASURES, min: [-13, 1.5, -0.5], max: [-10, 4, 1.5] };

    test.each([
        ['binary.stl', (shape, label) => binaryStl(shape, label)],
        ['text.stl', (shape, label) => textStl(shape, label)],
        ['a.ply', (shape, comment) => ply(shape, { ...LITTLE, comment })],
        ['a.obj', (shape, label) => `# ${label}\n${obj(shape)}`]
    ])('%s lands in one place, saved in either', (name, write) => {
        const inLps = write(TRIANGULATED_PRISM, '3D Slicer output. SPACE=LPS');
        const inRas = write(turn(TRIANGULATED_PRISM), '3D Slicer output. SPACE=RAS');
        for (const content of [inLps, inRas]) {
            expect(measure(parse(name, content))).toEqual(PRISM_MEASURES);
            expect(measure(parse(name, content, { space: 'RAS', fileSpace: 'RAS' }))).toEqual(TURNED);
        }
    });

    test('fileSpace speaks for a file that names none', () => {
        expect(measure(parse('a.obj', OBJ, { fileSpace: 'RAS' }))).toEqual(TURNED);
        expect(measure(parse('a.obj', OBJ, { fileSpace: 'RAS', space: 'RAS' }))).toEqual(PRISM_MEASURES);
    });

    test('an unknown space is refused', () => {
        expect(() => parse('a.obj', OBJ, { space: 'ras' })).toThrow('space is "ras". Set it to one of: LPS, RAS.');
    });
});

test.each([
    ['a.stl', 'that is empty', '', /it is empty/],
    ['a.stl', 'cut in its header', BINARY_STL.subarray(0, 40), /truncated.*header/],
    ['a.stl', 'cut in binary', BINARY_STL.subarray(0, -1), /truncated.*19 of its 20 triangles/],
    [
        'a.stl',
        'cut in binary, starting with solid',
        binaryStl(TRIANGULATED_PRISM, 'solid'.padEnd(80)).subarray(0, 500),
        /truncated.*8 of its 20/
    ],
    ['a.stl', 'whose count is too low', withCount(BINARY_STL, 12), /damaged.*counts 12 triangles, but it holds 20/],
    ['a.stl', 'cut between facets', STL.slice(0, STL.indexOf('endsolid')), /truncated.*endsolid/],
    ['a.stl', 'cut in a vertex', STL.slice(0, STL.indexOf('vertex') + 9), /truncated.*line 4/],
    ['a.stl', 'that lost a vertex', STL.replace(/ *vertex.*\n/, ''), /damaged.*line 7.*2 vertices/],
    ['a.stl', 'with decimal commas', STL.replaceAll('.', ','), /line 4, "-0,5" has a decimal comma/],
    ['a.stl', 'with no facets, in text', 'solid a\nendsolid a\n', /no faces/],
    ['a.stl', 'with no facets, in binary', Buffer.alloc(84), /no faces/],
    ['a.stl', 'with NaN', binaryStl({ points: [[0, NaN, 0]], faces: [[0, 0, 0]] }), /vertex 1 .*not a number/],
    ['a.stl', 'that is a web page', '<!doctype html><title>Not found</title>', /not an STL, PLY or OBJ/],
    ['a.glb', 'of another format', Buffer.from('glTF\x02\0\0\0'.repeat(20)), /not an STL, PLY or OBJ/],
    ['a.ply', 'cut in its header', PLY.slice(0, 60), /truncated/],
    ['a.ply', 'cut in text', PLY.slice(0, -8), /truncated/],
    ['a.ply', 'cut in binary', ply(PRISM, LITTLE).subarray(0, -1), /truncated/],
    ['a.ply', 'of points', ply({ ...PRISM, faces: [] }), /no faces.*point cloud/],
    ['a.ply', 'of strips', PLY.replace('element face', 'element tristrips'), /triangle strips/],
    ['a.ply', 'with too many faces', PLY.replace('face 8', 'face 5000001'), /too large.*5,000,000 triangles/],
    ['a.ply', 'with too many vertices', PLY.replace('vertex 12', 'vertex 99999999999'), /too large.*vertices/],
    ['a.ply', 'with an unknown type', PLY.replace('float', 'real'), /line 5, "real" is not a PLY type/],
    ['a.ply', 'with no z', PLY.replace('float z', 'float w'), /lack x, y or z/],
    ['a.ply', 'with a negative index', PLY.replace('6 0 5', '6 -1 5'), /not among its 12/],
    ['a.obj', 'of points and lines', 'v 0 0 0\nv 1 0 0\nl 1 2\n', /no faces/],
    ['a.obj', 'cut in a face', `${OBJ}f 1 2`, /truncated.*line 21/],
    ['a.obj', 'with index zero', OBJ.replace('f 1', 'f 0'), /line 13, "0" is not the number of a vertex/],
    ['a.obj', 'with an index past 32 bits', OBJ.replace('f 1', 'f 4294967297'), /not among its 12/],
    ['a.obj', 'with an endless face', `${OBJ}f${' 1'.repeat(5000)}\n`, /over 4,096 corners/]
])('%s %s is refused, by name and cause', (name, _, content, cause) => {
    expect(() => parse(name, content)).toThrow(new RegExp(`^Cannot read "${name}": .*${cause.source}`));
});

test('a file past a limit is refused before it is read', () => {
    expect(() => parseMeshFile(new ArrayBuffer(1_000_000_001), 'a.stl')).toThrow(/too large.*1,000,000,000 bytes/);
    const bytes = new ArrayBuffer(84 + 50 * 5_000_001);
    new DataView(bytes).setUint32(80, 5_000_001, true);
    expect(() => parseMeshFile(bytes, 'a.stl')).toThrow(/too large.*5,000,000 triangles/);
});
