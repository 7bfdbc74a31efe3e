// Wellons's lowbias32, without its last shift, so only the high bits are well mixed.
fn gpuHash(key: u32) -> u32 {
    let bits = (key ^ (key >> 16u)) * 0x7feb352du;
    return (bits ^ (bits >> 15u)) * 0x846ca68bu;
}
