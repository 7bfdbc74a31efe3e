import { Color, StandardMaterial } from 'playcanvas';
import type { Entity, MeshInstance } from 'playcanvas';

import { createAffine, determinant, worldAffine } from '../../geometry/affine.js';
import type { MeshOwner, MeshVisitor } from '../../geometry/mesh-source.js';
import { isAtOrUnder, visitAllMeshes } from '../../geometry/mesh-source.js';
import { triangleCount } from '../../geometry/mesh-triangles.js';
import type { Reporter } from '../../gpu/reporter.js';
import type { EmitterAttributes, EmitterSettings } from '../emitter-settings.js';

import type { CoatSheet } from './coat-sheet.js';
import type { CoveredArea } from './coat-survey.js';
import type { Coat } from './coat.js';
import { Coats } from './coats.js';

/** Even with the coarsest cells, no more are sure to fit in one sheet. */
const MOST_IN_A_SHEET = 4096;

const linear = /* @__PURE__ */ new Color();
const transform = /* @__PURE__ */ createAffine();

/** Whether it has a size yet by which to choose its cells. */
function hasSize({ mesh, node }: MeshInstance): boolean {
    const size = mesh && triangleCount(mesh) > 0 ? mesh.aabb.halfExtents.length() + mesh.aabb.center.length() : NaN;
    const volume = Math.abs(determinant(worldAffine(transform, node)));
    return volume > 0 && Number.isFinite(size * volume);
}

/** The coats that one emitter lays down. It belongs to the script, so that they outlast its being disabled. */
export class CoatList {
    /** As of the last update. */
    readonly coats = new Set<Coat>();

    private all: Coats | null = null;
    private readonly found = new Set<Coat>();
    private readonly bare = new Map<MeshInstance, MeshOwner>();

    constructor(
        private readonly host: Pick<EmitterAttributes, 'app' | 'once'>,
        private readonly reporter: Reporter
    ) {
        host.once('destroy', () => {
            this.found.clear();
            this.coats.forEach(this.dropIfLost);
        });
    }

    /** Catches up with the listed entities. Call before the engine culls. */
    update(settings: EmitterSettings): void {
        if (settings.coverage.length === 0 && this.coats.size === 0) {
            return;
        }
        this.found.clear();
        for (const entity of settings.coverage) {
            if (entity && this.connect()) {
                this.bare.clear();
                // Disabled ones too, so that hiding a mesh does not wash it.
                visitAllMeshes(entity, this.noteMesh);
                if (this.bare.size > 0) {
                    this.all?.add(this.bare, settings.coverageSize);
                    visitAllMeshes(entity, this.noteMesh);
                }
            }
        }
        this.coats.forEach(this.dropIfLost);
        linear.linear(settings.color).a = settings.coverageGloss;
        for (const coat of this.coats) {
            linear.toArray(coat.finish);
        }
    }

    /** The share of each entity's area that is covered. */
    async read(entities: readonly (Entity | null)[]): Promise<Map<Entity, number>> {
        const readings = new Map<CoatSheet, Promise<CoveredArea[]>>();
        const measure = async ({ sheet, lattice }: Coat): Promise<CoveredArea> => {
            readings.set(sheet, readings.get(sheet) ?? sheet.read());
            return (await readings.get(sheet))?.[sheet.lattices.indexOf(lattice)] ?? { covered: 0, whole: 0 };
        };
        const shareOf = async (entity: Entity): Promise<[Entity, number]> => {
            const under = [...this.coats].filter(({ owner }) => isAtOrUnder(owner.entity, entity));
            const areas = await Promise.all(under.map(measure));
            const total = (of: keyof CoveredArea): number => areas.reduce((sum, area) => sum + area[of], 0);
            return [entity, total('covered') / total('whole') || 0];
        };
        return new Map(await Promise.all(entities.filter((entity) => !!entity).map(shareOf)));
    }

    /** Removes the coats, for every emitter. Bare ones take their places. */
    clear(): void {
        this.coats.forEach((coat) => this.all?.remove(coat));
        this.coats.clear();
    }

    private connect(): boolean {
        try {
            this.all ??= Coats.of(this.host.app);
        } catch (error) {
            this.reporter.warn(`coverage does nothing, because ${(error as Error).message}`);
        }
        return this.all !== null;
    }

    private readonly noteMesh: MeshVisitor = (meshInstance, owner) => {
        const coat = this.all?.get(meshInstance);
        const { name } = owner.entity;
        if (coat) {
            coat.holders.add(this);
            this.coats.add(coat);
            this.found.add(coat);
        } else if (meshInstance.skinInstance || meshInstance.morphInstance || meshInstance.instancingData) {
            this.reporter.warn(`coverage skips "${name}", which is skinned, morphed or instanced. Use a rigid mesh.`);
        } else if (this.bare.size < MOST_IN_A_SHEET && hasSize(meshInstance)) {
            this.bare.set(meshInstance, owner);
            if (!(meshInstance.material instanceof StandardMaterial)) {
                this.reporter.warn(`coverage on "${name}" is measured, but not shown. Give it a StandardMaterial.`);
            }
        }
    };

    private readonly dropIfLost = (coat: Coat): void => {
        if (!this.found.has(coat)) {
            this.coats.delete(coat);
            coat.holders.delete(this);
            if (coat.holders.size === 0) {
                this.all?.remove(coat);
            }
        }
    };
}
