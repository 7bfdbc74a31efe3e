const MAX_FILE_BYTES = 1_000_000_000;
const MAX_TRIANGLES = 5_000_000;
const MAX_POINTS = 3 * MAX_TRIANGLES;

/** Why a file is not read: the cause, then the cure. The file's name is added on the way out. */
export class Refusal extends Error {}

export function withFileName(error: unknown, fileName: string): unknown {
    return error instanceof Refusal ? new Error(`Cannot read "${fileName}": ${error.message}`) : error;
}

export function grouped(count: number): string {
    return count.toLocaleString('en');
}

export function cutShort(detail: string): Refusal {
    return new Refusal(`it is truncated (${detail}). Copy, download or export it again.`);
}

export function damaged(detail: string): Refusal {
    return new Refusal(`it is damaged (${detail}). Export it again.`);
}

export function checkFileSize(bytes: number): void {
    if (bytes === 0) {
        throw new Refusal('it is empty. Copy, download or export it again.');
    }
    checkLimit(bytes, MAX_FILE_BYTES, 'bytes');
}

export function checkMeshSize(points: number, triangles: number): void {
    checkLimit(triangles, MAX_TRIANGLES, 'triangles');
    checkLimit(points, MAX_POINTS, 'vertices');
}

function checkLimit(count: number, limit: number, what: string): void {
    if (count > limit) {
        throw new Refusal(`it is too large, with over ${grouped(limit)} ${what}. Crop or decimate the mesh.`);
    }
}
