import { version } from 'playcanvas';

import { engineProblem } from '../../scripts/gpu/engine.js';

import { config, editor } from './editor-api.js';
import type { Observed } from './editor-api.js';

/** Why the engine that Launch will use cannot run Gridwork, or null if it can. The viewport may be on another. */
export function launchEngineProblem(): string | null {
    const choice = (editor.call('settings:session') as Observed | null)?.get('engineVersion') as string | undefined;
    return engineProblem(config.engineVersions[choice ?? 'current']?.version ?? version);
}
