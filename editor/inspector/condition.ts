type Values = Readonly<Record<string, unknown>>;
type Expression = (values: Values) => unknown;
type Operator = (left: unknown, right: unknown) => unknown;

/** A quoted string, a number, a name, an operator, or any one other character. */
const TOKEN = /"[^"]*"|'[^']*'|-?\d*\.?\d+(?:e[+-]?\d+)?|[a-z_$][\w$.]*|[=!]==?|[<>]=?|&&|\|\||\S/gi;

const KEYWORDS = new Map<string, unknown>([
    ['true', true],
    ['false', false],
    ['null', null]
]);

const equal: Operator = (a, b) => a === b;
const unequal: Operator = (a, b) => a !== b;

/** Binary operators, from the loosest binding to the tightest. */
const PRECEDENCE: Record<string, Operator>[] = [
    { '||': (a, b) => a || b },
    { '&&': (a, b) => a && b },
    { '===': equal, '==': equal, '!==': unequal, '!=': unequal },
    {
        '<': (a, b) => Number(a) < Number(b),
        '<=': (a, b) => Number(a) <= Number(b),
        '>': (a, b) => Number(a) > Number(b),
        '>=': (a, b) => Number(a) >= Number(b)
    }
];

/**
 * Compiles a `visibleif` or `enabledif` condition without `eval`, so that a schema is only ever data. It may hold
 * attribute names and their members, literals, comparisons, `!`, `&&`, `||` and parentheses; anything else is a `SyntaxError`.
 */
export function compileCondition(source: string): (values: Values) => boolean {
    const tokens: string[] = source.match(TOKEN) ?? [];
    const expression = parseBinary(tokens, 0);
    if (tokens.length > 0) {
        throw unexpected(tokens[0]);
    }
    return (values) => Boolean(expression(values));
}

function parseBinary(tokens: string[], level: number): Expression {
    if (level === PRECEDENCE.length) {
        return parseOperand(tokens);
    }
    let expression = parseBinary(tokens, level + 1);
    while (Object.hasOwn(PRECEDENCE[level], tokens[0])) {
        const operator = PRECEDENCE[level][tokens[0]];
        tokens.shift();
        const left = expression;
        const right = parseBinary(tokens, level + 1);
        expression = (values) => operator(left(values), right(values));
    }
    return expression;
}

function parseOperand(tokens: string[]): Expression {
    const token = tokens.shift() ?? '';
    if (token === '!') {
        const operand = parseOperand(tokens);
        return (values) => !operand(values);
    }
    if (token === '(') {
        const inner = parseBinary(tokens, 0);
        const closer = tokens.shift();
        if (closer !== ')') {
            throw unexpected(closer);
        }
        return inner;
    }
    if (/^["']./.test(token)) {
        return () => token.slice(1, -1);
    }
    if (/^-?\.?\d/.test(token)) {
        return () => Number(token);
    }
    if (KEYWORDS.has(token)) {
        return () => KEYWORDS.get(token);
    }
    if (/^[a-z_$]/i.test(token)) {
        const path = token.split('.');
        return (values) => path.reduce<unknown>((owner, name) => (owner as Values | undefined)?.[name], values);
    }
    throw unexpected(token);
}

function unexpected(token: string | undefined): SyntaxError {
    return new SyntaxError(token ? `unexpected '${token}'` : 'unexpected end');
}
