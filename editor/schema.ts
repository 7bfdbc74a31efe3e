import schema from 'gridwork:schema';

import type { AttributeSchema } from './inspector/attribute-schema.js';

/**
 * The attributes of Gridwork's components by script name, as the Editor's parser read them during the build.
 *
 * @example
 * new ScriptInspector(emitter, attributeSchema.gpuParticleEmitter);
 */
export const attributeSchema = schema as AttributeSchema;
