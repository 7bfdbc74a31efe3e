import { judgePegs } from '../../build/js/scripts/docking/part-verdict.js';
import { runWhole } from '../../build/js/scripts/geometry/sliced-work.js';

/** Judges an analyzer's pegs again, where they were last measured, so that this can be timed alone. */
export function judgePegsAgain(analyzer) {
    const { state, models } = analyzer.runtime.current.latest;
    return runWhole(judgePegs(state, models, state.pose));
}
