import { Asset } from 'playcanvas';
import type { AppBase } from 'playcanvas';

/** An asset's resource, which this starts to load if need be. Anything else is taken to be a resource itself. */
export function loadedResource(app: AppBase, source: object | null): unknown {
    if (!(source instanceof Asset)) {
        return source;
    }
    if (!source.loaded) {
        app.assets.load(source);
    }
    return source.resource;
}
