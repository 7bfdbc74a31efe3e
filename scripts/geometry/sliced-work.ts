/** Long work as a generator that yields wherever it may be interrupted: at least every millisecond or two. */
export type SlicedWork<T = void> = Generator<void, T, void>;

const SLICE_MILLISECONDS = 8;

/** Items of a tight loop between two yields. */
const CHUNK_LENGTH = 8192;

// A message, unlike a timer, is neither held back 4 ms nor throttled in a hidden tab.
function nextTask(): Promise<unknown> {
    const { port1, port2 } = new MessageChannel();
    port2.postMessage(null);
    return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => port1.close());
}

/** Runs work for one slice, or until it ends. */
export function runSlice<T>(work: SlicedWork<T>): IteratorResult<void, T> {
    const deadline = performance.now() + SLICE_MILLISECONDS;
    let step = work.next();
    while (!step.done && performance.now() < deadline) {
        step = work.next();
    }
    return step;
}

/** Runs work without freezing the page. The first slice runs at once, so small work is done on return. */
export async function runInSlices<T>(work: SlicedWork<T>): Promise<T> {
    for (;;) {
        const step = runSlice(work);
        if (step.done) {
            return step.value;
        }
        await nextTask();
    }
}

/** Covers 0 to `count` in ranges. The loop inside stays a plain function, which engines optimise best. */
export function* inChunks(count: number, run: (from: number, to: number) => void, length = CHUNK_LENGTH): SlicedWork {
    for (let from = 0; from < count; from += length) {
        run(from, Math.min(from + length, count));
        yield;
    }
}

/** Abandons work, and gives null, as soon as it is no longer wanted. */
export function* whileWanted<T>(work: SlicedWork<T>, wanted: () => boolean): SlicedWork<T | null> {
    while (wanted()) {
        const step = work.next();
        if (step.done) {
            return step.value;
        }
        yield;
    }
    return null;
}

/** Reports how long each step of some work takes. */
export function* timed(work: SlicedWork, report: (milliseconds: number) => void): SlicedWork {
    for (let done: boolean | undefined; !done; yield) {
        const start = performance.now();
        ({ done } = work.next());
        report(performance.now() - start);
    }
}

/** Runs work to its end at once, for what cannot wait for another frame. */
export function runWhole<T>(work: SlicedWork<T>): T {
    for (;;) {
        const step = work.next();
        if (step.done) {
            return step.value;
        }
    }
}
