import { dropParentheses } from './parentheses.js';

// Shader text is over a third of the bundle, and no JavaScript minifier touches it. This shortens the bodies of functions, and
// leaves every module-level name and declaration as it is.

const FUNCTION = /^\w.*\(.*\{$[^]*?^\}/gm;
const WGSL_FUNCTION = /^fn [^@\n]*\{$[^]*?^\}/gm;
const TEMPORARY = /^\s*\w+ (_e\d+)(?:\[\d+\])? = ([\w(].*);$/;
const CALL = /\b\w+(?=\()/g;

/** These need their neighbours to run them too, so they must not move into a branch. */
const DERIVATIVES = ['dFdx', 'dFdy', 'fwidth', 'texture'];

const GLSL_LOCAL = /\b(?!return\b)\w+(?:\[\d+\])? (\w+)(?=(?:\[\d+\])?(?: = |[;,)]))/g;
const WGSL_LOCAL = /(?:\b(?:let|var) |[(,]\s*(?=\w+:))(\w+)/g;

/** Any but those between two words, or between two operators, which might join. */
const NEEDLESS_SPACE = /(?<=[(){}[\],;:]) | (?=[(){}[\],;:])|(?<=\w) (?=\W)|(?<=\W) (?=\w)/g;

/** The functions of some GLSL that do more than return a value. Each is declared before it is called. */
function functionsWithEffects(glsl) {
    const globals = [...glsl.matchAll(/^(?!uniform|const)\w+ (\w+)(?:\[\d+\])? =/gm)].map(([, name]) => name);
    const writes = new RegExp(`\\binout\\b|\\bdiscard\\b|^\\s*(?:${[...globals, '_'].join('|')})\\b.* = `, 'm');
    const found = new Set(DERIVATIVES);
    for (const [text] of glsl.matchAll(FUNCTION)) {
        const [name, ...calls] = text.match(CALL);
        if (writes.test(text) || calls.some((call) => found.has(call))) {
            found.add(name);
        }
    }
    return found;
}

/** Naga names every load and call. One that only the next line uses, and that has no effect, goes into that line. */
function inlineTemporaries(text, withEffects) {
    const lines = text.split('\n');
    for (let i = lines.length - 2; i > 0; i--) {
        const [, name, value] = TEMPORARY.exec(lines[i]) ?? [];
        const use = new RegExp(`\\b${name}\\b`, 'g');
        if (name && text.match(use).length === 2 && lines[i + 1].match(use)) {
            const calls = value.match(CALL) ?? [];

            // A call that moved into a condition would turn a cheap select into a branch.
            if (
                !calls.some((call) => withEffects.has(call)) &&
                !(calls.length > 0 && /\?|&&|\|\|/.test(lines[i + 1]))
            ) {
                lines.splice(i, 2, lines[i + 1].replace(use, value));
            }
        }
    }
    return lines.join('\n');
}

const localsOf = (text, local) => [...new Set([...text.matchAll(local)].map(([, name]) => name))];

/**
 * Renames a function's locals, and takes out its spaces.
 *
 * @param twin - The same function in WGSL. Its locals get the same names, so that gzip finds the two alike.
 */
function shorten(text, local, twin = '') {
    const own = localsOf(text, local);
    const shared = localsOf(twin, WGSL_LOCAL).map((name) => own.find((it) => it.replace(/_\d*$/, '') === name));
    const names = [...shared, ...own.filter((name) => !shared.includes(name))];
    const short = (i) => String.fromCharCode(97 + (i % 26)) + (i < 26 ? '' : Math.floor(i / 26));
    const rename = (name) => (names.includes(name) ? short(names.indexOf(name)) : name);
    const [, head, rest] = /^([^(]*)([^]*)/.exec(text);
    return (
        head +
        rest
            .replace(/(?<![.\w])[a-z_]\w*\b(?!\()/gi, rename)
            .replace(/\s+/g, ' ')
            .replace(NEEDLESS_SPACE, '')
    );
}

/**
 * @param whole - The file and all that it includes, in GLSL.
 * @param wgsl - The file as `compactWgsl` takes it.
 */
export function compactGlsl(glsl, whole, wgsl) {
    const twinOf = (text) => wgsl.match(WGSL_FUNCTION).find((twin) => twin.match(CALL)[0] === text.match(CALL)[0]);
    const withEffects = functionsWithEffects(whole);
    return glsl.replace(FUNCTION, (text) =>
        shorten(dropParentheses(inlineTemporaries(text, withEffects)), GLSL_LOCAL, twinOf(text))
    );
}

export function compactWgsl(wgsl) {
    return wgsl.replace(WGSL_FUNCTION, (text) => shorten(text, WGSL_LOCAL));
}
