import { afterEach, expect, test, vi } from 'vitest';

import { parseMeshFile } from '../../dist/gridwork-files.mjs';
import {
    binaryStl,
    measure,
    obj,
    ply,
    PRISM,
    PRISM_MEASURES,
    textStl,
    TRIANGULATED_PRISM
} from '../support/mesh-files.js';
import { direction, random } from '../support/shapes.js';

const SEED = 41;
const ROUNDS = 3000;
const WORDS = [
    '-1',
    '0',
    '1e99',
    '4294967295',
    'nan',
    '1,5',
    '.',
    '\\',
    '\n',
    '\r',
    '\0',
    '#',
    '/',
    'list',
    'f',
    'v',
    'vertex',
    'endfacet',
    'end_header\n',
    'element face 9\n',
    'property char x\n'
];

const FILES = [
    ['binary.stl', binaryStl(TRIANGULATED_PRISM, 'solid')],
    ['text.stl', Buffer.from(textStl(TRIANGULATED_PRISM))],
    ['little.ply', ply(PRISM, { format: 'binary_little_endian' })],
    ['big.ply', ply(PRISM, { format: 'binary_big_endian', lengthType: 'int', extras: true })],
    ['text.ply', ply(PRISM, { extras: true })],
    ['text.obj', Buffer.from(obj(PRISM))]
];

const logs = ['log', 'warn', 'error'].map((method) => vi.spyOn(console, method));
afterEach(() => logs.forEach((log) => expect(log).not.toHaveBeenCalled()));

function mutate(bytes, next) {
    const below = (limit) => Math.floor(next() * limit);
    const [at, from] = [below(bytes.length), below(bytes.length)];
    const inserts = [[], [below(256)], WORDS[below(WORDS.length)], bytes.subarray(from, from + below(40))];
    const insert = Buffer.from(inserts[below(inserts.length)]);
    const removed = [0, insert.length, below(12)][below(3)];
    return Buffer.concat([bytes.subarray(0, at), insert, bytes.subarray(at + removed)]);
}

/** The mesh, or null after a proper refusal. Any other error is a crash, and is thrown on. */
function parseOrRefuse(bytes, name) {
    try {
        return parseMeshFile(bytes, name);
    } catch (error) {
        if (error.message.startsWith(`Cannot read "${name}": `)) {
            return null;
        }
        throw error;
    }
}

test.each(FILES)(`a mutated %s gives a sound mesh or a refusal (seed ${SEED})`, (name, clean) => {
    const next = random(SEED);
    const meshes = Array.from({ length: ROUNDS }, (_, round) => {
        let bytes = clean;
        for (let edits = 1 + (round % 4); edits > 0; edits--) {
            bytes = mutate(bytes, next);
        }
        return parseOrRefuse(bytes, name);
    }).filter(Boolean);

    const isSound = ({ positions, indices }) =>
        indices.length % 3 === 0 &&
        indices.every((index) => 3 * index < positions.length) &&
        positions.every(Number.isFinite);
    expect(meshes.filter((mesh) => !isSound(mesh))).toEqual([]);
    expect(meshes.length).toBeGreaterThan(ROUNDS / 100);
    expect(meshes.length).toBeLessThan(ROUNDS);
});

// An OBJ states no counts, so one that is cut between faces is a sound file.
test.each(FILES.slice(0, -1))('%s, cut at any byte, is refused or is whole', (name, clean) => {
    const meshes = Array.from(clean, (_, length) => parseOrRefuse(clean.subarray(0, length), name));
    // A last number may lose its last digits unseen.
    const lastWord = name === 'text.ply' ? 4 : 0;
    for (const mesh of meshes.slice(0, clean.length - lastWord).filter(Boolean)) {
        expect(measure(mesh)).toEqual(PRISM_MEASURES);
    }
    expect(meshes.filter((mesh) => !mesh).length).toBeGreaterThan(clean.length - 8);
});

test(`star-shaped faces in any plane keep their area and their side (seed ${SEED})`, () => {
    const next = random(SEED);
    const cross = (a, b) => a.map((_, k) => a[(k + 1) % 3] * b[(k + 2) % 3] - a[(k + 2) % 3] * b[(k + 1) % 3]);
    for (let round = 0; round < 300; round++) {
        const normal = direction(next);
        const u = cross(normal, direction(next));
        const v = cross(normal, u);
        const radii = Array.from({ length: 4 + (round % 3 ? round % 7 : round) }, () => 0.1 + next());
        const step = (2 * Math.PI) / radii.length;
        const points = radii.map((radius, i) =>
            normal.map(
                (value, k) =>
                    value + (radius * (u[k] * Math.cos(i * step) + v[k] * Math.sin(i * step))) / Math.hypot(...u)
            )
        );
        const area = radii.reduce((sum, radius, i) => sum + (radius * radii.at(i - 1) * Math.sin(step)) / 2, 0);

        const found = measure(parseMeshFile(Buffer.from(obj({ points, faces: [[...radii.keys()]] })), 'a.obj'));
        expect(found.area).toBeCloseTo(area, 4);
        // The cone from the origin has a height of one.
        expect(found.volume).toBeCloseTo(area / 3, 4);
    }
});
