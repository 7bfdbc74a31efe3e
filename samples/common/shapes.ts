import { BoxGeometry, calculateNormals, Geometry, RoundedBoxGeometry, SphereGeometry, Vec3 } from 'playcanvas';

export type Triple = [x: number, y: number, z: number];

const LATHE_SIDES = 28;
const TUBE_SIDES = 10;
const TUBE_STEPS = 20;

/** A box centred on the origin, its edges rounded to a radius. */
export function box(width: number, height: number, depth: number, radius = 0): Geometry {
    const halfExtents = new Vec3(width, height, depth).mulScalar(0.5);
    return radius > 0
        ? new RoundedBoxGeometry({ halfExtents, radius, radiusSegments: 6 })
        : new BoxGeometry({ halfExtents });
}

export function sphere(radius: number): Geometry {
    return new SphereGeometry({ radius, latitudeBands: 12, longitudeBands: 18 });
}

/** A closed cylinder or cone that stands on the origin. */
export function post(height: number, radius: number, topRadius = radius): Geometry {
    return lathe([
        [0, 0],
        [radius, 0],
        [radius, 0],
        [topRadius, height],
        [topRadius, height],
        [0, height]
    ]);
}

/** An outline turned about the Y axis, drawn from the bottom up. A repeated point makes a sharp edge. */
export function lathe(outline: [radius: number, y: number][]): Geometry {
    return surface(outline.map(([radius, y]) => ring(new Vec3(0, y, 0), Vec3.BACK, Vec3.RIGHT, radius, LATHE_SIDES)));
}

/** A closed tube along a Bézier curve of any degree. */
export function tube(radius: number, controls: Triple[]): Geometry {
    const path = curve(controls, controls.length > 2 ? TUBE_STEPS : 1);
    const across = new Vec3(0.6, 0.1, 0.8);
    const rings = path.map((centre, i) => {
        const along = new Vec3().sub2(path[i + 1] ?? centre, path[i - 1] ?? centre).normalize();
        // Carrying the frame on from the last ring keeps the tube from twisting.
        across.addScaled(along, -across.dot(along)).normalize();
        return ring(centre, across, new Vec3().cross(along, across), radius, TUBE_SIDES);
    });
    const cap = (centre: Vec3): Vec3[] => new Array<Vec3>(TUBE_SIDES).fill(centre);
    return surface([cap(path[0]), ...rings, cap(path[path.length - 1])]);
}

/** Points along a Bézier curve, both ends included. */
export function curve(controls: Triple[], steps: number): Vec3[] {
    const at = (points: Vec3[], t: number): Vec3 =>
        points.length === 1
            ? points[0]
            : at(
                  points.slice(1).map((point, i) => new Vec3().lerp(points[i], point, t)),
                  t
              );
    const points = controls.map((control) => new Vec3(control));
    return Array.from({ length: steps + 1 }, (_, i) => at(points, i / steps));
}

/** A smooth sheet through rows of points. With `wrap`, each row is a closed loop. */
export function surface(rows: Vec3[][], wrap = true): Geometry {
    const points = rows.flat();
    const width = rows[0].length;
    const indices: number[] = [];
    const addTriangle = (a: number, b: number, c: number): void => {
        // Poles and sharp edges repeat points, and a triangle between repeats has no area.
        if (!points[a].equals(points[b]) && !points[b].equals(points[c]) && !points[c].equals(points[a])) {
            indices.push(a, b, c);
        }
    };
    for (let row = 0; row < points.length - width; row += width) {
        for (let column = 0; column < (wrap ? width : width - 1); column++) {
            const here = row + column;
            const next = row + ((column + 1) % width);
            addTriangle(here, next, next + width);
            addTriangle(here, next + width, here + width);
        }
    }
    const positions = points.flatMap(({ x, y, z }) => [x, y, z]);
    return Object.assign(new Geometry(), { positions, indices, normals: calculateNormals(positions, indices) });
}

function ring(centre: Vec3, u: Vec3, v: Vec3, radius: number, sides: number): Vec3[] {
    return Array.from({ length: sides }, (_, i) => {
        const angle = (2 * Math.PI * i) / sides;
        return centre
            .clone()
            .addScaled(u, radius * Math.cos(angle))
            .addScaled(v, radius * Math.sin(angle));
    });
}
