import { Vec3 } from 'playcanvas';
import type { Entity } from 'playcanvas';

import { asFloats } from '../../gpu/words.js';
import type { GridScene } from '../../grid/grid-scene.js';
import type { ScenePart } from '../../grid/scene-part.js';
import type { EmitterSettings } from '../emitter-settings.js';

import { ContactLog } from './contact-log.js';
import type { ContactConsumer, ContactRecorder } from './contact-recorder.js';

/** One impact of a particle. */
export interface ParticleHit {
    point: Vec3;

    /** Of unit length, on the particle's side. */
    normal: Vec3;

    /** At which it came at the surface, along the normal. */
    speed: number;
    entity: Entity;
}

/** @param dropped - The step's other impacts. */
type HitListener = (hits: ParticleHit[], dropped: number) => void;

/** The entries are laid out in shaders/particles/contacts/log.wgsl. */
function decode(
    planes: Uint32Array[],
    origins: Float32Array,
    parts: readonly ScenePart[],
    listener: HitListener
): void {
    const [places, facings] = planes.map(asFloats);
    const hits: ParticleHit[] = [];
    for (let at = 0; places[at + 3] > 0; at += 4) {
        const source = planes[2][at + 3];
        hits.push({
            point: new Vec3().fromArray(places, at).add(new Vec3().fromArray(origins, 3 * (source & 1))),
            normal: new Vec3().fromArray(facings, at),
            speed: facings[at + 3],
            entity: parts[source >> 1].entity
        });
    }
    if (hits.length > 0) {
        listener(hits, Math.round(places[3] * hits.length) - hits.length);
    }
}

/** Reads back some of each step's impacts, and hands them on in order when they arrive. */
export class HitSampler implements ContactConsumer {
    private log: ContactLog | null = null;
    private delivered: Promise<void> = Promise.resolve();

    constructor(
        private readonly settings: EmitterSettings,
        private readonly scene: GridScene,
        private readonly listener: HitListener
    ) {}

    afterStep(contacts: ContactRecorder): void {
        const length = Math.floor(this.settings.hitSamples);
        if (this.log?.entries.length !== length) {
            this.destroy();
            this.log = new ContactLog(this.scene.device, length);
        }
        const { log } = this;
        log.gather(contacts);
        const [origins, parts] = [log.origins.slice(), this.scene.laidOut];
        const planes = Promise.all([0, 1, 2].map((plane) => log.entries.read(plane, 0, length))).catch(() => null);

        // A listener that throws is reported by the browser, and must not hold up the next.
        this.delivered = Promise.all([planes, this.delivered]).then(([read]) => {
            if (read) {
                queueMicrotask(() => decode(read, origins, parts, this.listener));
            }
        });
    }

    destroy(): void {
        this.log?.destroy();
        this.log = null;
    }
}
