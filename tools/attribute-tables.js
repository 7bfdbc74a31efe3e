import { readdirSync } from 'node:fs';

import { readAttributeSchema } from './attribute-schema.js';

const TABLE = /(?<=<!-- attributes: (\w+) -->\n)[\s\S]*?(?=<!-- \/attributes -->)/g;
const TYPE_NAMES = { rgb: 'Color', rgba: 'Color', vec2: 'Vec2', vec3: 'Vec3', vec4: 'Vec4', json: 'group' };

export const DOC_PAGES = readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`);

export const readSchema = () =>
    readAttributeSchema('dist/gridwork.mjs', 'dist/gridwork-files.mjs', 'dist/gridwork-ui.mjs');

/** A page with the table between each pair of markers written afresh from the schema. */
export function withAttributeTables(page, schema) {
    return page.replace(TABLE, (_, script) => {
        const rows = Object.values(schema[script]).flatMap((attribute, i, all) => [
            ...(attribute.section === all[i - 1]?.section ? [] : [`| **${attribute.section}** | | | |`]),
            ...rowsOf(attribute)
        ]);
        return ['| Name | Values | Default | Meaning |', '|---|---|---|---|', ...rows, ''].join('\n');
    });
}

function rowsOf(attribute, prefix = '') {
    const { array, description = '', name, schema = [], visibleif } = attribute;
    const meaning = description.replace(/\s+/g, ' ') + (visibleif ? ` Shown if \`${visibleif}\`.` : '');
    const cells = [`\`${prefix}${name}\``, valuesOf(attribute), defaultOf(attribute), meaning];
    return [
        `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`,
        ...schema.flatMap((member) => rowsOf(member, `${name}${array ? '[]' : ''}.`))
    ];
}

function valuesOf({ array, assetType, enum: choices, max, min, type }) {
    if (choices) {
        return choices.flatMap(Object.values).map(literal).join(', ');
    }
    const range = min !== undefined && `${literal(min)} ${max === undefined ? 'or more' : `to ${literal(max)}`}`;
    const one = (type === 'number' && range) || [assetType, TYPE_NAMES[type] ?? type].join(' ').trim();
    return array ? `list: ${one}` : one;
}

function defaultOf({ array, default: value, schema }) {
    if (array && !value?.length) {
        return 'empty';
    }
    return schema ? '' : literal(value ?? null);
}

function literal(value) {
    if (Array.isArray(value)) {
        return `(${value.map(literal).join(', ')})`;
    }
    if (typeof value === 'number') {
        return value.toLocaleString('en', { maximumFractionDigits: 10, useGrouping: 'min2' });
    }
    return value === null ? 'none' : `\`${JSON.stringify(value).replaceAll('"', "'")}\``;
}
