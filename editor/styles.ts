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
.gridwork-items > * + * { border-top: 1px solid #293538; }
.gridwork-inspector { margin-bottom: 4px; }
.gridwork-section.pcui-panel { margin: 2px 10px 0; }
.gridwork-section .pcui-label-group.pcui-label-group { margin: 4px 0; }
.gridwork-inspector .pcui-panel-header.pcui-panel-header { background: #2c393c; }
.gridwork-inspector .pcui-panel-header-title.pcui-panel-header-title { font-weight: normal; }
.gridwork-panel .gridwork-readout { margin-bottom: 6px; }
.gridwork-inspector .pcui-select-input { min-width: 0; }
.gridwork-search.pcui-text-input, .gridwork-copied.pcui-text-area-input { display: block; margin: 6px 10px; }
.gridwork-copied.pcui-hidden.pcui-text-area-input { display: none; }
.gridwork-copied.pcui-text-area-input > textarea { min-height: 140px; }
.gridwork-summary.pcui-label { color: #fff; }
.gridwork-note.pcui-label:not(.pcui-hidden) { display: block; margin: 8px 10px; white-space: normal; }
.gridwork-buttons { padding: 2px 6px; }
.gridwork-buttons > .pcui-button { flex: 1; margin: 4px; padding: 0 6px; overflow: visible; }
.gridwork-readout .pcui-label-group > .pcui-label.pcui-label:first-child { width: auto; max-width: 70%; white-space: nowrap; }
.gridwork-readout .pcui-label:last-child { color: #fff; font-variant-numeric: tabular-nums; text-align: right; }
.gridwork-docking { color: #b1b8ba; font: 12px 'Helvetica Neue', Arial, sans-serif; }
.gridwork-docking .gridwork-readout .pcui-label-group { min-height: 0; margin: 0 10px; }
.gridwork-docking .gridwork-readout .pcui-label { margin-top: 3px; margin-bottom: 3px; }
.gridwork-docking .gridwork-verdict.pcui-label {
    display: flex; align-items: center; height: 34px; margin: 4px 10px; padding: 2px 10px; border-radius: 3px;
    background: #2c393c; color: #fff; font-weight: bold; white-space: normal;
}
.gridwork-docking .gridwork-verdict[data-pass='true'] { background: #1d7a46; }
.gridwork-docking .gridwork-verdict[data-pass='false'] { background: #a8322a; }
.gridwork-chart { display: block; width: calc(100% - 20px); margin: 6px 10px; }
.gridwork-map > canvas:first-child { display: block; width: 180px; margin: 6px auto; cursor: crosshair; }
.gridwork-map > .gridwork-note.gridwork-note { margin: 0 10px; font-size: 11px; }
.gridwork-probe.pcui-label { position: absolute; top: 0; right: 4px; color: #fff; }
.gridwork-swatches { margin: 4px 10px 8px; font-size: 11px; }
.gridwork-chip { display: inline-block; margin-right: 8px; white-space: nowrap; }
.gridwork-chip::before { content: '● '; color: var(--color); }
.gridwork-pegs { width: calc(100% - 20px); margin: 6px 10px; border-collapse: collapse; font: inherit; }
.gridwork-pegs :is(td, th) { padding: 2px 0; text-align: left; font-variant-numeric: tabular-nums; }
.gridwork-pegs th { color: #829193; font-weight: normal; }
.gridwork-pegs td:first-child { max-width: 90px; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.gridwork-pegs :is(td, th):nth-child(n + 3) { text-align: right; white-space: nowrap; }
.gridwork-pegs td:nth-child(n + 2) { color: #fff; }
.gridwork-findings { margin: 6px 10px; padding-left: 16px; color: #f0b860; overflow-wrap: anywhere; }
.gridwork-findings > li::first-letter { text-transform: uppercase; }
.gridwork-outcome.pcui-error.pcui-label { color: #ff8a7a; box-shadow: none; }
.gridwork-progress.pcui-progress { margin: 4px 10px; }
`;

/** Does nothing in Node, where a server-side render may import the bundle. */
export function addStyles(): void {
    globalThis.document?.head.append(Object.assign(document.createElement('style'), { textContent: CSS }));
}
