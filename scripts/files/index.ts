export { loadMeshFile } from './load-mesh-file.js';
export type { LoadOptions } from './load-mesh-file.js';
export { MeshFile } from './mesh-file.js';
export type { MeshUnits, PatientSpace, SpaceOptions, UnitOptions } from './options.js';
export { parseMeshFile } from './parse-mesh-file.js';
export type { Bytes, MeshData } from './parse-mesh-file.js';
