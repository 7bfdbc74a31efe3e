import type { Entity } from 'playcanvas';

import {
    atMost,
    checkPresent,
    isEntityOrBlank,
    isWithin,
    readChoice,
    readEntities,
    readEntity,
    readList
} from '../../gpu/read-values.js';
import type { Reporter } from '../../gpu/reporter.js';
import { HitResponse, SplashCause, TriggerShape } from '../attributes/collision-attributes.js';
import type { CollisionAttributes, SurfaceResponse, TriggerVolume } from '../attributes/collision-attributes.js';
import { RANGES } from '../attributes/number-ranges.js';

import { SURFACE_LIMIT, TRIGGER_LIMIT } from './contact-layout.js';

const HIT_RESPONSES = /* @__PURE__ */ Object.values(HitResponse);
const SPLASH_CAUSES = /* @__PURE__ */ Object.values(SplashCause);
const TRIGGER_SHAPES = /* @__PURE__ */ Object.values(TriggerShape);

/** In the order in which shaders/particles/contacts/responses.wgsl reads them. */
export const RESPONSE_NUMBERS = ['bounce', 'friction', 'roughness', 'lifeLoss'] as const;

/** Those of an emitter's attributes on contacts that are not plain numbers, each made safe. */
export class ContactSettings {
    onHit = HIT_RESPONSES[0];
    surfaces: readonly SurfaceResponse[] = [];
    colliders: readonly (Entity | null)[] = [];
    ignore: readonly (Entity | null)[] = [];
    triggers: readonly TriggerVolume[] = [];
    splash: Entity | null = null;
    splashOn = SPLASH_CAUSES[0];
}

function isSurface(surface: SurfaceResponse): boolean {
    const isInRange = (name: (typeof RESPONSE_NUMBERS)[number]): boolean =>
        isWithin(surface[name] ?? 0, RANGES[name][0], RANGES[name][1]);
    return (
        typeof surface?.tag === 'string' &&
        HIT_RESPONSES.includes(surface.onHit ?? HitResponse.Bounce) &&
        RESPONSE_NUMBERS.every(isInRange)
    );
}

function isTrigger(trigger: TriggerVolume): boolean {
    return (
        Boolean(trigger) &&
        'entity' in Object(trigger) &&
        isEntityOrBlank(trigger.entity) &&
        TRIGGER_SHAPES.includes(trigger.shape ?? TriggerShape.Box)
    );
}

export function readContacts(
    settings: ContactSettings,
    attributes: Readonly<CollisionAttributes>,
    reporter: Reporter
): void {
    const surfaceKind = '{ tag, onHit, bounce, friction, roughness, lifeLoss } with values that the emitter would take';
    const surfaces = readList('surfaces', attributes.surfaces, isSurface, surfaceKind, reporter);
    const triggerKind = '{ entity, shape } with the shape "box" or "sphere"';
    const triggers = readList('triggers', attributes.triggers, isTrigger, triggerKind, reporter);
    settings.surfaces = atMost('surfaces', surfaces, SURFACE_LIMIT, reporter);
    settings.triggers = checkPresent('triggers', atMost('triggers', triggers, TRIGGER_LIMIT, reporter), reporter);
    settings.onHit = readChoice('onHit', attributes.onHit, HIT_RESPONSES, reporter);
    settings.colliders = readEntities('colliders', attributes.colliders, reporter);
    settings.ignore = readEntities('ignore', attributes.ignore, reporter);
    settings.splash = readEntity('splash', attributes.splash, reporter);
    settings.splashOn = readChoice('splashOn', attributes.splashOn, SPLASH_CAUSES, reporter);
}
