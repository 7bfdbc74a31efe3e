import { Container, Label } from '@playcanvas/pcui';

import { createButtonRow, messageOf } from './widgets.js';

type Action = () => Promise<string | void> | string | void;

/** Rows of buttons, and a line that says how the last one went. */
export class ActionsView extends Container {
    private readonly outcome = new Label({ class: ['gridwork-note', 'gridwork-outcome'], hidden: true });

    constructor(...rows: Record<string, Action>[]) {
        super();
        for (const row of rows) {
            const guarded = Object.entries(row).map(([text, action]) => [text, () => this.run(action)]);
            this.append(createButtonRow(Object.fromEntries(guarded)));
        }
        this.outcome.dom.role = 'status';
        this.append(this.outcome);
    }

    async run(action: Action): Promise<void> {
        this.outcome.hidden = true;
        let [text, error] = ['', false];
        try {
            text = (await action()) ?? '';
        } catch (reason) {
            [text, error] = [messageOf(reason), true];
        }
        if (!this.destroyed) {
            Object.assign(this.outcome, { text, error, hidden: !text });
        }
    }
}
