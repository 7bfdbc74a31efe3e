import { Container, Label, Panel } from '@playcanvas/pcui';
import type { AppBase, Script, ScriptComponent } from 'playcanvas';

import { toTitle } from '../inspector/field.js';
import { attributeSchema } from '../schema.js';
import { createFold, keepFresh } from '../widgets.js';

import { createComponentView } from './component-view.js';
import { createPerformanceView } from './performance-view.js';

/** The engine listens for these on the window, and must not take typing or scrolling in the panel for play. */
const GAME_INPUT = ['keydown', 'keypress', 'mousedown', 'wheel'];

interface PanelSettings {
    readonly app: AppBase;
    readonly onLeft: boolean;
    folded: boolean;
}

/** The page's view of an enabled GridworkPanel: a fold for each component, which come and go with them. */
export class LivePanel {
    private readonly panel = new Panel({ headerText: 'Gridwork', collapsible: true, class: 'gridwork-panel' });
    private readonly list = new Container();
    private readonly emptyNote = new Label({ text: 'The scene has no Gridwork component.', class: 'gridwork-note' });
    private readonly folds = new Map<Script, Panel>();

    constructor(private readonly settings: PanelSettings) {
        const { panel } = this;
        panel.append(this.emptyNote);
        panel.append(this.list);
        panel.append(createFold('Performance', () => createPerformanceView(settings.app)));
        panel.on('collapse', () => (settings.folded = true));
        panel.on('expand', () => (settings.folded = false));
        GAME_INPUT.forEach((type) => panel.dom.addEventListener(type, stopPropagation, { passive: true }));
        document.body.append(panel.dom);
        keepFresh(panel, () => this.refresh());
    }

    destroy(): void {
        this.panel.dom.remove();
        this.panel.destroy();
    }

    private refresh(): void {
        const { app, folded, onLeft } = this.settings;
        this.panel.collapsed = folded;
        this.panel.dom.classList.toggle('gridwork-left', onLeft);

        const scripts = new Map<Script, string>();
        for (const component of app.root.findComponents('script') as ScriptComponent[]) {
            for (const name of Object.keys(attributeSchema).filter((known) => component.has(known))) {
                scripts.set(component.get(name) as Script, name);
            }
        }
        for (const [script, fold] of this.folds) {
            if (!scripts.has(script)) {
                fold.destroy();
                this.folds.delete(script);
            }
        }
        for (const [script, name] of scripts) {
            const fold = this.folds.get(script) ?? this.addFold(script, name, scripts.size === 1);
            fold.headerText = `${script.entity.name} · ${toTitle(name)}`;
        }
        this.emptyNote.hidden = scripts.size > 0;
    }

    private addFold(script: Script, name: string, open: boolean): Panel {
        const fold = createFold('', () => createComponentView(script, name), open);
        fold.dom.dataset.script = name;
        this.folds.set(script, fold);
        this.list.append(fold);
        return fold;
    }
}

function stopPropagation(event: Event): void {
    event.stopPropagation();
}
