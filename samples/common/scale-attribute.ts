import type { Attribute } from 'playcanvas-gridwork/ui';

/** Fits the range, step and precision of an attribute that holds a length to a scene `scale` times the usual size. */
export function scaleAttribute(attribute: Attribute, scale: number): Attribute {
    const decades = Math.round(Math.log10(scale));
    const scaled = (length: number | undefined): number | undefined => length && length * 10 ** decades;
    const { min, max, step = 0.1, precision = 3 } = attribute;
    return {
        ...attribute,
        min: scaled(min),
        max: scaled(max),
        step: scaled(step),
        precision: Math.max(precision - decades, 0)
    };
}
