// Writers of mesh files, and measures of what is read back. A shape is `{ points, faces }`.

/** An L-shaped prism with two concave caps, each starting at a corner from which a fan would overlap. */
export const PRISM = (() => {
    const outline = [
        [3, 0],
        [3, 1],
        [1, 1],
        [1, 2.5],
        [0, 2.5],
        [0, 0]
    ];
    const points = [-0.5, 1.5].flatMap((z) => outline.map(([x, y]) => [x + 10, y - 4, z]));
    const sides = outline.map((_, i) => [i, (i + 1) % 6, ((i + 1) % 6) + 6, i + 6]);
    return { points, faces: [[0, 5, 4, 3, 2, 1], [6, 7, 8, 9, 10, 11], ...sides] };
})();

export const PRISM_MEASURES = {
    triangles: 20,
    points: 12,
    area: 31,
    volume: 9,
    min: [10, -4, -0.5],
    max: [13, -1.5, 1.5]
};

/** The same prism, with its caps fanned from the one corner that sees all the others. */
export const TRIANGULATED_PRISM = {
    points: PRISM.points,
    faces: [[2, 1, 0, 5, 4, 3], [8, 9, 10, 11, 6, 7], ...PRISM.faces.slice(2)].flatMap((face) =>
        face.slice(2).map((corner, i) => [face[0], face[i + 1], corner])
    )
};

export function textStl({ points, faces }, name = 'part') {
    const facets = faces.map((face) => {
        const vertices = face.map((corner) => `      vertex ${points[corner].join(' ')}\n`).join('');
        return `  facet normal 0 0 0\n    outer loop\n${vertices}    endloop\n  endfacet\n`;
    });
    return `solid ${name}\n${facets.join('')}endsolid ${name}\n`;
}

export function binaryStl({ points, faces }, header = '') {
    const bytes = Buffer.alloc(84 + 50 * faces.length);
    bytes.write(header);
    bytes.writeUInt32LE(faces.length, 80);
    faces.forEach((face, i) =>
        face.flatMap((corner) => points[corner]).forEach((value, k) => bytes.writeFloatLE(value, 96 + 50 * i + 4 * k))
    );
    return bytes;
}

export function obj({ points, faces }) {
    const lines = [
        ...points.map((point) => `v ${point.join(' ')}`),
        ...faces.map((face) => `f ${face.map((corner) => corner + 1).join(' ')}`)
    ];
    return `${lines.join('\n')}\n`;
}

const SETTERS = { uchar: 'Uint8', uint16: 'Uint16', int: 'Int32', uint: 'Uint32', float: 'Float32', double: 'Float64' };

/** With `extras`, both elements have properties to pass over, and the faces come first, after a third element. */
export function ply({ points, faces }, options = {}) {
    const { format = 'ascii', lineEnd = '\n', list = 'vertex_indices', extras = false, comment = 'part' } = options;
    const { lengthType = 'uchar', indexType = 'int', pointType = 'float' } = options;
    const extra = (...items) => (extras ? items : []);
    const vertex = {
        name: 'vertex',
        properties: [...extra('uchar red'), ...['x', 'y', 'z'].map((axis) => `${pointType} ${axis}`)],
        rows: points.map((point) => [...extra(['uchar', 10]), ...point.map((value) => [pointType, value])])
    };
    const face = {
        name: 'face',
        properties: [`list ${lengthType} ${indexType} ${list}`, ...extra('list uchar float texcoord')],
        rows: faces.map((corners) => [
            [lengthType, corners.length],
            ...corners.map((corner) => [indexType, corner]),
            ...extra(['uchar', 1], ['float', 0.5])
        ])
    };
    const elements = extras
        ? [{ name: 'camera', properties: ['uchar id'], rows: [[['uchar', 10]]] }, face, vertex]
        : [vertex, face];

    const header = [
        'ply',
        `format ${format} 1.0`,
        `comment ${comment}`,
        ...elements.flatMap(({ name, properties, rows }) => [
            `element ${name} ${rows.length}`,
            ...properties.map((property) => `property ${property}`)
        ]),
        `end_header${lineEnd}`
    ].join(lineEnd);
    const encode = (row) =>
        format === 'ascii'
            ? Buffer.from(row.map(([, value]) => value).join(' ') + lineEnd)
            : encodeRow(row, format === 'binary_little_endian');
    return Buffer.concat([Buffer.from(header), ...elements.flatMap(({ rows }) => rows.map(encode))]);
}

function encodeRow(row, littleEndian) {
    const bytes = Buffer.allocUnsafe(8 * row.length);
    const view = new DataView(bytes.buffer, bytes.byteOffset);
    let length = 0;
    for (const [type, value] of row) {
        view[`set${SETTERS[type]}`](length, value, littleEndian);
        length += globalThis[`${SETTERS[type]}Array`].BYTES_PER_ELEMENT;
    }
    return bytes.subarray(0, length);
}

/** A wavy sheet of `2 * side * side` triangles. */
export function wavySheet(side) {
    const width = side + 1;
    const points = Array.from({ length: width * width }, (_, i) => {
        const [x, y] = [i % width, Math.floor(i / width)];
        return [x / 8, y / 8, Math.round(1024 * Math.sin(x / 9) * Math.cos(y / 7)) / 1024];
    });
    const faces = Array.from({ length: side * side }, (_, i) => i + Math.floor(i / side)).flatMap((corner) => [
        [corner, corner + 1, corner + width + 1],
        [corner, corner + width + 1, corner + width]
    ]);
    return { points, faces };
}

/** Overlapping triangles show in the area, and wrong winding in the signed volume. */
export function measure({ positions, indices }) {
    const min = [Infinity, Infinity, Infinity];
    const max = min.map((value) => -value);
    positions.forEach((value, i) => {
        min[i % 3] = Math.min(min[i % 3], value);
        max[i % 3] = Math.max(max[i % 3], value);
    });
    let [area, volume] = [0, 0];
    for (let i = 0; i < indices.length; i += 3) {
        const [a, b, c] = [0, 1, 2].map((k) =>
            Array.from(positions.subarray(3 * indices[i + k], 3 * indices[i + k] + 3))
        );
        const [u, v] = [b, c].map((point) => point.map((value, k) => value - a[k]));
        const normal = [0, 1, 2].map((k) => u[(k + 1) % 3] * v[(k + 2) % 3] - u[(k + 2) % 3] * v[(k + 1) % 3]);
        area += Math.hypot(...normal);
        volume += a[0] * normal[0] + a[1] * normal[1] + a[2] * normal[2];
    }
    return {
        triangles: indices.length / 3,
        points: positions.length / 3,
        area: area / 2,
        volume: volume / 6,
        min,
        max
    };
}
