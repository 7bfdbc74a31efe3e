import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';

import ts from 'typescript';

const INCLUDE = /^#include "(.+)"$/gm;
const CONSTANTS = /^#constants "(.+)"$/gm;

const UNROLLED = /^#unroll (\w+) (\d+) (.*)/gm;

/**
 * @typedef {object} ShaderFile
 * @property {string} path
 * @property {ShaderFile[]} includes - The files that it names in #include lines.
 * @property {string} code - Its own text, without comments or directives.
 */

/** Runs a TypeScript file that has no imports, and returns its exports. */
async function readConstants(path) {
    const code = ts.transpile(await readFile(path, 'utf8'), { module: ts.ModuleKind.ES2022 });
    return import(`data:text/javascript,${encodeURIComponent(code)}`);
}

function unroll(_, name, count, statement) {
    const counter = new RegExp(`\\b${name}\\b`, 'g');
    return Array.from({ length: count }, (__, i) => statement.replace(counter, i)).join('\n');
}

/**
 * Reads a shader and the files that it includes. `#constants "x.ts"` puts the values of that file's exports in place
 * of their names, so that a layout shared with TypeScript is defined once. `#unroll i 3 f(i);` repeats the rest of its
 * line with 0, 1 and 2 for `i`.
 *
 * @returns {Promise<ShaderFile>}
 */
export async function readShader(path) {
    const text = (await readFile(path, 'utf8')).replace(/\r/g, '').replace(/\s*\/\/.*/g, '');
    const named = (directive) => [...text.matchAll(directive)].map((match) => resolve(dirname(path), match[1]));
    const constants = Object.assign({}, ...(await Promise.all(named(CONSTANTS).map(readConstants))));
    return {
        path,
        includes: await Promise.all(named(INCLUDE).map(readShader)),
        code: text
            .replace(INCLUDE, '')
            .replace(CONSTANTS, '')
            .replace(UNROLLED, unroll)
            .replace(/\b[A-Z][A-Z_]+\b/g, (name) => constants[name] ?? name)
    };
}

/** The text of a shader after that of all that it includes, each file once. */
export function flatten(shader) {
    const files = new Map();
    const visit = (file) => {
        file.includes.forEach(visit);
        files.set(file.path, file.code);
    };
    visit(shader);
    return [...files.values()].join('\n');
}
