// `fingerpost/server`: the site and its MCP server as one standard `fetch` handler. Each name here is a promise to users.
import { LRUCache } from 'lru-cache';
import { FingerpostError } from '../../src/model/diagnostic.ts';
import type { OAuth } from '../../src/model/oauth.ts';
import { urlReader } from '../../src/query/url-reader.ts';
import { following, type Mount } from '../../src/query/walk/mount.ts';
import { Walker } from '../../src/query/walk/walker.ts';
import { CONNECTOR_TOOLS } from '../tools/connector.ts';
import { TOOLS } from '../tools/index.ts';
import { createHost } from './host.ts';
import { confineFiles, type Files } from './site.ts';

export interface HandlerOptions {
  /** Answers with the deploy's static files: `env.ASSETS.fetch` on Cloudflare, or `fetch` where they are public. */
  files: Files;
  /** Asks callers to sign in. Its `builds` name folders of the deploy, which are then served to nobody as files. */
  oauth?: OAuth;
  /** The folder of the deploy that anyone may read. By default all of it, and with `oauth` none. */
  site?: string;
  /** Adds the tools `search` and `fetch`. */
  connectors?: boolean;
  /** The origins, besides the site's own, whose pages may call the server. */
  origins?: string[];
  logError?: (error: Error) => void;
}

/** A manifest is asked for at most this often, but for hop 0 and after a missing file. */
const RECHECK_MS = 1000;

export function createHandler(options: HandlerOptions): (request: Request) => Promise<Response> {
  const { files, oauth, connectors, origins = [], logError, site = oauth ? undefined : '' } = options;
  const tidy = (folder: string): string => `/${folder}/`.replace(/\/+/g, '/').toLowerCase();
  const folders = oauth ? [...new Set(Object.values(oauth.builds))] : [site ?? ''];
  const exposed =
    oauth &&
    site !== undefined &&
    folders.find((folder) => tidy(folder) !== tidy(site) && tidy(folder).startsWith(tidy(site)));
  if (exposed || (oauth && site !== undefined && tidy(site) === '/'))
    throw new FingerpostError(
      '`site` holds a build that needs a sign-in, and anyone could read it. Give each build a folder of its own.',
    );

  const open = (origin: string): ReturnType<typeof createHost> => {
    const mounts = folders.map((folder): Mount => {
      const own = confineFiles(files, folder);
      const reader = urlReader(origin, {
        fetch: (url, init) => own(new Request(url, { signal: init.signal, redirect: 'manual' })),
      });
      return {
        name: oauth ? folder : 'docs',
        source: reader.location,
        open: following(reader, () => String(Math.floor(Date.now() / RECHECK_MS))),
      };
    });
    return createHost(new Walker(mounts), {
      oauth,
      site: site === undefined ? undefined : confineFiles(files, site),
      tools: connectors ? [...TOOLS, ...CONNECTOR_TOOLS] : TOOLS,
      allowsOrigin: (given, own) => given.host === own.host || origins.includes(given.origin),
      logError,
    });
  };
  // A deploy learns its address from its first request, and may have several.
  const hosts = new LRUCache<string, ReturnType<typeof createHost>>({ max: 4, memoMethod: open });
  return (request) => hosts.memo(new URL(request.url).origin).fetch(request);
}
