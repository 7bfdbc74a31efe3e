import { Asset, Color, Curve, CurveSet, Mesh, Texture } from 'playcanvas';

import { readChoice, readColor, readList, readOptional } from '../../gpu/read-values.js';
import type { Reporter } from '../../gpu/reporter.js';

import { BlendType, SortMode } from './look-attributes.js';
import type { LookAttributes } from './look-attributes.js';
import { Sprite } from './sprite-attributes.js';

const SPRITES = /* @__PURE__ */ Object.values(Sprite);
const BLEND_TYPES: number[] = /* @__PURE__ */ Object.values(BlendType);
const SORT_MODES: number[] = /* @__PURE__ */ Object.values(SortMode);

/** The attributes of drawing that are neither numbers nor switches, each made safe. */
export class LookSettings {
    sprite = SPRITES[0];
    colorMap: Asset | Texture | null = null;
    renderAsset: Asset | Mesh | null = null;
    color = Color.WHITE;
    colorGraph: CurveSet | null = null;
    colorGraph2: CurveSet | null = null;
    alphaGraph: Curve | null = null;
    scaleGraph: Curve | null = null;
    blendType = BLEND_TYPES[0];
    sort = SORT_MODES[0];
    layers: readonly (string | number)[] = [];
}

/** The Editor cannot leave a curve out. One that was never touched has a single key of zero in each channel. */
export function isBlankGraph(graph: unknown): boolean {
    if (graph instanceof CurveSet) {
        return graph.curves.every(isBlankGraph);
    }
    return graph instanceof Curve && graph.keys.length <= 1 && !graph.keys[0]?.[1];
}

function readGraph<T>(name: string, graph: T | undefined, colored: boolean, reporter: Reporter): T | null {
    const kind = colored ? 'a CurveSet of finite red, green and blue' : 'a Curve of finite keys';
    return isBlankGraph(graph) ? null : readOptional(name, graph, colored ? isColorGraph : isCurve, kind, reporter);
}

function isKey(key: readonly number[]): boolean {
    return Number.isFinite(key[0] + key[1]);
}

function isCurve(value: unknown): boolean {
    return value instanceof Curve && value.keys.every(isKey);
}

function isColorGraph(value: unknown): boolean {
    return value instanceof CurveSet && value.length >= 3 && value.curves.every(isCurve);
}

function isTexture(value: unknown): boolean {
    return value instanceof Texture || (value instanceof Asset && value.type === 'texture');
}

function isMesh(value: unknown): boolean {
    return value instanceof Mesh || (value instanceof Asset && value.type === 'render');
}

function isLayerName(value: unknown): boolean {
    return typeof value === 'string' || typeof value === 'number';
}

export function readLook(settings: LookSettings, attributes: Readonly<LookAttributes>, reporter: Reporter): void {
    const { color, colorMap, renderAsset, sort } = attributes;
    settings.color = readColor('color', color, 1e6, reporter);
    settings.sprite = readChoice('sprite', attributes.sprite, SPRITES, reporter);
    settings.colorMap = readOptional('colorMap', colorMap, isTexture, 'a texture Asset or a Texture', reporter);
    settings.renderAsset = readOptional('renderAsset', renderAsset, isMesh, 'a render Asset or a Mesh', reporter);
    settings.colorGraph = readGraph('colorGraph', attributes.colorGraph, true, reporter);
    settings.colorGraph2 = readGraph('colorGraph2', attributes.colorGraph2, true, reporter);
    settings.alphaGraph = readGraph('alphaGraph', attributes.alphaGraph, false, reporter);
    settings.scaleGraph = readGraph('scaleGraph', attributes.scaleGraph, false, reporter);
    settings.blendType = readChoice('blendType', attributes.blendType, BLEND_TYPES, reporter);
    // `true` can only mean by distance, which is 1.
    settings.sort = readChoice('sort', typeof sort === 'boolean' ? Number(sort) : sort, SORT_MODES, reporter);
    settings.layers = readList('layers', attributes.layers, isLayerName, "layers' names or ids", reporter);
}
