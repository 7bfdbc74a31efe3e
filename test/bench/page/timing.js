export function median(values) {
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
            // Neither side should pay for the other's garbage. Only the command can have it collected.
            window.gc?.();
            times.push(await sample(side));
        }
    }
    return Object.fromEntries(series.map(({ name, times }) => [name, median(times.slice(1))]));
}

/**
 * Returns a function that stops watching, and resolves to the milliseconds of the longest main-thread task since. The
 * browser reports only tasks of 50 ms and more, so without any it is 0.
 */
export function watchMainThread() {
    const tasks = [];
    const observer = new PerformanceObserver((list) => tasks.push(...list.getEntries()));
    observer.observe({ type: 'longtask' });
    return async () => {
        // A task is reported only once it has ended.
        await new Promise((resolve) => setTimeout(resolve));
        tasks.push(...observer.takeRecords());
        observer.disconnect();
        return Math.max(0, ...tasks.map((task) => task.duration));
    };
}
