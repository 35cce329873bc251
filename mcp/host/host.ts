import type { McpHttpHandler } from '@modelcontextprotocol/server';
import { LRUCache } from 'lru-cache';
import { FingerpostError } from '../../src/model/diagnostic.ts';
import type { OAuth } from '../../src/model/oauth.ts';
import type { Walker } from '../../src/query/walk/walker.ts';
import { createFetchHandler } from '../fetch-handler.ts';
import type { ServerOptions } from '../server.ts';
import { createGate } from './oauth.ts';
import { refusal, withHeaders } from './refusal.ts';
import { type Files, serveSite } from './site.ts';

export interface HostOptions extends Omit<ServerOptions, 'listsAreas'> {
  /** Its `builds` name the walker's maps. */
  oauth?: OAuth;
  /** What anyone may read beside `/mcp`. Without it, nothing is. */
  site?: Files;
  /** Whether a page at this origin may call the server. */
  allowsOrigin(origin: URL, own: URL): boolean;
}

type Handler = Pick<McpHttpHandler, 'fetch' | 'close'>;

/** Callers with the same build and facts share a walker. */
const MOST_WALKERS = 32;

/** All that one deploy answers: `/mcp`, its sign-in, and the site. */
export function createHost(walker: Walker, { oauth, site, allowsOrigin, ...options }: HostOptions): Handler {
  for (const build of Object.values(oauth?.builds ?? {})) {
    const names = walker.mounts.map(({ name }) => name);
    if (!names.includes(build))
      throw new FingerpostError(`oauth.builds names "${build}", which is not among the maps: ${names.join(', ')}.`);
  }
  const gate = oauth && createGate(oauth, options.logError);
  const handlers = new LRUCache<string, Handler>({ max: MOST_WALKERS });

  const call: Handler['fetch'] = async (request, context) => {
    const caller = await gate?.admit(request);
    if (caller instanceof Response) return caller;
    const key = JSON.stringify(caller ?? null);
    const handler =
      handlers.get(key) ?? createFetchHandler(caller ? walker.narrow(caller.build, caller.facts) : walker, options);
    handlers.set(key, handler);
    return handler.fetch(request, context);
  };

  return {
    async fetch(request, context) {
      const url = new URL(request.url);
      const isEndpoint = /^\/mcp\/?$/.test(url.pathname) || (url.pathname === '/' && !site);
      // A site may have a page of that name, which a browser asks for as HTML.
      const isPage =
        site && request.method === 'GET' && /text\/(html|markdown)/.test(request.headers.get('accept') ?? '');
      if (!isEndpoint || isPage)
        return gate?.describe(request) ?? (site ? serveSite(site, request) : refusal(404, 'The MCP endpoint is /mcp.'));
      const origin = request.headers.get('origin');
      if (origin === null) return call(request, context);
      if (!URL.canParse(origin) || !allowsOrigin(new URL(origin), url))
        return refusal(403, 'A page at that origin may not call this server.');
      const headers = {
        'access-control-allow-origin': origin,
        'access-control-expose-headers': 'www-authenticate, mcp-session-id, mcp-protocol-version',
        vary: 'Origin',
      };
      if (request.method !== 'OPTIONS') return withHeaders(await call(request, context), headers);
      const allowed = {
        'access-control-allow-methods': 'GET, POST, DELETE',
        'access-control-allow-headers': request.headers.get('access-control-request-headers') ?? '',
        'access-control-max-age': '86400',
      };
      return new Response(null, { status: 204, headers: { ...headers, ...allowed } });
    },
    close: async () => void (await Promise.all([...handlers.values()].map((handler) => handler.close()))),
  };
}
