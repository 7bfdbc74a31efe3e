import { judgePegs } from '../../build/js/scripts/docking/part-verdict.js';

/** Judges an analyzer's pegs again, where they were last measured, so that this can be timed alone. */
export function judgePegsAgain(analyzer) {
    const { state, models } = analyzer.runtime.current.latest;
    return judgePegs(state, models, state.pose);
}
