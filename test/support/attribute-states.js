import { compileCondition } from '../../editor/inspector/condition.ts';

/** Whether the Editor shows an attribute of a script whose saved values are its defaults, and then some others. */
export function isShown(attributes, name, values) {
    const defaults = Object.entries(attributes).map(([key, item]) => [key, item.array ? [] : item.default]);
    return compileCondition(attributes[name].visibleif ?? 'true')({ ...Object.fromEntries(defaults), ...values });
}
