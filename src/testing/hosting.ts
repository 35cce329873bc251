import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { convertV4MiniflareOptions, Miniflare } from 'miniflare';
import { build, type Rolldown } from 'vite';
import { folderOf } from './fixtures.ts';

/** A port that nothing listens on, for a server that must know its address before it starts. */
export async function findFreePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** One file, as Wrangler would make it. */
export async function bundleWorker(source: string): Promise<string> {
  const entry = join(folderOf(), 'worker.js');
  writeFileSync(entry, source);
  const built = await build({
    configFile: false,
    logLevel: 'silent',
    resolve: { alias: { 'fingerpost/server': join(import.meta.dirname, '../../mcp/host/index.ts') } },
    ssr: { noExternal: true, target: 'webworker', resolve: { conditions: ['workerd', 'module', 'browser'] } },
    build: {
      ssr: entry,
      write: false,
      target: 'esnext',
      rolldownOptions: { external: [/^cloudflare:/], output: { codeSplitting: false } },
    },
  });
  return (built as Rolldown.RolldownOutput).output[0].code;
}

/** Runs a worker in the real workerd. */
export async function startWorker(script: string, options: object): Promise<{ url: string; stop(): Promise<void> }> {
  const settings = { modules: true, script, compatibilityDate: '2026-06-01', cf: false, ...options };
  const worker = new Miniflare(convertV4MiniflareOptions(settings));
  return { url: `${(await worker.ready).origin}/mcp`, stop: () => worker.dispose() };
}
