// Answers in float64 by brute force, on three.js's primitives and solid angles. It shares no code with the product.

import { Ray, Triangle, Vector3 } from 'three';

import { faces } from './docking-rig.js';

export class ReferenceSolid {
    constructor(triangles) {
        this.faces = faces(triangles)
            .map((face) => new Triangle(...face.map((corner) => new Vector3(...corner))))
            .filter((face) => face.getArea() > 1e-12);
        for (const face of this.faces) {
            face.middle = face.getMidpoint(new Vector3());
            face.radius = Math.max(...[face.a, face.b, face.c].map((corner) => corner.distanceTo(face.middle)));
        }
    }

    /** The generalised winding number. */
    winding(point) {
        const [p, a, b, c, normal] = [
            new Vector3(...point),
            new Vector3(),
            new Vector3(),
            new Vector3(),
            new Vector3()
        ];
        let angle = 0;
        for (const face of this.faces) {
            const la = a.subVectors(face.a, p).length();
            const lb = b.subVectors(face.b, p).length();
            const lc = c.subVectors(face.c, p).length();
            const below = la * lb * lc + a.dot(b) * lc + b.dot(c) * la + c.dot(a) * lb;
            angle += Math.atan2(a.dot(normal.crossVectors(b, c)), below);
        }
        return angle / (2 * Math.PI);
    }

    distance(point) {
        const [p, nearest] = [new Vector3(...point), new Vector3()];
        let least = Infinity;
        for (const face of this.faces) {
            if (face.middle.distanceToSquared(p) < (least + face.radius) ** 2) {
                least = Math.min(least, face.closestPointToPoint(p, nearest).distanceTo(p));
            }
        }
        return least;
    }

    /** Each crossing of a ray, nearest first, with the cosine between the ray and the face's normal. */
    crossings(from, along) {
        const [ray, hit] = [new Ray(new Vector3(...from), new Vector3(...along)), new Vector3()];
        const found = [];
        for (const face of this.faces) {
            if (
                ray.distanceSqToPoint(face.middle) <= face.radius ** 2 &&
                ray.intersectTriangle(face.a, face.b, face.c, false, hit)
            ) {
                found.push({ distance: hit.distanceTo(ray.origin), cosine: face.getNormal(hit).dot(ray.direction) });
            }
        }
        return found.sort((a, b) => a.distance - b.distance);
    }

    /** By a signed count of crossings, which is quicker than the winding number and the same for a closed shape. */
    contains(point) {
        return this.crossings(point, [0.48, 0.6, -0.64]).reduce((sum, { cosine }) => sum + Math.sign(cosine), 0) > 0;
    }

    /** The gap along a direction, and how squarely the surface is met. Inside, it goes back until the winding is 0. */
    gap(point, along) {
        let winding = Math.round(this.winding(point));
        if (winding <= 0) {
            const [ahead] = this.crossings(point, along);
            return { gap: ahead?.distance ?? Infinity, cosine: Math.abs(ahead?.cosine ?? 1) };
        }
        const behind = this.crossings(
            point,
            along.map((value) => -value)
        );
        // Where parts touch, one ends just as the next begins.
        const start = behind.find(
            ({ cosine, distance }, i) =>
                (winding -= Math.sign(cosine)) <= 0 && !(behind[i + 1]?.distance - distance < 1e-7 * distance)
        );
        return { gap: -start?.distance, cosine: Math.abs(start?.cosine) };
    }

    /** The faces within a distance of a point, which serve for distances and crossings there, but not for winding. */
    near(point, distance) {
        const centre = new Vector3(...point);
        const near = new ReferenceSolid([]);
        near.faces = this.faces.filter((face) => face.middle.distanceTo(centre) < distance + face.radius);
        return near;
    }
}
