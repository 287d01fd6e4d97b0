// Serves the files of one folder to this machine alone: node serve.mjs FOLDER [PORT]
import {readFile} from 'node:fs/promises';
import {createServer} from 'node:http';
import {extname, join} from 'node:path';
import {fileURLToPath} from 'node:url';

const types = {
    '.css': 'text/css',
    '.html': 'text/html',
    '.js': 'text/javascript',
    '.svg': 'image/svg+xml',
    '.wasm': 'application/wasm',
};

// The site is flat, so a name with anything but these characters is not one of its files.
async function answer(folder, request, response) {
    const name = request.url.match(/^\/(\w[\w.-]*)?(\?|$)/);
    const file = name && (name[1] ?? 'index.html');
    const body = file && await readFile(join(folder, file)).catch(() => null);
    if (!body) {
        response.writeHead(404, {'Content-Type': 'text/plain'}).end('Not found\n');
        return;
    }
    const type = types[extname(file)] ?? 'application/octet-stream';
    response.writeHead(200, {'Content-Type': type, 'Cache-Control': 'no-cache'}).end(body);
}

// A port of 0 takes any that is free.
export function serve(folder, port) {
    return new Promise((resolve, reject) => {
        const server = createServer((request, response) => answer(folder, request, response));
        server.on('error', reject);
        server.listen(port, '127.0.0.1', () => resolve({server, address: `http://127.0.0.1:${server.address().port}/`}));
    });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
    const [folder, port] = process.argv.slice(2);
    try {
        const {address} = await (port ? serve(folder, Number(port)) : serve(folder, 8000).catch(() => serve(folder, 0)));
        console.log(`The demos are at ${address} until you press Ctrl+C.`);
    } catch (error) {
        console.error(`cannot serve on port ${port}: ${error.message}`);
        process.exitCode = 1;
    }
}
