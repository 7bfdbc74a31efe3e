import type { AppBase } from 'playcanvas';

// The style sheet draws the loading screen, so it shows while the scripts are still on their way.

/** Says what the page is doing, and lets the browser paint that before the work starts. */
export async function showProgress(step: string, share: number): Promise<void> {
    document.body.dataset.step = step;
    document.body.style.setProperty('--progress', `${100 * share}%`);
    await new Promise((resolve) => setTimeout(resolve, 20));
}

export function hideProgress(): void {
    document.body.classList.add('loaded');
}

/** Keeps the loading screen until a camera has drawn twice, by when the first shaders have been compiled. */
export function hideProgressOnceDrawn(app: AppBase): void {
    let frames = 0;
    const listener = app.on('postrender', () => {
        if (app.systems.camera?.cameras.length && ++frames === 2) {
            listener.off();
            hideProgress();
        }
    });
}
