/** A scene of test/support/light-scenes.js in three.js, whose classes differ between its two builds. */
export function buildLightScene(THREE, { quads, light }) {
    const scene = new THREE.Scene();

    // One mesh for each colour, since the peers pay for every draw call many times over.
    for (const group of Map.groupBy(quads, ({ albedo }) => String(albedo)).values()) {
        const corners = group.flatMap((quad) => [0, 1, 2, 0, 2, 3].flatMap((corner) => quad.corners[corner]));
        const geometry = new THREE.BufferGeometry().setAttribute(
            'position',
            new THREE.Float32BufferAttribute(corners, 3)
        );
        geometry.computeVertexNormals();
        const material = new THREE.MeshLambertMaterial({
            color: new THREE.Color(...group[0].albedo),
            shadowSide: THREE.DoubleSide
        });
        scene.add(Object.assign(new THREE.Mesh(geometry, material), { castShadow: true, receiveShadow: true }));
    }

    // PlayCanvas has 16 / r^2, and leaves out the division by pi.
    const lamp = new THREE.PointLight(0xffffff, 16 * Math.PI * light.intensity);
    lamp.position.set(...light.position);
    lamp.castShadow = true;
    lamp.shadow.mapSize.set(256, 256);
    lamp.shadow.normalBias = 1;
    scene.add(lamp);
    return { scene, lamp };
}
