import { serveStdio } from '@modelcontextprotocol/server/stdio';
import type { Walker } from '../src/query/walk/walker.ts';
import { createServer } from './server.ts';

/** Serves one client until it closes stdin. Only a factory lets the SDK answer both generations of the protocol. */
export function serveOverStdio(walker: Walker, warn: (message: string) => void): void {
  serveStdio(() => createServer(walker), { onerror: (error) => warn(error.message) });
}
