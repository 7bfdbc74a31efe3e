import { Color, math } from 'playcanvas';
import type { Curve, CurveSet } from 'playcanvas';

import type { SwitchedTarget } from '../../gpu/switched-kernel.js';
import type { EmitterSettings } from '../emitter-settings.js';

import { GRAPH_FADE, GRAPH_SAMPLES } from './drawing-layout.js';

const color = /* @__PURE__ */ new Color();

/** A spline may overshoot below zero. */
function sample(curve: Curve, progress: number): number {
    return math.clamp(curve.value(progress), 0, 1e6) || 0;
}

function sampleColor(out: Float32Array, at: number, graph: CurveSet | null, progress: number): void {
    color.copy(Color.WHITE);
    if (graph) {
        color.set(sample(graph.get(0), progress), sample(graph.get(1), progress), sample(graph.get(2), progress));
    }
    color.linear().toArray(out, at);
}

/** The colour, alpha and size graphs, as shaders/particles/drawing/look.wgsl reads them. */
export class LifeGraphs {
    /** The most that the size graph multiplies by. */
    largestScale = 1;

    private readonly colors = new Float32Array(4 * GRAPH_SAMPLES);
    private readonly sizes = new Float32Array(4 * GRAPH_SAMPLES);
    private used = false;

    /** Curves are edited in place and tell nobody, so they are sampled every frame. */
    update({ colorGraph, colorGraph2, alphaGraph, scaleGraph }: EmitterSettings): void {
        const { colors, sizes } = this;
        this.used = Boolean(colorGraph ?? colorGraph2 ?? alphaGraph ?? scaleGraph);
        this.largestScale = this.used ? 0 : 1;
        for (let i = 0; this.used && i < GRAPH_SAMPLES; i++) {
            const progress = i / (GRAPH_SAMPLES - 1);
            sampleColor(colors, 4 * i, colorGraph, progress);
            sampleColor(sizes, 4 * i, colorGraph2 ?? colorGraph, progress);
            colors[4 * i + 3] = Math.min(alphaGraph ? sample(alphaGraph, progress) : (1 - progress) / GRAPH_FADE, 1);
            sizes[4 * i + 3] = scaleGraph ? sample(scaleGraph, progress) : 1;
            this.largestScale = Math.max(this.largestScale, sizes[4 * i + 3]);
        }
    }

    bind(target: SwitchedTarget): void {
        target.setSwitch('lookHasGraphs', this.used);
        target.setParameter('lookColorGraph[0]', this.colors);
        target.setParameter('lookSizeGraph[0]', this.sizes);
    }
}
