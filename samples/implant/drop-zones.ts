import { onFilesDropped } from '../common/file-input.js';

import { ROLES } from './planner.js';
import type { Role } from './planner.js';

/** Takes files that are dropped on the page, whose thirds stand for the bone, the implant and a screw. */
export function listenForMeshes(open: (role: Role, file: File) => Promise<void>): void {
    onFilesDropped(async (files, { clientX }) => {
        const role = ROLES[Math.min(Math.floor((ROLES.length * clientX) / innerWidth), ROLES.length - 1)];
        // There is one bone and one implant, but there may be many screws.
        await (role === 'screw' ? files : files.slice(0, 1)).reduce(
            (previous, file) => previous.then(() => open(role, file)),
            Promise.resolve()
        );
    });
}
