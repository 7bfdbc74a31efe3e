const FILES = {
    stl: 'binary.stl',
    'stl-text': 'text.stl',
    ply: 'binary.ply',
    'ply-text': 'text.ply',
    obj: 'text.obj'
};
const TRIANGLES = { '2k': 2000, '100k': 100000, '1m': 1000000 };

export const ROWS = Object.fromEntries(
    Object.entries(FILES).flatMap(([format, file]) =>
        Object.entries(TRIANGLES).map(([size, triangles]) => [
            `${format}-${size}`,
            {
                work: 'files.measureReading',
                file,
                triangles,
                backends: ['cpu'],
                atLeast: { cpu: 2 },
                smoke: { triangles: 200 }
            }
        ])
    )
);
