import type { MeshInstance } from 'playcanvas';

import { affineToMatrix, createAffine } from '../../geometry/affine.js';
import type { MeshOwner } from '../../geometry/mesh-source.js';

import type { CoatLattice } from './coat-lattice.js';
import type { CoatSheet } from './coat-sheet.js';

const PARAMETERS = ['coatMap', 'coatBlock', 'coatSlices', 'coatFromWorld', 'coatFinish'];

/** The deposit on one mesh instance. Supplies shaders/particles/coverage/show.wgsl. */
export class Coat {
    /** The emitters that list it. */
    readonly holders = new Set<object>();

    /** Its colour and gloss. */
    readonly finish = new Float32Array(4);

    /** From the world to its lattice, as the frame began and as it ends. */
    readonly before = createAffine();
    readonly after = createAffine();

    private readonly fromWorld = new Float32Array(16);

    constructor(
        readonly sheet: CoatSheet,
        readonly lattice: CoatLattice,
        readonly owner: MeshOwner
    ) {
        const { meshInstance } = this;
        meshInstance.setParameter('coatMap', sheet.target.colorBuffer);
        meshInstance.setParameter('coatBlock', lattice.block);
        meshInstance.setParameter('coatSlices', lattice.slices);
        meshInstance.setParameter('coatFromWorld', this.fromWorld);
        meshInstance.setParameter('coatFinish', this.finish);
        lattice.fromWorld(this.after);
        this.follow(true);
    }

    get meshInstance(): MeshInstance {
        return this.lattice.meshInstance;
    }

    /** Whether its mesh instance has been destroyed, or given another mesh. */
    get orphaned(): boolean {
        return this.meshInstance.mesh !== this.lattice.mesh;
    }

    /** Catches up with its mesh's pose. */
    follow(newFrame: boolean): void {
        const { before, after, fromWorld } = this;
        if (newFrame) {
            before.set(after);
        }
        this.lattice.fromWorld(after);
        affineToMatrix(fromWorld, after);
    }

    destroy(): void {
        PARAMETERS.forEach((name) => this.meshInstance.deleteParameter(name));
        this.sheet.release();
    }
}
