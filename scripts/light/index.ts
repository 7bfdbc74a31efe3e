export type { LightMedium } from './attributes/fog-attributes.js';
export { LbmLightVolume } from './lbm-light-volume.js';
export type { LightStats } from './lbm-light-volume.js';
