/* eslint import-x/no-unresolved: off -- a fresh checkout is linted before it is built. */
export { GpuParticleEmitter, GridCollider, LbmLightVolume, residentSegments } from '../../../build/internals.mjs';
