function median(values) {
    const sorted = values.toSorted((a, b) => a - b);
    return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** The milliseconds that `work` takes to settle. */
export async function time(work) {
    const start = performance.now();
    await work();
    return performance.now() - start;
}

/**
 * Samples the sides in turns, so that a drift in the machine's speed falls on all alike. The first round is a warm-up.
 *
 * @param {Record<string, object>} sides - By name.
 * @param {number} runs - Timed rounds.
 * @param {(side: object) => Promise<number>} sample - Does a side's work once, and gives the milliseconds it took.
 * @returns {Promise<Record<string, number>>} Each side's median.
 */
export async function timeInTurns(sides, runs, sample) {
    const series = Object.entries(sides).map(([name, side]) => ({ name, side, times: [] }));
    for (let round = 0; round <= runs; round++) {
        for (const { side, times } of series) {
            // Neither side should pay for the other's garbage.
            window.gc();
            times.push(await sample(side));
        }
    }
    return Object.fromEntries(series.map(({ name, times }) => [name, median(times.slice(1))]));
}

/**
 * Starts a fast timer, and returns a function that stops it and gives its longest wait: an upper bound on the longest
 * main-thread task in between. The Long Tasks API would say nothing of tasks under 50 ms.
 */
export function watchMainThread() {
    let longest = 0;
    let last = performance.now();
    const tick = () => {
        const now = performance.now();
        longest = Math.max(longest, now - last);
        last = now;
    };
    const timer = setInterval(tick, 4);
    return () => {
        clearInterval(timer);
        tick();
        return longest;
    };
}
