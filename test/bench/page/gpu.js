export const webgpuAdapterName = ({ adapterInfo }) => `${adapterInfo.vendor} ${adapterInfo.architecture}`;

export function webglAdapterName(gl) {
    const name = gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL);
    // ANGLE wraps the device's name in those of its vendor, API and driver.
    return /SwiftShader/.test(name) ? 'google swiftshader' : name;
}

/** Both engines fall back to WebGL2 on their own, which would compare unlike things. */
export function assertBackend(side, got, wanted) {
    if (got !== wanted) {
        throw new Error(`${side} got ${got}, not ${wanted}.`);
    }
}

/** The adapter that all sides share. */
export function commonAdapter(sides) {
    const names = new Set(Object.values(sides).map((side) => side.adapter));
    if (names.size > 1) {
        throw new Error(`The sides got different adapters: ${[...names].join(' and ')}.`);
    }
    return [...names][0];
}
