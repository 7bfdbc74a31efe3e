#include "../grid/stirred.wgsl"
#include "sieve.wgsl"

fn kernelSieve(index: u32) -> bool {
    let sieved = sieveBegin(index);
    let disturbed = traceIsStirred(sieved.query) | particleIsIn(sieved.particle, particleWakeBox);
    return sieveFinish(index, sieved, traceSurroundings(sieved.query).clear, disturbed);
}
