/**
 * Measures a row in a new frame, which has its own devices, modules and clock, and is then removed.
 *
 * @param {string} url - That of page/index.html.
 * @param {AbortSignal} [signal] - Ends the measurement early.
 */
export async function measureInNewFrame(url, row, settings, signal) {
    const frame = Object.assign(document.createElement('iframe'), { src: url });
    // A frame that is not displayed may get no animation frames.
    frame.style.cssText = 'position: fixed; left: 0; bottom: 0; width: 1px; height: 1px; border: 0';
    try {
        return await new Promise((resolve, reject) => {
            signal?.addEventListener('abort', () => reject(new Error('it was stopped.')));
            frame.addEventListener('load', () => {
                frame.contentWindow.addEventListener('error', ({ message }) => reject(new Error(message)));
                // A copy, since the frame's own objects would keep it alive.
                Promise.resolve()
                    .then(() => frame.contentWindow.measure(row, settings))
                    .then((result) => resolve(structuredClone(result)), reject);
            });
            document.body.append(frame);
        });
    } finally {
        frame.remove();
    }
}
