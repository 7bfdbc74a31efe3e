import { GraphNode, Mesh } from 'playcanvas';

import billboardShader from '#shaders/particles/drawing/billboard.wgsl';
import meshShader from '#shaders/particles/drawing/mesh.wgsl';
import trailShader from '#shaders/particles/drawing/trail.wgsl';

import { triangleCount } from '../../geometry/mesh-triangles.js';
import type { Reporter } from '../../gpu/reporter.js';
import type { EmitterAttributes, EmitterSettings } from '../emitter-settings.js';
import type { ParticlePool } from '../particle-pool.js';

import { loadedResource } from './loaded-resource.js';
import { meshShape } from './mesh-shape.js';
import { ParticleDrawable } from './particle-drawable.js';
import { MAX_DRAWN_TRIANGLES, QUAD, TRIANGLE, ribbonShape } from './particle-geometry.js';
import type { ParticleShape } from './particle-geometry.js';
import { TrailHistory } from './trail-history.js';

const MAX_MESH_TRIANGLES = 20_000;

/** The resource of a render asset. */
interface Render {
    readonly meshes: readonly (Mesh | null)[] | null;
}

/** What is drawn for each particle: a billboard or a mesh, and perhaps a trail. */
export class ParticleShapes {
    body: ParticleDrawable | null = null;
    trail: { drawable: ParticleDrawable; history: TrailHistory } | null = null;

    /** Tells the layer where to sort the particles. The entity will not do: if mirrored, it turns meshes inside out. */
    private readonly node = new GraphNode('Gridwork particles');

    /** What the body was made from: a flat shape, a mesh, or a render's meshes. */
    private source: ParticleShape | Mesh | readonly (Mesh | null)[] | null = null;

    constructor(
        private readonly host: EmitterAttributes,
        private readonly pool: ParticlePool,
        private readonly settings: EmitterSettings,
        private readonly reporter: Reporter
    ) {}

    /** Call before the engine culls. */
    update(hasMap: boolean): void {
        const { renderAsset, sprite, stretch } = this.settings;
        const resource = loadedResource(this.host.app, renderAsset) as Mesh | Render | null | undefined;
        const flat = hasMap || sprite === 'cloud' || stretch > 0 ? QUAD : TRIANGLE;
        const source = (resource instanceof Mesh ? resource : resource?.meshes) ?? flat;
        if (source !== this.source) {
            this.source = source;
            this.body?.destroy();
            this.body = source === flat ? this.createBillboard(flat) : this.createMesh([source].flat() as Mesh[]);
        }
        this.updateTrail();
        this.warnIfCut(this.body, 'renderAsset');
        this.warnIfCut(this.trail?.drawable, 'trailSegments');
        this.node.setPosition(this.host.entity.getPosition());
    }

    destroy(): void {
        this.body?.destroy();
        this.destroyTrail();
    }

    private warnIfCut(drawable: ParticleDrawable | null | undefined, attribute: string): void {
        const mostDrawn = drawable?.geometry.mostDrawn ?? Infinity;
        if (this.pool.ring.count * this.settings.quality > mostDrawn) {
            const cause = `${attribute} makes over ${MAX_DRAWN_TRIANGLES} triangles, so only ${mostDrawn} particles get them`;
            this.reporter.warn(`${cause}. Simplify it, or lower numParticles or quality.`, `${attribute} drawn`);
        }
    }

    private createBillboard(shape: ParticleShape): ParticleDrawable {
        return new ParticleDrawable(this.pool, this.node, billboardShader, shape, false);
    }

    private createMesh(candidates: readonly (Mesh | null)[]): ParticleDrawable {
        const meshes = candidates.filter((mesh): mesh is Mesh => mesh !== null && triangleCount(mesh) > 0);
        const triangles = meshes.reduce((sum, mesh) => sum + triangleCount(mesh), 0);
        const shape = triangles <= MAX_MESH_TRIANGLES ? meshShape(meshes) : null;
        if (shape?.indices.length) {
            return new ParticleDrawable(this.pool, this.node, meshShader, shape, true);
        }
        const cure = `Use a mesh of 1 to ${MAX_MESH_TRIANGLES} sound ones.`;
        this.reporter.warn(`renderAsset has ${triangles} triangles, so billboards are drawn. ${cure}`, 'renderAsset');
        return this.createBillboard(QUAD);
    }

    private updateTrail(): void {
        const { pool, settings } = this;
        const wanted = settings.trailLength > 0 ? Math.floor(settings.trailSegments) : 0;
        const segments = wanted && Math.max(Math.min(wanted, TrailHistory.mostSegments(pool)), 0);
        if (segments < wanted) {
            this.reporter.warn(
                `this device holds only ${segments} segments of each trail. Lower numParticles.`,
                'trail'
            );
        }
        if (segments !== (this.trail?.history.segments ?? 0)) {
            this.destroyTrail();
            if (segments > 0) {
                const shape = ribbonShape(segments + 2);
                this.trail = {
                    drawable: new ParticleDrawable(pool, this.node, trailShader, shape, false),
                    history: new TrailHistory(pool, settings, segments)
                };
            }
        }
    }

    private destroyTrail(): void {
        this.trail?.drawable.destroy();
        this.trail?.history.destroy();
        this.trail = null;
    }
}
