import { describe, expect, it } from 'vitest';

import { attributeSchema as schema } from '../../dist/gridwork-ui.mjs';
import { GpuParticleEmitter } from '../../dist/gridwork.mjs';
import { SCRIPT_EDITS } from '../support/attribute-edits.js';
import { isShown } from '../support/attribute-states.js';

/** How a tooltip gives its unit, or says that the number has none. */
const UNIT = new RegExp(
    [
        'in (world units|units a second|seconds|degrees|millimetres|megabytes|times a second|samples)',
        'per second|for each world unit|^How many|counted from 0|^A whole number|^The direction',
        '^Multiplies|\\bshare\\b|a ratio|from -?[\\d.]+ to|at 0 to|white sky gives 1'
    ].join('|')
);

const namesOf = (attributes) => attributes.map(({ name }) => name);

describe.each(Object.keys(schema))('%s', (scriptName) => {
    const all = Object.values(schema[scriptName]).flatMap((attribute) => [attribute, ...(attribute.schema ?? [])]);
    const measures = all.filter(({ type, enum: choices }) => /^(number|vec\d)$/.test(type) && !choices);

    it('gives every attribute a tooltip, with the unit if it is a measure', () => {
        expect(namesOf(all.filter(({ description }) => !/\w.*\.$/s.test(description)))).toEqual([]);
        expect(namesOf(measures.filter(({ description }) => !UNIT.test(description)))).toEqual([]);
    });

    it('gives every number a range that holds its default', () => {
        const isInRange = ({ min, max = Infinity, default: value }) =>
            [value ?? min].every((x) => x >= min && x <= max);
        expect(namesOf(measures.filter((item) => item.type === 'number' && !isInRange(item)))).toEqual([]);
    });

    it('shows few attributes before its first heading, and no heading that hides before its section', () => {
        const attributes = Object.values(schema[scriptName]);
        expect(attributes.filter(({ section }) => !section).length).toBeLessThanOrEqual(8);
        for (const { name, section, visibleif = '' } of attributes.filter((item) => item.section)) {
            const first = attributes.find((item) => item.section === section);
            expect(visibleif.startsWith(first.visibleif ?? ''), name).toBe(true);
        }
    });
});

describe.each(Object.entries(SCRIPT_EDITS))('the live edits of %s', (scriptName, { base, edits, hiding }) => {
    const attributes = schema[scriptName];

    it('cover every attribute, each while it is shown', () => {
        expect(Object.keys(edits).sort()).toEqual(Object.keys(attributes).sort());
        const unseen = Object.keys(edits).filter((name) => !isShown(attributes, name, { ...base, ...edits[name][1] }));
        expect(unseen).toEqual([]);
    });

    it('cover every condition while it hides its attribute', () => {
        const isEverHidden = (name) => [{}, ...hiding].some((more) => !isShown(attributes, name, { ...base, ...more }));
        expect(Object.keys(edits).filter((name) => attributes[name].visibleif && !isEverHidden(name))).toEqual([]);
    });
});

const emitterAttributes = schema.gpuParticleEmitter;

it.each(emitterAttributes.preset.enum.flatMap(Object.values))(
    'the Editor, which sees only saved values, shows all that applies under the preset %s, whose values are in range',
    (preset) => {
        const emitter = Object.assign(new GpuParticleEmitter({ app: {}, entity: { script: {} } }), { preset });
        for (const [name, { min = -Infinity, max = Infinity }] of Object.entries(emitterAttributes)) {
            const applies = isShown(emitterAttributes, name, { ...emitter });
            expect(!applies || isShown(emitterAttributes, name, { preset }), name).toBe(true);
            expect(emitter[name] < min || emitter[name] > max, name).toBe(false);
        }
    }
);
