/** @import { Asset, Entity } from 'playcanvas' */
import { Color, Curve, Script, Vec3 } from 'playcanvas';

/** @interface */
class Beam {
    width = 1;
}

/** @enum {string} */
const Mode = { Steady: 'steady', SlowPulse: 'pulse' };

/** A script with one attribute of each kind that the inspector treats differently. */
export class EveryAttribute extends Script {
    static scriptName = 'everyAttribute';

    /**
     * How bright it is, from 0 to 10.
     *
     * @attribute
     * @range [0, 10]
     * @step 0.5
     * @precision 1
     * @enabledif {lit}
     */
    peakBrightness = 2;

    /** @attribute */
    lit = true;

    /** @attribute */
    caption = 'Lamp';

    /**
     * @attribute
     * @type {Mode}
     */
    mode = Mode.Steady;

    /**
     * @attribute
     * @visibleif {mode === 'pulse' && lit}
     */
    period = 1;

    /** @attribute */
    offset = new Vec3(1, 2, 3);

    /** @attribute */
    tint = new Color(1, 1, 1);

    /**
     * @attribute
     * @type {Entity}
     */
    target;

    /**
     * @attribute
     * @type {Entity[]}
     */
    shades = [];

    /**
     * @attribute
     * @type {Asset}
     * @resource texture
     */
    cookie;

    /**
     * @attribute
     * @type {string[]}
     */
    rooms = [];

    /**
     * @attribute
     * @type {Curve}
     * @color rgb
     */
    hues;

    /**
     * @attribute
     * @type {Curve}
     */
    fade = new Curve([0, 1, 1, 0]);

    /**
     * @attribute
     * @type {number[]}
     */
    beats = [];

    /**
     * @attribute
     * @type {Beam[]}
     */
    beams = [new Beam()];
}
