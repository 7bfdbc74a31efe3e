#include "sieve.wgsl"

fn kernelSieve(index: u32) -> bool {
    let sieved = sieveBegin(index);
    let around = traceSurroundings(sieved.query);
    return sieveFinish(index, sieved, around.clear, around.loose);
}
