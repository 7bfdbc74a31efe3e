#include "lists.compute.wgsl"

fn kernelMain(index: u32) {
    let box = deformBoxes[index];
    let level = deformLevel();
    let blocks = deformBlocks(box, level);
    for (var block = blocks.first; (block.z <= blocks.last.z) & (box.w != 0u); block = deformNextBlock(blocks, block)) {
        atomicAdd(&deformCounters[deformCounter(deformCell(block, level))], 1u);
    }
}
