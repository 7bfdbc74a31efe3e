import type { AppBase, GraphNode, RigidBodyComponent } from 'playcanvas';

/** Fired on an app with a node that has jumped, and takes all that is under it along. */
export const EVENT_TELEPORT = 'gridwork:teleport';

const WRAPPED = /* @__PURE__ */ Symbol.for('gridwork.announcesTeleport');

/**
 * Makes `rigidbody.teleport()` fire EVENT_TELEPORT. The engine has no event for it, and the result looks like any other
 * move, so the method is wrapped: once for a page, and with no effect on an app in which nothing listens.
 */
export function announceRigidBodyTeleports(app: AppBase): void {
    const prototype: RigidBodyComponent | undefined = app.systems.rigidbody?.ComponentType.prototype;
    if (prototype && !(WRAPPED in prototype)) {
        const { teleport } = prototype;
        Object.assign(prototype, {
            [WRAPPED]: true,
            teleport(this: RigidBodyComponent, ...pose: Parameters<typeof teleport>): void {
                teleport.apply(this, pose);
                announceTeleport(this.system.app, this.entity);
            }
        });
    }
}

export function announceTeleport(app: AppBase, node: GraphNode): void {
    app.fire(EVENT_TELEPORT, node);
}
