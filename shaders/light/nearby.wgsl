#constants "../../scripts/grid/grid-layout.ts"
#include "../grid/open-air.wgsl"
#include "lattice.wgsl"

// False if there is surely no triangle within a cell of a node.
fn nearbySurface(node: vec3f) -> bool {
    let reach = 1.01 * (abs(latticeAxes[0]) + abs(latticeAxes[1]) + abs(latticeAxes[2]));
    return !traceSurroundings(TraceQuery(latticeOrigin, latticeAxes * node - reach, 2.0 * reach, 0.0, 0.0, vec3f(0.0), BODY_SKIP_NONE)).open;
}
