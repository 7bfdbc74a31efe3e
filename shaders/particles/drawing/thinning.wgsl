#constants "../../../scripts/particles/drawing/drawing-layout.ts"
#include "../window.wgsl"

// Which particles are drawn: so many of every QUALITY_STEPS that are born, evenly spaced.

var<private> thinningIsOn: bool = false;

var<uniform> thinningKept: u32;

// Keeps the choice fixed to the particles as the oldest die.
var<uniform> thinningPhase: u32;

// The rank by age of a drawn particle, from its rank among the drawn.
fn thinningRank(number: u32) -> u32 {
    if (thinningIsOn) {
        return (thinningPhase + QUALITY_STEPS * number) / thinningKept;
    }
    return number;
}
