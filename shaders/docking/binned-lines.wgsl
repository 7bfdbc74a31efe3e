#include "line.wgsl"

fn kernelMain(index: u32) {
    seatReadings[index] = bitcast<vec4u>(seatReading(seatWalk(index)));
}
