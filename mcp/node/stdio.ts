import { PassThrough } from 'node:stream';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import type { Walker } from '../../src/query/walk/walker.ts';
import { createServer } from '../server.ts';

/** Serves one client until it closes stdin. Only a factory lets the SDK answer both generations of the protocol. */
export function serveOverStdio(walker: Walker, warn: (message: string) => void): void {
  // The SDK drops the calls in flight when its input ends. Hiding the end lets a script pipe calls in and get every
  // reply; the process still ends once nothing is left to do.
  const input = process.stdin.pipe(new PassThrough(), { end: false });
  const transport = new StdioServerTransport(input, process.stdout);
  serveStdio(() => createServer(walker), { transport, onerror: (error) => warn(error.message) });
}
