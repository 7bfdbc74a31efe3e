import { guid } from 'playcanvas';

import { attributeSchema } from '../schema.js';
import { savedDefaults } from '../tuned-values.js';

import { editor, scriptPath, selectedEntities } from './editor-api.js';
import type { EntityData } from './editor-api.js';
import { COMPONENTS, FILES, requireBundle, UI } from './install.js';

/** A script component with one script. An entity that is created whole gets no defaults from the Editor. */
function withScript(name: string, values: object = {}): Record<string, object> {
    const attributes = { ...savedDefaults(attributeSchema[name] ?? {}), ...values };
    return { script: { enabled: true, order: [name], scripts: { [name]: { enabled: true, attributes } } } };
}

function solid(name: string, type: string, position: number[], scale: number[]): EntityData {
    return { name, resource_id: guid.create(), position, scale, components: { render: { type } } };
}

/** A plate with two pegs on a block, which passes as it stands, for the user to put real meshes in. */
function dockingRig(): EntityData {
    const target = solid('Target', 'box', [0, -0.25, 0], [1, 0.5, 1]);
    const pegs = [-0.15, 0.15].map((x, i) => solid(`Peg ${i + 1}`, 'cylinder', [x, -0.1, 0], [0.08, 0.3, 0.08]));
    const values = {
        target: target.resource_id,
        pegs: pegs.map((peg) => peg.resource_id),
        millimetresPerUnit: 50
    };
    const plate = solid('Plate', 'cylinder', [0, 0.04, 0], [0.6, 0.08, 0.6]);
    const part = { name: 'Part', components: withScript('dockingAnalyzer', values), children: [plate, ...pegs] };
    return { name: 'Docking', children: [target, part] };
}

/** By their entries in the menu: the bundle that each needs, and its entities. */
const READY_MADE: Record<string, [bundle: string, create: () => EntityData]> = {
    'Particle Emitter': [
        COMPONENTS,
        () => ({
            name: 'Particle Emitter',
            position: [0, 1, 0],
            rotation: [45, 0, 0],
            components: withScript('gpuParticleEmitter')
        })
    ],
    'Docking Analyzer': [COMPONENTS, dockingRig],
    'Light Volume': [COMPONENTS, () => ({ name: 'Light Volume', components: withScript('lbmLightVolume') })],
    'Mesh File': [FILES, () => ({ name: 'Mesh File', components: withScript('meshFile') })],
    'Live Panel': [
        UI,
        () => ({ name: 'Live Panel', components: withScript('gridworkPanel', { folded: false, onLeft: false }) })
    ]
};

/** Each is one step of the Editor's history. An entity goes under the selected one, or else under the root. */
export const ADD_ACTIONS: Record<string, () => Promise<void>> = {
    async 'Grid Collider'() {
        const [entity = editor.api.globals.entities.root] = selectedEntities();
        if (entity.has(scriptPath('gridCollider'))) {
            throw new Error(`"${entity.get('name')}" already has a Grid Collider.`);
        }
        await requireBundle(COMPONENTS);
        await entity.addScript('gridCollider', { attributes: savedDefaults(attributeSchema.gridCollider) });
    },
    ...Object.fromEntries(
        Object.entries(READY_MADE).map(([text, [bundle, create]]) => [
            text,
            async () => {
                const { entities } = editor.api.globals;
                const [parent = entities.root] = selectedEntities();
                await requireBundle(bundle);
                entities.create({ ...create(), parent }, { select: true });
            }
        ])
    )
};
