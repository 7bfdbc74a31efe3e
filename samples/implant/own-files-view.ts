import { Color, Vec3, WireRenderer } from 'playcanvas';

import { attributeSchema, createButtonRow, createFold, Label, ScriptInspector } from 'playcanvas-gridwork/ui';
import type { Panel } from 'playcanvas-gridwork/ui';

import type { PoseControls } from '../common/pose-controls.js';

import type { Planner, Role } from './planner.js';

const HELP =
    'STL, PLY or OBJ, in millimetres. Nothing leaves this page. Set the axis along which your implant goes in, and ' +
    'cover each peg that is fused to it with a marker.';

/** Buttons that open the user's files, and the two things that an implant's file cannot say: its axis and its pegs. */
export function createOwnFilesView(planner: Planner, controls: PoseControls, choose: (role: Role) => void): Panel {
    const { analyzer } = planner;
    const { insertionAxis } = attributeSchema.dockingAnalyzer;

    const wire = Object.assign(new WireRenderer(analyzer.app), { color: new Color(0.3, 0.8, 1), depthTest: false });
    const [tip, back] = [new Vec3(0, -0.5, 0), new Vec3(0, 0.5, 0)];
    analyzer.app.on('update', () => {
        for (const marker of analyzer.pegMarkers) {
            wire.transform = marker.getWorldTransform();
            wire.cylinder(tip, back, 0.5);
            wire.arrow(back, tip);
        }
    });

    const editMarker = (mode: 'Move' | 'Rotate' | 'Scale') => () =>
        controls.setMode(mode, analyzer.pegMarkers.at(-1) ?? planner.addPegMarker());
    return createFold('Your Own Files', () => [
        createButtonRow({
            'Open Bone': () => choose('bone'),
            'Open Implant': () => choose('implant'),
            'Add Screw': () => choose('screw')
        }),
        new Label({ class: 'gridwork-note', text: HELP }),
        new ScriptInspector(analyzer, { insertionAxis }),
        createButtonRow({
            'New Marker': () => controls.setMode('Move', planner.addPegMarker()),
            'Move It': editMarker('Move'),
            'Turn It': editMarker('Rotate'),
            'Size It': editMarker('Scale')
        })
    ]);
}
