import { Application, Entity } from '@playcanvas/react';
import { Camera, Light, Render, Script } from '@playcanvas/react/components';
import { useApp } from '@playcanvas/react/hooks';
import { Vec3 } from 'playcanvas';
import { StrictMode, useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';

import { DockingAnalyzer, GpuParticleEmitter, GridCollider, LbmLightVolume } from 'playcanvas-gridwork';

const VOLUME_SIZE = new Vec3(4, 4, 4);

function Scene() {
    const app = useApp();
    // These arrive after the analyzer has been initialized.
    const [floor, setFloor] = useState(null);
    const [peg, setPeg] = useState(null);
    useEffect(() => {
        Object.assign(window, { app: floor && peg && app });
    });
    return (
        <>
            <Entity position={[0, 1, 5]}>
                <Camera />
            </Entity>
            <Entity position={[0, 2, 0]}>
                <Light type="omni" />
            </Entity>
            <Entity name="Room">
                <Script script={GridCollider} />
                <Entity name="Floor" ref={setFloor} position={[0, -0.5, 0]} scale={[6, 1, 6]}>
                    <Render type="box" />
                </Entity>
            </Entity>
            <Entity name="Nozzle" position={[2, 1, 0]} rotation={[-90, 0, 0]}>
                <Script
                    script={GpuParticleEmitter}
                    numParticles={100}
                    particlesPerSecond={0}
                    lifetime={60}
                    onHit="stick"
                />
            </Entity>
            <Entity name="Part">
                <Script script={DockingAnalyzer} target={floor} pegs={peg ? [peg] : []} millimetresPerUnit={50} />
                <Entity position={[0, 0.05, 0]} scale={[0.5, 0.1, 0.5]}>
                    <Render type="box" />
                </Entity>
                <Entity name="Peg" ref={setPeg} position={[0, -0.1, 0]} scale={[0.1, 0.3, 0.1]}>
                    <Render type="cylinder" />
                </Entity>
            </Entity>
            <Entity name="Volume" position={[0, 1, 0]}>
                <Script script={LbmLightVolume} size={VOLUME_SIZE} resolution={8} />
            </Entity>
        </>
    );
}

createRoot(document.getElementById('root')).render(
    <StrictMode>
        <Application deviceTypes={[location.hash.slice(1)]}>
            <Scene />
        </Application>
    </StrictMode>
);
