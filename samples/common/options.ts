import { DEVICETYPE_WEBGL2, DEVICETYPE_WEBGPU } from 'playcanvas';

const query = new URLSearchParams(location.search);

/** The back end that `?device=` asks for. The engine falls back to WebGL2 where there is no WebGPU. */
export const requestedDevice = query.get('device') === DEVICETYPE_WEBGL2 ? DEVICETYPE_WEBGL2 : DEVICETYPE_WEBGPU;

/** `?effects=off` leaves out shadows, reflections, ambient occlusion and anti-aliasing, for slow GPUs. */
export const effectsWanted = query.get('effects') !== 'off';

/** The positive whole number that the URL gives under a name, if it gives one. */
export function countOption(name: string): number | undefined {
    const count = Number(query.get(name));
    return Number.isSafeInteger(count) && count > 0 ? count : undefined;
}

/** Loads the page again with one option changed. */
export function reloadWithOption(name: string, value: string): void {
    const url = new URL(location.href);
    url.searchParams.set(name, value);
    location.assign(url);
}
