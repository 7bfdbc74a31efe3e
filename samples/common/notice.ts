import { InfoBox } from 'playcanvas-gridwork/ui';

import { hideProgress } from './loading.js';

/** The page's one message. A new one replaces the last, and a click dismisses it. */
export class Notice {
    private readonly box = new InfoBox({ id: 'notice', hidden: true });

    constructor() {
        this.box.on('click', () => (this.box.hidden = true));
        document.body.append(this.box.dom);
    }

    showStatus(title: string, text = ''): void {
        this.show('status', title, text);
    }

    showError(title: string, error: unknown): void {
        hideProgress();
        this.show('alert', title, error instanceof Error ? error.message : String(error));
    }

    /** Tells the user if the sample does not start. */
    reportFailure(start: Promise<void>): void {
        start.catch((error: unknown) => {
            this.showError('This sample needs WebGPU or WebGL2, and could not start', error);
            throw error;
        });
    }

    /** Hides the message, unless it is an error: that stays until the user has seen it. */
    hideStatus(): void {
        this.box.hidden ||= this.box.dom.role === 'status';
    }

    private show(role: 'alert' | 'status', title: string, text: string): void {
        this.box.dom.role = role;
        this.box.title = title;
        this.box.text = text;
        this.box.hidden = false;
    }
}
