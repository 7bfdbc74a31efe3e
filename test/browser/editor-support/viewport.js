import { Container } from '@playcanvas/pcui';
import { Application, Color, Entity } from 'playcanvas';

const FRAME_SECONDS = 1 / 30;

/** A WebGL2 app that, like the Editor's, never updates, renders only when asked, and gives entities no scripts. */
export function createViewport(editor, root) {
    const layout = new Container();
    layout.style.cssText = 'position: absolute; inset: 0; background: #333';
    const canvas = layout.dom.appendChild(Object.assign(document.createElement('canvas'), { width: 320, height: 240 }));
    root.append(layout);

    const app = new Application(canvas, { graphicsDeviceOptions: { antialias: false, preserveDrawingBuffer: true } });
    app.systems.list.forEach((system) => (system._inTools = true));
    const camera = new Entity('Viewport camera');
    camera.addComponent('camera', { clearColor: Color.BLACK });
    camera.setPosition(2, 2.5, 3);
    camera.lookAt(0, 0.3, 0);
    app.root.addChild(camera);

    let redraw = true;
    app.tick = () => {
        requestAnimationFrame(app.tick);
        if (redraw) {
            redraw = false;
            editor.emit('viewport:update', FRAME_SECONDS);
            editor.emit('viewport:gizmoUpdate', FRAME_SECONDS);
            app.render();
            editor.emit('viewport:postRender');
        }
    };
    editor.method('layout.viewport', () => layout);
    editor.method('viewport:app', () => app);
    editor.method('viewport:render', () => (redraw = true));

    editor.on('entities:add', (observer) => {
        const entity = (observer.entity = new Entity(observer.get('name')));
        entity.guid = observer.get('resource_id');
        const follow = () => {
            entity.setLocalPosition(...observer.get('position'));
            entity.setLocalEulerAngles(...observer.get('rotation'));
            entity.setLocalScale(...observer.get('scale'));
            redraw = true;
        };
        follow();
        observer.on('*:set', follow);
        (app.root.findByGuid(observer.get('parent')) ?? app.root).addChild(entity);
        if (observer.has('components.render')) {
            entity.addComponent('render', observer.get('components.render'));
        }
    });
    editor.on('entities:remove', (observer) => {
        observer.entity.destroy();
        observer.entity = null;
        redraw = true;
    });
    app.start();
}
