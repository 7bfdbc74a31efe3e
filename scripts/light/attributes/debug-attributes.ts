import { Script } from 'playcanvas';

/** @enum {string} */
export const LightDebugView = {
    Off: 'off',
    Slice: 'slice',
    Links: 'links',
    Indirect: 'indirect'
} as const;

/** @enum {string} */
export const SliceAxis = {
    X: 'x',
    Y: 'y',
    Z: 'z'
} as const;

/** The attributes of LbmLightVolume that show what it holds. */
export abstract class DebugAttributes extends Script {
    /**
     * Shows a slice of the light on a log scale, the blocked links along the axes, or the scene without its direct light.
     *
     * @attribute
     * @title DEBUG · debugView
     * @type {LightDebugView}
     */
    debugView: (typeof LightDebugView)[keyof typeof LightDebugView] = LightDebugView.Off;

    /**
     * The axis of the box that the slice lies across.
     *
     * @attribute
     * @type {SliceAxis}
     * @visibleif {debugView === 'slice'}
     */
    sliceAxis: (typeof SliceAxis)[keyof typeof SliceAxis] = SliceAxis.Y;

    /**
     * How far through the box the slice is, from 0 to 1.
     *
     * @attribute
     * @type {number}
     * @range [0, 1]
     * @visibleif {debugView === 'slice'}
     */
    slicePosition = 0.5;

    /**
     * The irradiance shown as white, where an open white sky gives 1; yellow, red, purple and blue are each a tenth of the last.
     *
     * @attribute
     * @type {number}
     * @range [0.001]
     * @step 0.1
     * @visibleif {debugView === 'slice'}
     */
    sliceBrightest = 3;
}
