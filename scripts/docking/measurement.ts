import type { Models } from './docking-models.js';
import type { DockingResult } from './docking-result.js';
import type { SceneState } from './docking-scene.js';
import type { SeatSamples } from './seat/seat-samples.js';
import type { SeatRules } from './seat/seat-statistics.js';

/** A result with all that it was made from. The scene's pose is the one that was measured. */
export interface Measurement {
    readonly state: SceneState;
    readonly models: Models;
    readonly rules: SeatRules;
    readonly samples: SeatSamples;
    readonly readings: Float32Array;
    readonly bestTravel: number | null;
    readonly result: DockingResult;
}
