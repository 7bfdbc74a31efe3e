/** A repeatable number from 0 to 1 for each index, so that the room is irregular and yet the same at every visit. */
export function jitter(index: number): number {
    return Math.abs(Math.sin(index * 12.9898) * 43758.5453) % 1;
}

/** One of the choices, repeatably for each index. */
export function pick<T>(choices: T[], index: number): T {
    return choices[Math.floor(jitter(index) * choices.length)];
}
