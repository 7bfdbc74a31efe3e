import type { GraphNode } from 'playcanvas';

import type { SwitchedTarget } from '../../gpu/switched-kernel.js';
import type { BodyMask } from '../../grid/body-mask.js';
import { BODY_HIDDEN, BODY_MASK_BITS, BODY_SKIP_HIDDEN, BODY_SKIP_NONE } from '../../grid/grid-layout.js';
import type { GridScene } from '../../grid/grid-scene.js';
import type { EmitterSettings } from '../emitter-settings.js';
import { PARTICLE_DEAD, PARTICLE_FLYING, PARTICLE_STUCK } from '../particle-layout.js';

import { SURFACE_VECTORS } from './contact-layout.js';
import { RESPONSE_NUMBERS } from './contact-settings.js';

const HIT_PHASES = { bounce: PARTICLE_FLYING, stick: PARTICLE_STUCK, kill: PARTICLE_DEAD };

/** Which bodies an emitter's particles see, and what each does to them. Supplies shaders/particles/contacts/responses.wgsl. */
export class SurfaceResponses {
    private readonly responses = new Float32Array(4 * SURFACE_VECTORS);
    private rough = false;
    private filtered = false;

    constructor(
        private readonly settings: EmitterSettings,
        private readonly scene: GridScene,
        private readonly mask: BodyMask
    ) {}

    /** Returns whether anything has changed on which particles may be resting. */
    update(): boolean {
        const { settings, responses } = this;
        let changed = false;
        this.rough = false;
        for (let i = 0; i <= settings.surfaces.length; i++) {
            const surface = settings.surfaces[i - 1] ?? settings;
            changed ||= responses[8 * i + 1] !== Math.fround(surface.friction ?? settings.friction);
            for (let j = 0; j < RESPONSE_NUMBERS.length; j++) {
                responses[8 * i + j] = surface[RESPONSE_NUMBERS[j]] ?? settings[RESPONSE_NUMBERS[j]];
            }
            responses[8 * i + 4] = HIT_PHASES[surface.onHit ?? settings.onHit];
            this.rough ||= responses[8 * i + 2] > 0;
        }
        return this.noteParts() || changed;
    }

    bind(kernel: SwitchedTarget): void {
        kernel.setSwitch('surfacesDiffer', this.settings.surfaces.length > 0);
        kernel.setSwitch('surfacesAreRough', this.rough);
        kernel.setParameter('surfaceResponses[0]', this.responses);
        kernel.setParameter('particleSkips', this.filtered ? BODY_SKIP_HIDDEN : BODY_SKIP_NONE);
    }

    // No event says that a tag has changed anywhere, so an emitter that uses tags looks in each frame.
    private noteParts(): boolean {
        const { surfaces, colliders } = this.settings;
        this.filtered = colliders.some(Boolean);
        if (surfaces.length === 0 && !this.filtered) {
            return this.mask.clearNotes();
        }
        let changed = false;
        for (const part of this.scene.laidOut) {
            changed = this.mask.note(part, this.classify(part.entity)) || changed;
        }
        return changed;
    }

    /** The nearest entity with a listed tag decides, and among its tags, the first in the list. */
    private classify(entity: GraphNode): number {
        const { surfaces, colliders } = this.settings;
        let response = 0;
        let seen = !this.filtered;
        for (let node: GraphNode | null = entity; node; node = node.parent) {
            seen ||= (colliders as readonly unknown[]).includes(node);
            for (let i = 0; response === 0 && i < surfaces.length; i++) {
                response = node.tags.has(surfaces[i].tag) ? i + 1 : 0;
            }
        }
        return (response << BODY_MASK_BITS) | (seen ? 0 : BODY_HIDDEN);
    }
}
