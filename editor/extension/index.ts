import { Button, Container, InfoBox, Menu } from '@playcanvas/pcui';
import type { MenuItemArgs } from '@playcanvas/pcui';
import type { Application } from 'playcanvas';

import { engineProblem } from '../../scripts/gpu/engine.js';
import { keepFresh, messageOf } from '../widgets.js';

import { editor } from './editor-api.js';
import { launchEngineProblem } from './engine-check.js';
import { COMPONENTS, FILES, install, UI } from './install.js';
import { drawOutlines } from './outlines.js';
import { pasteValues } from './paste-values.js';
import { Previews } from './previews.js';
import { ADD_ACTIONS } from './ready-made.js';

const PREVIEW_REFRESH_MILLISECONDS = 100;

const app = editor.call('viewport:app') as Application;
const previews = engineProblem() ? null : new Previews(app);

const button = new Button({ text: 'Gridwork' });
const warning = new InfoBox({ class: 'gridwork-warning', title: 'Gridwork cannot run', hidden: true });
const notice = new InfoBox({ class: 'gridwork-notice', hidden: true });
notice.on('click', () => (notice.hidden = true));

function show(title: string, text: string): void {
    Object.assign(notice, { title, text, hidden: false });
}

/** Menu entries that change the project. What one returns or throws is shown. */
function editItems(actions: Record<string, () => Promise<string | void>>): MenuItemArgs[] {
    return Object.entries(actions).map(([text, action]) => ({
        text,
        onIsEnabled: () => Boolean(editor.call('permissions:write')),
        onSelect() {
            show(text, 'Working…');
            action().then(
                (outcome) => (outcome ? show(text, outcome) : (notice.hidden = true)),
                (error: unknown) => show(`${text} failed`, messageOf(error))
            );
        }
    }));
}

const installer = (filename: string) => async () => `Wrote ${(await install(filename)).join(', ')}.`;

const menuItems = (): MenuItemArgs[] => [
    { text: 'Add', items: editItems(ADD_ACTIONS) },
    {
        text: 'Install or Update',
        items: editItems({ Components: installer(COMPONENTS), 'Mesh Files': installer(FILES), Panel: installer(UI) })
    },
    ...editItems({ 'Paste Tuned Values': async () => pasteValues(await navigator.clipboard.readText()) }),
    ...[false, true].map((enabled) => ({
        text: enabled ? 'Start Previews' : 'Stop Previews',
        onIsVisible: () => previews?.enabled === !enabled,
        onSelect: () => Object.assign(previews ?? {}, { enabled })
    }))
];

const menu = new Menu({ items: menuItems() });
(editor.call('layout.root') as Container).append(menu);
button.on('click', () => {
    const { left, top } = button.dom.getBoundingClientRect();
    menu.hidden = false;
    menu.position(left, top);
});
editor.call('entities:contextmenu:add', { text: 'Gridwork', items: menuItems(), onSelect: () => null });

const corner = new Container({ class: 'gridwork-extension' });
corner.style.cssText = 'position: absolute; left: 4px; bottom: 40px; z-index: 2; max-width: 360px';
[warning, notice, button].forEach((element) => corner.append(element));
(editor.call('layout.viewport') as Container).append(corner);

keepFresh(corner, () => {
    // A project that does not use Gridwork is not nagged about its engine.
    const isUsed = editor.api.globals.assets.findOne((asset) => asset.get('name') === COMPONENTS);
    const problem = isUsed ? launchEngineProblem() : null;
    Object.assign(warning, { text: problem ?? '', hidden: !problem });
});

if (previews) {
    setInterval(() => previews.refresh(), PREVIEW_REFRESH_MILLISECONDS);
    editor.on('viewport:gizmoUpdate', () => drawOutlines(app));
}
