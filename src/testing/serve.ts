import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';

/** The escapes of `#$&+,:;=?@`. */
const RESERVED = /%(?:2[346BC]|3[ABDF]|40)/gi;

export interface StaticServer {
  /** Where the folder is served, with the base path and a closing slash. */
  url: string;
  /** The path of every request so far, in order. */
  requests: string[];
  /** Set by a test: how long each answer waits, in milliseconds, and the paths whose connections break. */
  faults: { delay?: number; broken?: RegExp };
  close(): Promise<void>;
}

/** Serves a folder on a free loopback port, as a static host would. Anything outside `base` is a 404. */
export async function serveFolder(dir: string, { base = '/' }: { base?: string } = {}): Promise<StaticServer> {
  const prefix = `/${base}/`.replace(/\/+/g, '/');
  // `dev` looks at the disk on each request, so a test can rebuild the folder while it is served.
  const files = sirv(dir, { dev: true, etag: true });
  const requests: string[] = [];
  const faults: StaticServer['faults'] = {};
  const server = createServer((request, response) => {
    const path = request.url ?? '/';
    requests.push(path);
    if (!path.startsWith(prefix)) return void response.writeHead(404).end();
    // sirv leaves escapes such as %23 undecoded, and so cannot find C#/. It does accept a URL that is already parsed.
    const pathname = path.slice(prefix.length - 1).replace(/\?.*/, '');
    const _parsedUrl = { raw: path, pathname: pathname.replace(RESERVED, decodeURIComponent) };
    if (faults.broken?.test(path)) return void response.destroy();
    setTimeout(() => files(Object.assign(request, { _parsedUrl }), response), faults.delay ?? 0);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${prefix}`,
    requests,
    faults,
    async close(): Promise<void> {
      server.close();
      server.closeAllConnections();
      await once(server, 'close');
    },
  };
}
