import { describe, expect, it } from 'vitest';

import { compileCondition } from '../../editor/inspector/condition.ts';

const values = { on: true, off: false, size: 2.5, mode: 'a && b', target: null };

describe('compileCondition', () => {
    it.each([
        ['on', true],
        ['!on', false],
        ['missing', false],
        ['mode === "a && b"', true],
        ["mode !== 'a && b'", false],
        ['target == null', true],
        ['mode.length > 5 && !target.length', true],
        ['size > 2 && size <= 2.5', true],
        ['size < -1e-3 || size >= 3', false],
        ['on || on && off', true],
        ['(on || on) && off', false],
        ['size > 1 === true', true]
    ])('finds %s to be %s', (source, expected) => {
        expect(compileCondition(source)(values)).toBe(expected);
    });

    it.each(['', 'on &&', '(on', 'on off', 'size = 1', 'run()', 'mode[0]', '"open'])('refuses {%s}', (source) => {
        expect(() => compileCondition(source)).toThrow(SyntaxError);
    });
});
