import { Events, History, Observer } from '@playcanvas/observer';
import * as pcui from '@playcanvas/pcui';
import '@playcanvas/pcui/styles';
import * as pc from 'playcanvas';

import { Assets } from './assets.js';
import { Entities } from './entities.js';
import { createViewport } from './viewport.js';

// A stand-in for the Editor's page, with the behaviour that its source shows for the calls that the extension makes.
// A call that it does not know throws.

const editor = new Events();
const methods = new Map();
editor.method = (name, method) => methods.set(name, method);
editor.call = (name, ...args) => methods.get(name)(...args);

const history = new History();
const selection = { items: [] };
const assets = new Assets(editor);
const session = new Observer({ engineVersion: 'current' });
editor.method('settings:session', () => session);
editor.method('permissions:write', () => true);

const root = new pcui.Container();
root.style.cssText = 'position: fixed; inset: 0';
document.body.append(root.dom);
editor.method('layout.root', () => root);

const contextMenu = new pcui.Menu({ id: 'context-menu' });
root.append(contextMenu);
editor.method('entities:contextmenu:add', ({ text, items, onSelect }) => {
    contextMenu.append(new pcui.MenuItem({ text, items, onSelect: () => onSelect(selection.items) }));
});

createViewport(editor, root);
editor.api = { globals: { assets, history, selection, entities: new Entities(editor, history, selection) } };

const engineVersions = { current: { version: pc.version }, previous: { version: '2.23.3' } };
Object.assign(window, { editor, pc, pcui, config: { engineVersions } });
