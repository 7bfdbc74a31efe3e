import { Script } from 'playcanvas';
import type { Asset, Entity } from 'playcanvas';

import { RuntimeSlot } from '../gpu/runtime-slot.js';

import { MeshFileRuntime } from './mesh-file-runtime.js';
import { MeshUnits, PatientSpace } from './options.js';

/**
 * Shows an STL, PLY or OBJ file from a binary asset, as a child of its entity. It reads the file again when an
 * attribute changes, and fires `load` with each new child.
 *
 * @example
 * bone.addComponent('script');
 * await bone.script.create(MeshFile, { properties: { file: app.assets.find('scapula.stl.bin') } }).whenReady();
 */
export class MeshFile extends Script {
    static override scriptName = 'meshFile';

    /**
     * An STL, PLY or OBJ file, uploaded with .bin added to its name.
     *
     * @attribute
     * @type {Asset}
     * @resource binary
     */
    file: Asset | null = null;

    /**
     * The unit of the file's coordinates.
     *
     * @attribute
     * @type {MeshUnits}
     */
    units: MeshUnits = MeshUnits.Millimetres;

    /**
     * How many millimetres one unit of the scene is; the same as on the DockingAnalyzer.
     *
     * @attribute
     * @type {number}
     * @range [0.001]
     */
    millimetresPerUnit = 1000;

    /**
     * The patient space of the scene; a file in the other one is turned to match.
     *
     * @attribute
     * @type {PatientSpace}
     */
    space: PatientSpace = PatientSpace.LPS;

    /**
     * The patient space of the file, if its header names none.
     *
     * @attribute
     * @type {PatientSpace}
     */
    fileSpace: PatientSpace = PatientSpace.LPS;

    /**
     * The mesh's material; without one it is ivory and two-sided.
     *
     * @attribute
     * @type {Asset}
     * @resource material
     */
    material: Asset | null = null;

    private readonly runtime = new RuntimeSlot(this, 'MeshFile', (reporter) => new MeshFileRuntime(this, reporter));

    initialize(): void {
        this.runtime.start();
    }

    swap(old: Script): void {
        this.runtime.takeOver(old);
    }

    update(): void {
        this.runtime.current?.update();
    }

    /**
     * Resolves with the child that holds the mesh, once it shows the present attributes.
     *
     * @example
     * await bone.script.meshFile.whenReady();
     * analyzer.target = bone;
     */
    async whenReady(): Promise<Entity> {
        return this.runtime.require().whenReady();
    }
}
