export * from './docking/index.js';
export type { GridStats } from './grid/collider-runtime.js';
export { GridCollider } from './grid/grid-collider.js';
export type { SegmentHits } from './grid/segment-tracer.js';
export * from './light/index.js';
export type { ForceField } from './particles/attributes/force-attributes.js';
export { GpuParticleEmitter } from './particles/gpu-particle-emitter.js';
export type { ParticleCounts, ParticleSnapshot } from './particles/particle-reader.js';
