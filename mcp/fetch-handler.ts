import { createMcpHandler, type McpHttpHandler } from '@modelcontextprotocol/server';
import { isMapping } from '../src/model/json.ts';
import type { Walker } from '../src/query/walk/walker.ts';
import { createServer, type ServerOptions } from './server.ts';

/**
 * Stateless Streamable HTTP, from a `Request` to a `Response`, for both generations of the protocol. Whoever hosts it
 * decides who may call. Given the parsed body, a call of a tool waits for no map that it does not use.
 */
export function createFetchHandler(
  walker: Walker,
  options: Omit<ServerOptions, 'listsAreas'> = {},
): Pick<McpHttpHandler, 'fetch' | 'close'> {
  const create = (listsAreas: boolean): McpHttpHandler =>
    createMcpHandler(() => createServer(walker, { ...options, listsAreas }), { onerror: options.logError });
  const [describe, call] = [create(true), create(false)];
  return {
    fetch(request, context) {
      const body = context?.parsedBody;
      return (isMapping(body) && body.method === 'tools/call' ? call : describe).fetch(request, context);
    },
    close: async () => void (await Promise.all([describe.close(), call.close()])),
  };
}
