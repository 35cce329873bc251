import { readFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';
import { decodeAddress, IMMUTABLE } from '../../src/model/paths.ts';
import { prefersMarkdown } from '../../src/text/accept.ts';
import { findTwinLink } from '../host/site.ts';

/** Serves a built folder as a static host would, and a page's twin to a caller that prefers Markdown. */
export function serveFiles(folder: string): (request: IncomingMessage, response: ServerResponse) => Promise<void> {
  const read = (path: string): Promise<string> => readFile(join(folder, join('/', path)), 'utf8').catch(() => '');
  // `dev` looks at the disk on each request, so that a new build is served at once.
  const files = sirv(folder, {
    dev: true,
    etag: true,
    setHeaders(response, path) {
      response.setHeader('cache-control', /^\/(_map\/\w+|_astro)\//.test(path) ? IMMUTABLE : 'no-cache');
      if (/\.(md|txt)$/.test(path))
        response.setHeader('content-type', `text/${path.endsWith('.md') ? 'markdown' : 'plain'}; charset=utf-8`);
    },
  });
  return async (request, response) => {
    if (request.method !== 'GET' && request.method !== 'HEAD')
      return void response.writeHead(405, { allow: 'GET, HEAD' }).end();
    let path = decodeAddress(request.url?.split('?')[0] ?? '/');
    response.setHeader('vary', 'Accept');
    if (prefersMarkdown(request.headers.accept)) {
      const twin = findTwinLink(await read(path.endsWith('.html') ? path : `${path}/index.html`));
      if (twin) path = decodeAddress(twin);
    }
    // sirv leaves escapes such as %23 undecoded, but accepts a URL that is already parsed.
    const _parsedUrl = { raw: request.url, pathname: path.replaceAll('%', '%25') };
    files(Object.assign(request, { _parsedUrl }), response, async () => {
      response.writeHead(404, { 'content-type': 'text/html; charset=utf-8' }).end(await read('404.html'));
    });
  };
}
