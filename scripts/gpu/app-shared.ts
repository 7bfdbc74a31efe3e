import type { AppBase } from 'playcanvas';

/**
 * The one object of a kind that an app's components share. It lives on the app, because a hot reload imports this
 * module again, and a page may hold several apps.
 */
export function appShared<T>(app: AppBase, name: string, create: () => T): T {
    const slots = app as unknown as Record<symbol, T | undefined>;
    return (slots[Symbol.for(`gridwork.${name}`)] ??= create());
}
