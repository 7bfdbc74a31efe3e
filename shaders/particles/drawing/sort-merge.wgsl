#include "../../gpu/texel.wgsl"

// Merges each pair of sorted runs into one. An invocation finds by bisection where its four items start in the two, so
// it writes only its own element, and needs neither atomics nor a length that is a power of two.

var<storage, read> sortKeys: array<vec4u>;
var<storage, read> sortRanks: array<vec4u>;
var<storage, read_write> sortedKeys: array<vec4u>;
var<storage, read_write> sortedRanks: array<vec4u>;

// The items in a run, which is a power of two, and in all. Both are multiples of four.
var<uniform> sortRun: u32;
var<uniform> sortTotal: u32;

// The next four items of a run.
struct SortQueue {
    keys: vec4u,
    ranks: vec4u
}

fn sortPick(four: vec4u, item: u32) -> u32 {
    let two = select(four.xy, four.zw, (item & 2u) != 0u);
    return select(two.x, two.y, (item & 1u) != 0u);
}

fn sortKeyOf(item: u32) -> u32 {
    return sortPick(sortKeys[item >> 2u], item);
}

// Four of eight, from `item` modulo 4 on.
fn sortWindow(low: vec4u, high: vec4u, item: u32) -> vec4u {
    let first = select(low, vec4u(low.zw, high.xy), (item & 2u) != 0u);
    return select(first, vec4u(first.yzw, select(high.x, high.z, (item & 2u) != 0u)), (item & 1u) != 0u);
}

// Past the end of the run, the keys are greater than any particle's.
fn sortQueueAt(item: u32, end: u32) -> SortQueue {
    let low = min(item, sortTotal - 1u) >> 2u;
    let high = min(item + 3u, sortTotal - 1u) >> 2u;
    let beyond = vec4u(vec4u(item) + vec4u(0u, 1u, 2u, 3u) >= vec4u(end)) * 0xffffffffu;
    return SortQueue(sortWindow(sortKeys[low], sortKeys[high], item) | beyond, sortWindow(sortRanks[low], sortRanks[high], item));
}

// The key and rank of whichever is next. Ties go to the left, so that particles at one depth do not flicker.
fn sortTake(left: ptr<function, SortQueue>, right: ptr<function, SortQueue>) -> vec2u {
    let fromLeft = (*left).keys.x <= (*right).keys.x;
    let taken = select(vec2u((*right).keys.x, (*right).ranks.x), vec2u((*left).keys.x, (*left).ranks.x), fromLeft);
    *left = SortQueue(select((*left).keys, (*left).keys.yzww, fromLeft), select((*left).ranks, (*left).ranks.yzww, fromLeft));
    *right = SortQueue(select((*right).keys.yzww, (*right).keys, fromLeft), select((*right).ranks.yzww, (*right).ranks, fromLeft));
    return taken;
}

fn kernelMain(index: u32) {
    let start = (4u * index) & ~(2u * sortRun - 1u);
    let middle = min(start + sortRun, sortTotal);
    let end = min(middle + sortRun, sortTotal);

    // Of the items that come before these four, from `low` to `high` are the left run's.
    let before = 4u * index - start;
    var low = before - min(before, end - middle);
    var high = min(before, middle - start);
    while (low < high) {
        let guess = (low + high) >> 1u;
        let more = sortKeyOf(start + guess) <= sortKeyOf(middle + before - guess - 1u);
        low = select(low, guess + 1u, more);
        high = select(guess, high, more);
    }

    var left = sortQueueAt(start + low, middle);
    var right = sortQueueAt(middle + before - low, end);
    let first = sortTake(&left, &right);
    let second = sortTake(&left, &right);
    let third = sortTake(&left, &right);
    let fourth = sortTake(&left, &right);
    sortedKeys[index] = vec4u(first.x, second.x, third.x, fourth.x);
    sortedRanks[index] = vec4u(first.y, second.y, third.y, fourth.y);
}
