#constants "../../../scripts/particles/contacts/contact-layout.ts"

// What the parts' indices leave of an entry.
var<uniform> tallyCountBits: u32;

// What a particle has met in one step.
struct Tally {
    // Six entries, filled in order.
    early: vec3u,
    late: vec3u,

    // The entry of the latest impact, and whether the first was the first of its life.
    latest: u32,
    startsLife: bool,
    triggers: u32
}

const TALLY_ENTRIES: u32 = 6u;
const TALLY_SPLIT: u32 = 32u - TALLY_ENTRY_BITS;

// Each of three words holds an early entry and most of a late one. The fourth holds all the rest.
fn tallyPack(tally: Tally) -> vec4u {
    let tops = (tally.late >> vec3u(TALLY_SPLIT)) << vec3u(0u, 4u, 8u);
    let rest = tops.x | tops.y | tops.z | (tally.latest << 12u) | (u32(tally.startsLife) << 15u) | (tally.triggers << 16u);
    return vec4u(tally.early | (tally.late << vec3u(TALLY_ENTRY_BITS)), rest);
}

fn tallyUnpack(words: vec4u) -> Tally {
    let tops = (vec3u(words.w) >> vec3u(0u, 4u, 8u)) & vec3u(15u);
    let late = (words.xyz >> vec3u(TALLY_ENTRY_BITS)) | (tops << vec3u(TALLY_SPLIT));
    return Tally(words.xyz & vec3u((1u << TALLY_ENTRY_BITS) - 1u), late, (words.w >> 12u) & 7u, (words.w & 0x8000u) != 0u, words.w >> 16u);
}

fn tallyParts(entries: vec3u) -> vec3u {
    return entries >> vec3u(tallyCountBits);
}

fn tallyCounts(entries: vec3u) -> vec3u {
    return entries & vec3u((1u << tallyCountBits) - 1u);
}

// The counts of those of some entries that are of one part.
fn tallyCountsOn(entries: vec3u, part: u32) -> vec3u {
    return tallyCounts(entries) * vec3u(tallyParts(entries) == vec3u(part));
}

fn tallyHasRoom(entries: vec3u, part: u32) -> vec3<bool> {
    return vec3u(entries == vec3u(0u)) + vec3u(tallyCountsOn(entries + 1u, part) > vec3u(1u)) > vec3u(0u);
}

// The entry that can count one more impact on a part. TALLY_ENTRIES if there is none.
fn tallyEntryFor(tally: Tally, part: u32) -> u32 {
    let early = tallyHasRoom(tally.early, part);
    let late = tallyHasRoom(tally.late, part);
    let lateEntry = select(select(select(TALLY_ENTRIES, 5u, late.z), 4u, late.y), 3u, late.x);
    return select(select(select(lateEntry, 2u, early.z), 1u, early.y), 0u, early.x);
}

fn tallyAdd(tally: Tally, part: u32, isFirst: bool) -> Tally {
    let entry = tallyEntryFor(tally, part);
    let early = vec3u(vec3u(entry) == vec3u(0u, 1u, 2u));
    let late = vec3u(vec3u(entry) == vec3u(3u, 4u, 5u));
    let key = part << tallyCountBits;
    return Tally((tally.early | (early * key)) + early, (tally.late | (late * key)) + late, entry, tally.startsLife | isFirst, tally.triggers);
}
