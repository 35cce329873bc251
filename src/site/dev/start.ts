import { resolve } from 'node:path';
import { type FingerpostOptions, fingerpost } from '../integration.ts';
import { enterScratch } from '../scratch.ts';

export interface DevOptions extends Pick<FingerpostOptions, 'audience' | 'walks'> {
  port?: number;
  host?: string;
  base?: string;
}

export interface DevServer {
  /** The site's address, which is also the map's. */
  url: string;
  stop(): Promise<void>;
}

export async function startDev(
  dir: string,
  { port, host = '127.0.0.1', base = '/', ...options }: DevOptions,
): Promise<DevServer> {
  const content = resolve(dir);
  const scratch = await enterScratch();
  try {
    const { dev } = await import('astro');
    const integrations = [fingerpost({ ...options, content })];
    const server = await dev({ ...scratch.config, base, server: { port, host }, integrations, logLevel: 'warn' });
    return {
      url: `http://${host.includes(':') ? `[${host}]` : host}:${server.address.port}${`/${base}/`.replace(/\/+/g, '/')}`,
      stop: async () => {
        await server.stop();
        scratch.remove();
      },
    };
  } catch (error) {
    scratch.remove();
    throw error;
  }
}
