import { Script, Vec3 } from 'playcanvas';
import type { Entity } from 'playcanvas';

import { BodySide, DockingMetric, MapPalette, PegAxis } from './docking-settings.js';

type Choice<T> = T[keyof T];

/** The attributes of DockingAnalyzer. */
export class DockingAttributes extends Script {
    /**
     * What the part is fitted to: the meshes at or under this entity, less the part and the keep-outs, as one solid.
     *
     * @attribute
     * @type {Entity}
     */
    target: Entity | null = null;

    /**
     * Holds the fitting surface; if empty, it is found on the part without its pegs.
     *
     * @attribute
     * @type {Entity}
     */
    seat: Entity | null = null;

    /**
     * The pegs or screws, each shaped as its meshes.
     *
     * @attribute
     * @type {Entity[]}
     */
    pegs: Entity[] = [];

    /**
     * The direction in which the part is inserted, along its entity's axes.
     *
     * @attribute
     * @type {Vec3}
     * @range [-1, 1]
     * @step 0.1
     */
    insertionAxis = new Vec3(0, -1, 0);

    /**
     * How many millimetres one unit of the scene is.
     *
     * @attribute
     * @type {number}
     * @range [0.001]
     * @step 1
     */
    millimetresPerUnit = 1000;

    /**
     * A gap within plus or minus this is contact, in millimetres.
     *
     * @attribute
     * @type {number}
     * @range [0]
     * @step 0.05
     * @placeholder mm
     */
    tolerance = 0.5;

    /**
     * For a one-piece part: each entity is a unit cylinder along its Y, tip at -Y, whose triangles are a peg.
     *
     * @attribute
     * @title PEGS · pegMarkers
     * @type {Entity[]}
     */
    pegMarkers: Entity[] = [];

    /**
     * Whether each peg points along its entity's -Y, or along an axis that is found from its shape.
     *
     * @attribute
     * @type {PegAxis}
     * @visibleif {pegs.length > 0}
     */
    pegAxis: Choice<typeof PegAxis> = PegAxis.Entity;

    /**
     * How much of a peg, past its head and the seat, may be outside the target, in millimetres.
     *
     * @attribute
     * @type {number}
     * @range [0]
     * @step 0.1
     * @placeholder mm
     * @visibleif {pegs.length > 0 || pegMarkers.length > 0}
     */
    entryDepth = 2;

    /**
     * The entry depth of each peg and then each marker, in millimetres; those past the end of the list take entryDepth.
     *
     * @attribute
     * @type {number[]}
     * @range [0]
     * @step 0.1
     * @visibleif {pegs.length > 0 || pegMarkers.length > 0}
     */
    pegEntryDepths: number[] = [];

    /**
     * How much of the tip of each peg and then each marker may break out, in millimetres along its axis.
     *
     * @attribute
     * @type {number[]}
     * @range [0]
     * @step 0.1
     * @visibleif {pegs.length > 0 || pegMarkers.length > 0}
     */
    pegTipBreaches: number[] = [];

    /**
     * The least wall clearance with which a contained peg passes, in millimetres.
     *
     * @attribute
     * @type {number}
     * @range [0]
     * @step 0.1
     * @placeholder mm
     * @visibleif {pegs.length > 0 || pegMarkers.length > 0}
     */
    minWallClearance = 0;

    /**
     * The share of the seat's area that must be seated to pass, from 0 to 1.
     *
     * @attribute
     * @title PASS · minSeatedShare
     * @type {number}
     * @range [0, 1]
     * @step 0.01
     */
    minSeatedShare = 0.8;

    /**
     * Penetration no deeper than this still counts as seated, in millimetres.
     *
     * @attribute
     * @type {number}
     * @range [0]
     * @step 0.1
     * @placeholder mm
     */
    maxReaming = 0;

    /**
     * Nerves, vessels and other things that the part must stay away from.
     *
     * @attribute
     * @type {Entity[]}
     */
    keepOut: Entity[] = [];

    /**
     * The least distance from a keep-out with which the part passes, in millimetres.
     *
     * @attribute
     * @type {number}
     * @range [0]
     * @step 0.1
     * @placeholder mm
     * @visibleif {keepOut.length > 0}
     */
    keepOutMargin = 2;

    /**
     * Measures gaps along the insertion or to the closest point; Auto takes the closest point for a seat that wraps.
     *
     * @attribute
     * @title MEASURING · metric
     * @type {DockingMetric}
     */
    metric: Choice<typeof DockingMetric> = DockingMetric.Auto;

    /**
     * The map's size, in samples a side; a slow device uses fewer during a drag.
     *
     * @attribute
     * @type {number}
     * @range [64, 1024]
     * @precision 0
     * @step 64
     */
    resolution = 128;

    /**
     * How far ahead the target may be before the seat overhangs, in millimetres; 0 takes the seat's diameter.
     *
     * @attribute
     * @type {number}
     * @range [0]
     * @step 1
     * @placeholder mm
     */
    reach = 0;

    /**
     * Counts enclosed voids in the target, such as marrow, as solid.
     *
     * @attribute
     * @type {boolean}
     */
    fillCavities = false;

    /**
     * Measures again whenever anything changes; if off, only a call does.
     *
     * @attribute
     * @type {boolean}
     */
    live = true;

    /**
     * The frame in which angles are given, with its Y the neutral outward axis and its -Z superior; if empty, the target's.
     *
     * @attribute
     * @title ANGLES · referenceFrame
     * @type {Entity}
     */
    referenceFrame: Entity | null = null;

    /**
     * The side of the body, which sets the signs of version and roll: anterior is +X on the right, and -X on the left.
     *
     * @attribute
     * @type {BodySide}
     */
    side: Choice<typeof BodySide> = BodySide.Right;

    /**
     * Draws the map on the seat, through all that hides it.
     *
     * @attribute
     * @title DISPLAY · showMap
     * @type {boolean}
     */
    showMap = true;

    /**
     * The map's colours: orange inside the target and green outside, or a colour-blind-safe ramp with a band for contact.
     *
     * @attribute
     * @type {MapPalette}
     */
    palette: Choice<typeof MapPalette> = MapPalette.Classic;

    /**
     * The gap at which the signed ramp ends on each side, in millimetres.
     *
     * @attribute
     * @type {number}
     * @range [0.001]
     * @step 0.1
     * @placeholder mm
     * @visibleif {palette === 'signed'}
     */
    rampRange = 2;

    /**
     * Draws the pegs in the colours of their status, and a marker at each breach, through all that hides them.
     *
     * @attribute
     * @type {boolean}
     * @visibleif {pegs.length > 0 || pegMarkers.length > 0}
     */
    showPegs = true;

    /**
     * Draws the outlines of the part and the target in the section's plane.
     *
     * @attribute
     * @type {boolean}
     */
    showSection = false;

    /**
     * Turns the section's plane about the insertion, in degrees.
     *
     * @attribute
     * @type {number}
     * @range [-180, 180]
     * @step 1
     * @visibleif {showSection}
     */
    sectionAngle = 0;

    /**
     * Moves the section's plane away from the middle of the part, in millimetres.
     *
     * @attribute
     * @type {number}
     * @range [-10000, 10000]
     * @step 0.1
     * @placeholder mm
     * @visibleif {showSection}
     */
    sectionOffset = 0;
}
