/** GLSL's operators with two or three operands, from the loosest binding to the tightest. */
const PRECEDENCE = ['? :', '||', '&&', '|', '^', '&', '== !=', '< <= > >=', '<< >>', '+ -', '* / %'];
const OPERATOR = '[-+*/%&|^<>=!?:]{1,2}';

const TOKEN = new RegExp(`[()]|(?<= )${OPERATOR}(?= )`, 'g');
const BEFORE = new RegExp(`(?: (${OPERATOR}) |[([]|, |\\breturn |([-!~]))$`);
const AFTER = new RegExp(`^(?: (${OPERATOR}) |[)\\],;])`);

/** What is no such operator, as a comma or an assignment, binds more loosely than any. */
const rank = (operator) => PRECEDENCE.findIndex((level) => level.split(' ').includes(operator));

/** Whether an expression whose loosest operator has some rank parses the same without its parentheses. */
function standsAlone(before, inside, after, loosest) {
    const [left, leftOperator, sign] = BEFORE.exec(before) ?? [];
    const [right, rightOperator] = AFTER.exec(after) ?? [];
    if (!left || !right) {
        return false;
    }
    if (sign || loosest === Infinity) {
        return loosest === Infinity && /^\w/.test(inside);
    }
    // Operators group from the left, but for the conditional.
    return loosest > rank(leftOperator) && loosest >= rank(rightOperator) + Number(rightOperator === '?');
}

/** Naga puts every operation in parentheses. This drops those that change nothing: no operation is regrouped. */
export function dropParentheses(glsl) {
    const characters = [...glsl];
    const open = [];
    for (const { 0: token, index } of glsl.matchAll(TOKEN)) {
        if (token === '(') {
            open.push({ start: index, loosest: Infinity });
        } else if (token === ')') {
            const { start, loosest } = open.pop();
            const around = [glsl.slice(Math.max(start - 8, 0), start), glsl.slice(start + 1, index)];
            if (standsAlone(...around, glsl.slice(index + 1, index + 5), loosest)) {
                characters[start] = characters[index] = '';
            }
        } else if (open.length > 0) {
            open.at(-1).loosest = Math.min(open.at(-1).loosest, rank(token));
        }
    }
    return characters.join('');
}
