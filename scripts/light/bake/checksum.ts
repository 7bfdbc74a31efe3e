/** FNV-1a, a word at a time. A change in any one word always changes it. */
export function checksum(words: Uint32Array): number {
    let hash = 2166136261;
    for (const word of words) {
        hash = Math.imul(hash ^ word, 16777619);

        // A product carries only upwards, so two changes of sign would otherwise cancel.
        hash ^= hash >>> 15;
    }
    return hash >>> 0;
}
