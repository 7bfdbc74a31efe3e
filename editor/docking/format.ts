const NONE = '–';

const fixed = (value: number, digits: number): string =>
    // Adding zero keeps a value that rounds to -0 from showing its sign.
    (Number(value.toFixed(digits)) + 0).toFixed(digits).replace('-', '−');

/** In millimetres or, from a metre up, in metres. */
export function formatLength(millimetres: number | null): string {
    if (millimetres === null || !Number.isFinite(millimetres)) {
        return NONE;
    }
    const size = Math.abs(millimetres);
    return size >= 1000
        ? `${fixed(millimetres / 1000, 2)} m`
        : `${fixed(millimetres, size >= 100 ? 0 : size >= 10 ? 1 : 2)} mm`;
}

export function formatVolume(cubicMillimetres: number): string {
    return cubicMillimetres >= 1e5 ? `${fixed(cubicMillimetres / 1e6, 1)} L` : `${fixed(cubicMillimetres, 0)} mm³`;
}

export function formatShare(share: number): string {
    return `${fixed(100 * share, 1)}%`;
}

export function formatAngle(degrees: number): string {
    return `${fixed(degrees, 1)}°`;
}
