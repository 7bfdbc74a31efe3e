import { SITE } from './site-pages.js';
import { serve } from './static-server.js';

const DEFAULT_PORT = 8080;

async function serveSite() {
    const mounts = { '': SITE };
    const { PORT } = process.env;
    try {
        return await serve(mounts, PORT ? Number(PORT) : DEFAULT_PORT);
    } catch (error) {
        // Any free port will do, unless one was asked for.
        if (!PORT && error.code === 'EADDRINUSE') {
            return serve(mounts);
        }
        throw error;
    }
}

try {
    const { url } = await serveSite();
    console.log(`Gridwork samples: ${url}/`);
} catch (error) {
    console.error(`The samples cannot be served (${error.message}). Set PORT to a free port, from 1024 to 65535.`);
    process.exitCode = 1;
}
