#constants "../../scripts/docking/docking-layout.ts"
#include "line.wgsl"

// The triangles under the seat, in the samples' frame: see scripts/docking/docking-layout.ts.
var binEntries: texture_2d<u32>;

// The low corner of the bins, how many there are to a millimetre, and how many to a row.
var<uniform> binLattice: vec4f;

fn binTexel(index: u32) -> vec4f {
    return bitcast<vec4f>(textureLoad(binEntries, gpuTexel(index), 0));
}

fn kernelMain(index: u32) {
    let point = seatSample(index);
    let bin = floor((point.xy - binLattice.xy) * binLattice.z);
    var line = seatOpenLine();
    var entry = gpuWhole(BIN_ENTRY_TEXELS * (bin.x + bin.y * binLattice.w));
    for (var goesOn = true; goesOn;) {
        let x = binTexel(entry);
        let y = binTexel(entry + 1u);
        let hit = seatHit(x.xyz - point.x, y.xyz - point.y);
        if (any(hit.weights > vec3f(0.0))) {
            let z = binTexel(entry + 2u);
            seatCross(&line, hit, z.xyz - point.z, z.w);
        }

        // Links only lead forwards, whatever the table holds.
        let next = gpuWhole(x.w);
        goesOn = (next > entry) & (y.w - point.z <= seatHorizon(line));
        entry = next;
    }
    seatReadings[index] = seatReading(line);
}
