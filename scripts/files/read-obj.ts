import type { Points } from 'three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';

import type { SlicedWork } from '../geometry/sliced-work.js';

import { BATCH_LENGTH } from './polygon-list.js';
import type { PolygonList } from './polygon-list.js';
import { quoted, TextReader, wordsOf } from './text-reader.js';

/** The loader reads the vertices. Faces are read here, since it fans concave ones and loses those beside lines. */
export function* readObj(bytes: Uint8Array, polygons: PolygonList): SlicedWork {
    const text = new TextReader(bytes);
    const vertices: string[] = [];
    const readBatch = (): void => {
        for (const points of new OBJLoader().parse(vertices.splice(0).join('\n')).children) {
            polygons.addPoints((points as Points).geometry);
        }
    };

    for (let words = readStatement(text), lines = 1; words; words = readStatement(text), lines++) {
        const keyword = words[0].toLowerCase();
        if (keyword === 'v') {
            vertices.push(`v ${text.point(words)}`);
        } else if (keyword === 'f') {
            polygons.addFace(cornersOf(words, polygons.pointCount + vertices.length, text));
        }
        if (lines % BATCH_LENGTH === 0) {
            readBatch();
            yield;
        }
    }
    readBatch();
}

/** The words of the next statement, less its comment. A backslash carries a vertex or a face over to the next line. */
function readStatement(text: TextReader): string[] | null {
    let statement = '';
    for (let line = text.readLine(); line !== null; line = text.readLine()) {
        const comment = line.indexOf('#');
        const part = comment < 0 ? line : line.slice(0, comment);
        // Other statements may end in a Windows path.
        if (!part.endsWith('\\') || !(statement || /^[vf]\s/i.test(part))) {
            return wordsOf((statement + part).trim());
        }
        statement += `${part.slice(0, -1)} `;
    }
    if (statement) {
        throw text.fault('a backslash leads to no next line');
    }
    return null;
}

function cornersOf(words: string[], pointsSoFar: number, text: TextReader): number[] {
    if (words.length < 4) {
        throw text.fault('a face has fewer than three corners');
    }
    return words.slice(1).map((word) => {
        if (!/^[+-]?0*[1-9]\d*(?:\/|$)/.test(word)) {
            throw text.fault(`${quoted(word)} is not the number of a vertex`);
        }
        const number = parseInt(word, 10);
        return number > 0 ? number - 1 : pointsSoFar + number;
    });
}
