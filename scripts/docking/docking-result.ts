import type { Entity, Texture, Vec3 } from 'playcanvas';

// Lengths are in millimetres, angles in degrees, shares from 0 to 1, and points in world space.

export type PegStatus = 'contained' | 'perforating' | 'proud' | 'outside' | 'unknown';
export type GapMetric = 'insertion' | 'closest';

/** Shares of the seat's area in equal bins of gap, from `min` to `max`. */
export interface GapHistogram {
    min: number;
    max: number;
    shares: number[];
}

/** How the seat meets the target. Gap statistics leave out overhang and unknown, and are Infinity if nothing else is left. */
export interface SeatResult {
    /** These five are shares of true seat area, and sum to 1. All are 0 for a part that is only pegs. */
    contact: number;
    gap: number;
    penetration: number;
    overhang: number;
    unknown: number;

    /** Contact, and penetration no deeper than `maxReaming`. */
    seated: number;

    /** The share that has the target behind it, so that it cannot have come along the insertion. */
    blocked: number;

    /** In square millimetres. */
    area: number;
    wraps: boolean;
    metric: GapMetric;

    /** Negative is inside the target. */
    minGap: number;
    maxGap: number;
    meanGap: number;
    rmsGap: number;
    percentiles: { p5: number; p25: number; p50: number; p75: number; p95: number };
    histogram: GapHistogram;
}

/** How far a pose is from the planned one. */
export interface Deviation {
    entry: number;
    tip: number;
    angle: number;
}

export interface PegResult {
    entity: Entity;
    status: PegStatus;

    /** Contained with enough wall clearance, or out only by the tip breach that it is allowed. */
    safe: boolean;

    /** From the peg beyond its entry zone to any surface of the target. */
    clearance: number;

    /** The same, without the surface that it enters by. 0 unless it is contained or proud. */
    wallClearance: number;

    /** The furthest that it stands out of the target beyond its entry zone, and where. */
    breachDepth: number;
    breachPoint: Vec3 | null;

    /** How much of its axis is inside the target. */
    lengthInside: number;

    /** The length of its entry zone, from its back end. */
    entryLength: number;

    /** The distance to the nearest other peg; Infinity if there is none. */
    pegDistance: number;
    deviation: Deviation | null;
}

export interface KeepOutResult {
    entity: Entity;

    /** From the part with its pegs; 0 if they overlap, or it has no triangles. */
    distance: number;
    safe: boolean;
}

/** One reason why a pose fails. */
export interface DockingFailure {
    kind: 'seat' | 'penetration' | 'body' | 'unknown' | 'peg' | 'keepOut';
    message: string;
}

/** The part's origin and unit axes in the target's frame, whatever the scale of either. */
export interface DockingPose {
    position: number[];
    axes: number[][];
}

/** A pose with the rules by which it was judged. */
export interface DockingPlan {
    format: 'gridwork-docking-plan';
    version: 1;
    units: { length: 'mm'; millimetresPerUnit: number };
    pose: DockingPose;

    /** The attributes of the same names. */
    thresholds: Record<string, number | number[] | string>;
}

export interface DockingResult {
    pass: boolean;
    failures: DockingFailure[];
    seat: SeatResult;

    /** Those of `pegs`, then those of `pegMarkers`. */
    pegs: PegResult[];
    keepOut: KeepOutResult[];

    /** The volume is in cubic millimetres. */
    reaming: { depth: number; volume: number };

    /** Along the insertion, until first contact and until `minSeatedShare`. Negative is back; null is never. */
    travel: { toContact: number | null; toSeated: number | null };

    /** Whether faces of the part other than its seat and pegs are inside the target. */
    bodyInside: boolean;
    angles: { version: number; inclination: number; roll: number };

    /** Null without a plan. */
    deviation: Deviation | null;

    /** The pose that was measured, which during a drag is a frame or two old. */
    pose: DockingPose;

    /** Samples a side; less than the attribute during a drag on a slow device. */
    resolution: number;
    warnings: string[];
}

/** What `seatAlongAxis` and `findBestPose` did. */
export interface DockingMove {
    /** Whether the share was reached, or a pose that passes was found. */
    success: boolean;

    /** How far the part's seat was moved. */
    distance: number;

    /** For the pose in which the part was left. */
    result: DockingResult;
}

export interface PoseSearchOptions {
    /** How far the centre of the seat may move; 5. */
    maxTranslation?: number;

    /** How far the insertion axis may tilt; 10. */
    maxTilt?: number;

    /** How far the part may turn about that axis; the same as `maxTilt`. */
    maxRoll?: number;

    /** Called with numbers that rise to 1. */
    onProgress?: (progress: number) => void;

    /** Aborting leaves the part where it is, and rejects with the signal's reason. */
    signal?: AbortSignal;
}

/** What the map's colours mean. Colours are CSS strings. */
export interface MapLegend {
    /** Names the metric, the unit and the sign. */
    title: string;

    /** Gaps in rising order, for a gradient. Two stops at one gap make a step. */
    stops: { gap: number; color: string }[];

    /** Overhang, unknown, and each status of a peg. */
    swatches: { label: string; color: string }[];
}

/** The picture of the latest result. Its top row is first, and what is not seat is transparent. */
export interface DockingMap {
    /** For a 2D canvas. */
    readonly image: ImageData;

    /** The same pixels, for an image element or a material. It stays the same object while the analyzer is enabled. */
    readonly texture: Texture;
    readonly legend: MapLegend;

    /** The length of a side; null for a wrapping seat, which is unrolled about its deepest point. */
    readonly width: number | null;

    /** The gap at a place in the image, from 0 to 1 across and down; NaN where there is none. */
    gapAt(across: number, down: number): number;
}

/** Outlines in a plane, as x and y of both ends of each segment. The part is inserted towards -y. */
export interface DockingSection {
    target: Float32Array;
    part: Float32Array;
    pegs: { entity: Entity; outline: Float32Array }[];
    keepOut: { entity: Entity; outline: Float32Array }[];

    /** The part with its pegs is within this distance of (0, 0). The other outlines reach at least twice as far. */
    radius: number;
}
