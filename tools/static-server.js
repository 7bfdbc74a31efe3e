import { once } from 'node:events';
import { createServer } from 'node:http';

import sirv from 'sirv';

/**
 * Serves folders on the loopback address.
 *
 * @param {Record<string, string>} mounts - Folders by URL prefix, the most specific first; '' is the root.
 * @param {number} [port] - By default, any free port.
 */
export async function serve(mounts, port = 0) {
    const routes = Object.entries(mounts).map(([prefix, folder]) => ({ prefix, send: sirv(folder, { dev: true }) }));
    const server = createServer((request, response) => {
        const { prefix, send } = routes.find((route) => request.url.startsWith(route.prefix));
        request.url = request.url.slice(prefix.length);
        send(request, response);
    });
    await once(server.listen(port, '127.0.0.1'), 'listening');
    return {
        url: `http://127.0.0.1:${server.address().port}`,
        close() {
            server.close();
            server.closeAllConnections();
        }
    };
}
