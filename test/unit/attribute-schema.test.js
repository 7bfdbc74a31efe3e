import { readFile } from 'node:fs/promises';

import { describe, expect, it } from 'vitest';

import { parseAttributeSchema } from '../../tools/attribute-schema.js';

const BUNDLE = new URL('../../dist/gridwork.mjs', import.meta.url);

// The parser throws on any error, so every test below also shows that the Editor accepts the bundle.
const schema = await parseAttributeSchema(await readFile(BUNDLE, 'utf8'));
const scripts = Object.values(await import(BUNDLE.href));

const choicesOf = (attribute) => attribute.enum.flatMap(Object.values);

describe("dist/gridwork.mjs in the Editor's attribute parser", () => {
    it('holds every script that the bundle exports, which exports nothing else', () => {
        expect(Object.keys(schema).sort()).toEqual(scripts.map((type) => type.scriptName).sort());
    });

    it('keeps every entry of its dropdowns', () => {
        expect(choicesOf(schema.gpuParticleEmitter.onHit)).toEqual(['bounce', 'stick', 'kill']);
        expect(choicesOf(schema.gridCollider.debugView)).toEqual(['off', 'coarse', 'fine']);
    });

    describe.each(scripts.map((type) => [type.scriptName, type]))('%s', (scriptName, Type) => {
        const attributes = Object.entries(schema[scriptName]);

        it('can be hot reloaded', () => {
            expect(Type.prototype.swap).toBeTypeOf('function');
        });

        it('has the same defaults in the Editor as in code', () => {
            const script = new Type({ app: {}, entity: { name: 'Entity', script: {} } });
            for (const [name, attribute] of attributes) {
                // The parser gives no default for an array, and the Editor then starts it empty.
                const parsed = attribute.default ?? (attribute.array ? [] : null);
                expect(parsed, name).toEqual(script[name]?.toArray?.() ?? script[name] ?? null);
            }
        });

        it('matches its snapshot, since saved scenes depend on it', async () => {
            await expect(`${JSON.stringify(schema[scriptName], null, 4)}\n`).toMatchFileSnapshot(
                `__snapshots__/${scriptName}.json`
            );
        });
    });
});

describe('parseAttributeSchema', () => {
    it('rejects a script that the Editor would refuse', async () => {
        const source = `
            import { Script } from 'playcanvas';
            export class Faulty extends Script {
                static scriptName = 'faulty';
                /** @attribute */
                lookup = new Map();
            }`;
        await expect(parseAttributeSchema(source)).rejects.toThrow(/would refuse.*Map/s);
    });
});
