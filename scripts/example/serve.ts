import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type Server } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';

const ATTEMPTS = 50;
const LAST_PORT = 65_535;

/** Serves a built site on the given port, or on the next one that is free. */
export async function serveSite(dir: string, host: string, firstPort: number): Promise<Server> {
  const files = sirv(dir, { dev: true, etag: true });
  const server = createServer((request, response) =>
    files(request, response, async () => {
      const page = await readFile(join(dir, '404.html')).catch(() => 'Not found');
      response.writeHead(404, { 'content-type': 'text/html; charset=utf-8' }).end(page);
    }),
  );
  const lastPort = Math.min(firstPort + ATTEMPTS, LAST_PORT);
  for (let port = firstPort; ; port++) {
    try {
      await once(server.listen(port, host), 'listening');
      return server;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE' || port >= lastPort) throw error;
    }
  }
}
