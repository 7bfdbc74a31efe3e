// Every selector starts with a class of ours, since this lands in users' pages.
const CSS = `
.gridwork-panel.pcui-panel {
    position: fixed; top: 10px; right: 10px; z-index: 100; width: 320px; max-width: calc(100% - 20px);
    max-height: calc(100% - 20px); overflow: hidden auto; border-radius: 4px; scrollbar-width: thin;
    color: #b1b8ba; color-scheme: dark; font: 12px 'Helvetica Neue', Arial, sans-serif;
}
.gridwork-panel.gridwork-left { right: auto; left: 10px; }
.gridwork-panel .pcui-panel-header-title { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.gridwork-panel .pcui-label, .gridwork-docking .pcui-label { font-size: 12px; }
.gridwork-panel .pcui-label-group, .gridwork-docking .pcui-label-group { margin: 4px 10px; }
.gridwork-panel .pcui-label-group > .pcui-label:first-child { width: 124px; white-space: normal; }
.gridwork-inspector .pcui-slider > .pcui-numeric-input { flex: 0 0 68px; }
.gridwork-group.pcui-panel { margin: 4px 0 4px 10px; }
.gridwork-group > .pcui-panel-content > * + * { border-top: 1px solid #293538; }
.gridwork-search.pcui-text-input, .gridwork-copied.pcui-text-area-input { display: block; margin: 6px 10px; }
.gridwork-copied.pcui-hidden.pcui-text-area-input { display: none; }
.gridwork-copied.pcui-text-area-input > textarea { min-height: 140px; }
.gridwork-summary.pcui-label { color: #fff; }
.gridwork-note.pcui-label:not(.pcui-hidden) { display: block; margin: 8px 10px; white-space: normal; }
.gridwork-buttons { padding: 2px 6px; }
.gridwork-buttons > .pcui-button { flex: 1; margin: 4px; padding: 0 6px; overflow: visible; }
.gridwork-readout .pcui-label-group > .pcui-label.pcui-label:first-child { width: auto; max-width: 70%; }
.gridwork-readout .pcui-label:last-child { color: #fff; font-variant-numeric: tabular-nums; text-align: right; }
`;

/** Does nothing in Node, where a server-side render may import the bundle. */
export function addStyles(): void {
    globalThis.document?.head.append(Object.assign(document.createElement('style'), { textContent: CSS }));
}
