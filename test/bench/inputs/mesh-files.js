// A three.js geometry as a file, with the digits and the records that modelling programs write.

const triples = (values) => Array.from({ length: values.length / 3 }, (_, i) => [...values.subarray(3 * i, 3 * i + 3)]);

const fixed = (point) => point.map((value) => value.toFixed(6)).join(' ');

const plyHeader = (format, points, faces) => `ply
format ${format} 1.0
element vertex ${points.length}
property float x
property float y
property float z
element face ${faces.length}
property list uchar int vertex_indices
end_header
`;

/** Records of equal length, which `write` fills in, given a view, the record's offset and an item. */
function records(items, length, write) {
    const view = new DataView(new ArrayBuffer(length * items.length));
    items.forEach((item, i) => write(view, length * i, item));
    return view;
}

const writeFloats = (view, at, values) => values.forEach((value, i) => view.setFloat32(at + 4 * i, value, true));

/** Each gives the parts of a Blob. */
const WRITERS = {
    'binary.stl': (points, faces) => [
        new Uint8Array(80),
        Uint32Array.of(faces.length),
        records(faces, 50, (view, at, face) =>
            face.forEach((corner, i) => writeFloats(view, at + 12 * (i + 1), points[corner]))
        )
    ],
    'text.stl'(points, faces) {
        const lines = points.map((point) => `  vertex ${point.map((value) => value.toExponential(6)).join(' ')}\n`);
        const facet = ([a, b, c]) =>
            `facet normal 0 0 0\n outer loop\n${lines[a]}${lines[b]}${lines[c]} endloop\nendfacet\n`;
        return ['solid rock\n', faces.map(facet).join(''), 'endsolid rock\n'];
    },
    'binary.ply': (points, faces) => [
        plyHeader('binary_little_endian', points, faces),
        records(points, 12, writeFloats),
        records(faces, 13, (view, at, face) => {
            view.setUint8(at, 3);
            face.forEach((corner, i) => view.setInt32(at + 1 + 4 * i, corner, true));
        })
    ],
    'text.ply': (points, faces) => [
        plyHeader('ascii', points, faces),
        points.map((point) => `${fixed(point)}\n`).join(''),
        faces.map((face) => `3 ${face.join(' ')}\n`).join('')
    ],
    'text.obj': (points, faces) => [
        points.map((point) => `v ${fixed(point)}\n`).join(''),
        faces.map(([a, b, c]) => `f ${a + 1} ${b + 1} ${c + 1}\n`).join('')
    ]
};

export function writeMeshFile(file, { attributes, index }) {
    return new Blob(WRITERS[file](triples(attributes.position.array), triples(index.array))).arrayBuffer();
}
