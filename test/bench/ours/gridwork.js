/* eslint import-x/no-unresolved: off -- a fresh checkout is linted before it is built. */
export { GpuParticleEmitter, GridCollider, residentSegments } from '../../../build/internals.mjs';
