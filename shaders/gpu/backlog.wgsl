// A tile's backlog is 256 bits in two texels, row by row: those of the elements that a sieve left unfinished.

fn backlogCountBits(words: vec4u) -> vec4u {
    let pairs = words - ((words >> vec4u(1u)) & vec4u(0x55555555u));
    let nibbles = (pairs & vec4u(0x33333333u)) + ((pairs >> vec4u(2u)) & vec4u(0x33333333u));
    return (((nibbles + (nibbles >> vec4u(4u))) & vec4u(0x0f0f0f0fu)) * 0x01010101u) >> vec4u(24u);
}

// The bits of four words that come before a place, counted from the first word's lowest.
fn backlogCountBefore(words: vec4u, place: i32) -> i32 {
    let firstBits = vec4i(0, 32, 64, 96);
    let whole = vec4u(vec4i(place) >= firstBits + 32) * 0xffffffffu;
    let partial = vec4u(vec4i(place) >= firstBits) * ((1u << u32(place & 31)) - 1u);
    let counts = backlogCountBits(words & (whole | partial));
    return i32(counts.x + counts.y + counts.z + counts.w);
}

// The side of the square that a number of elements are packed into. It is even, since fragments run two by two.
fn backlogSide(count: i32) -> i32 {
    return 2 * i32(ceil(0.5 * sqrt(f32(count)) - 0.001));
}

fn backlogHas(words: vec4u, place: i32) -> bool {
    return ((words[place >> 5u] >> u32(place & 31)) & 1u) != 0u;
}

// The place of the bit that has `rank` bits before it.
fn backlogPlace(words: vec4u, rank: i32) -> i32 {
    let counts = vec4i(backlogCountBits(words));
    let before = vec4i(0, counts.x, counts.x + counts.y, counts.x + counts.y + counts.z);
    let index = i32(rank >= before.y) + i32(rank >= before.z) + i32(rank >= before.w);
    var word = words[index];
    for (var skipped = before[index]; skipped < rank; skipped++) {
        word &= word - 1u;
    }
    // A power of two has its logarithm in its exponent.
    return 32 * index + i32(bitcast<u32>(f32(word & (0u - word))) >> 23u) - 127;
}
