#include "lists.compute.wgsl"

fn kernelMain(index: u32) {
    let box = deformBoxes[index];
    let level = deformLevel();
    let blocks = deformBlocks(box, level);
    for (var z = blocks.first.z; (z <= blocks.last.z) & (box.w != 0u); z++) {
        for (var y = blocks.first.y; y <= blocks.last.y; y++) {
            for (var x = blocks.first.x; x <= blocks.last.x; x++) {
                atomicAdd(&deformCounters[deformCounter(deformCell(vec3u(x, y, z), level))], 1u);
            }
        }
    }
}
