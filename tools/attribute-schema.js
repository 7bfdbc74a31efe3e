import { readFile } from 'node:fs/promises';

import { JSDocParser } from '@playcanvas/attribute-parser';

const STANDARD_TYPES = new URL('../node_modules/@playcanvas/attribute-parser/dist/libs.d.ts', import.meta.url);
const ENGINE_TYPES = new URL('../node_modules/playcanvas/build/playcanvas.d.ts', import.meta.url);

let sharedParser;

async function createParser() {
    // The parser fetches its types, and Node fetches no file: URL. It also wants the URL to end as a file name does.
    const standardTypes = `data:text/plain;base64,${await readFile(STANDARD_TYPES, 'base64')}#.d.ts`;
    const parser = await new JSDocParser().init(standardTypes);
    parser.updateProgram([['/playcanvas.d.ts', await readFile(ENGINE_TYPES, 'utf8')]]);
    return parser;
}

/**
 * Reads the attributes of a module's scripts with the parser that the PlayCanvas Editor uses.
 *
 * @param {string} source - The text of an ES module.
 * @returns {Promise<Record<string, Record<string, object>>>} Attributes by name, by script name.
 * @throws {Error} If the parser reports anything, since one error makes the Editor discard the whole file.
 */
export async function parseAttributeSchema(source) {
    const parser = await (sharedParser ??= createParser());
    parser.updateProgram([['/scripts.mjs', source]]);

    const [scripts, moduleErrors] = parser.parseAttributes('/scripts.mjs');
    const errors = [...moduleErrors, ...Object.values(scripts).flatMap((script) => script.errors)];
    if (errors.length > 0) {
        const messages = errors.map((error) => error.message ?? error);
        throw new Error(`The Editor would refuse these scripts:\n${messages.join('\n')}`);
    }
    return Object.fromEntries(Object.entries(scripts).map(([name, script]) => [name, script.attributes]));
}

/**
 * The Editor has no headings, and its only groups would nest the attributes' names. So the title of the first attribute
 * of a section names it, as in `@title FORCES · gravity`. This gives each attribute its `section` instead.
 */
function withSections(attributes) {
    let section;
    const entries = Object.entries(attributes).map(([name, { title, ...attribute }]) => {
        const [, initial, rest] = /^([A-Z])([A-Z ]+) · /.exec(title) ?? [];
        section = initial ? initial + rest.toLowerCase() : section;
        return [name, { ...attribute, section, title: initial ? undefined : title }];
    });
    return Object.fromEntries(entries);
}

/** The attributes of every script in some built files, with their sections. */
export async function readAttributeSchema(...paths) {
    const schemas = await Promise.all(paths.map(async (path) => parseAttributeSchema(await readFile(path, 'utf8'))));
    return Object.fromEntries(
        schemas.flatMap(Object.entries).map(([script, attributes]) => [script, withSections(attributes)])
    );
}
