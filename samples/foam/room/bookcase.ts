import type { ModelBuilder } from '../../common/model-builder.js';
import { box } from '../../common/shapes.js';

import { BOOK_COVERS, OAK } from './finishes.js';
import { jitter, pick } from './jitter.js';
import { bookPile, fruitBowl, globe, vase } from './ornaments.js';

const WIDTH = 1.5;
const DEPTH = 0.36;
const BOARD = 0.03;
const SHELF_SPACING = 0.39;
const PLINTH = 0.1;

/** From the bottom up: the span of X that books fill, and an ornament in the rest. */
const SHELVES = [
    { books: [-0.7, 0.25], ornament: bookPile, x: 0.5 },
    { books: [-0.15, 0.68], ornament: fruitBowl, x: -0.45 },
    { books: [-0.7, 0.1], ornament: vase, x: 0.45 },
    { books: [0, 0.68], ornament: globe, x: -0.4 },
    { books: [-0.7, -0.1], ornament: bookPile, x: 0.35 }
];

/** An open bookcase that stands on the origin and faces +Z. */
export function bookcase(builder: ModelBuilder): void {
    const height = PLINTH + SHELVES.length * SHELF_SPACING;
    for (const side of [-1, 1]) {
        builder.add(box(BOARD, height, DEPTH), OAK, [(side * (WIDTH + BOARD)) / 2, height / 2, 0]);
    }
    builder.add(box(WIDTH, BOARD, DEPTH), OAK, [0, height - BOARD / 2, 0]);

    SHELVES.forEach(({ books: [from, to], ornament, x }, level) => {
        const y = PLINTH + level * SHELF_SPACING;
        builder.add(box(WIDTH, BOARD, DEPTH), OAK, [0, y - BOARD / 2, 0]);
        builder.place(ornament, [x, y, 0]);
        addBooks(builder, from, to, y);
    });
}

function addBooks(builder: ModelBuilder, from: number, to: number, y: number): void {
    for (let x = from; x < to;) {
        const seed = 100 * (x + y);
        const thickness = 0.025 + 0.03 * jitter(seed);
        const height = 0.2 + 0.1 * jitter(seed + 1);
        builder.add(box(thickness, height, 0.2), pick(BOOK_COVERS, seed + 2), [
            x + thickness / 2,
            y + height / 2,
            0.04 * jitter(seed + 3)
        ]);
        x += thickness + 0.003;
    }
}
