import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as OldClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as OldStdioTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport as OldHttpTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { CLI } from './fixtures.ts';

export type Generation = '1.x' | '2.x';

export interface TestClient {
  client: Client | OldClient;
  call(name: string, args?: Record<string, unknown>): Promise<{ text: string; refused: boolean }>;
}

const environment = (extra: Record<string, string>): Record<string, string> => ({
  PATH: process.env.PATH ?? '',
  FINGERPOST_KEEP_WALKS: 'off',
  ...extra,
});

/** A real client, of a server at a URL or of one that it starts with these arguments. */
export async function connect(
  generation: Generation,
  server: string | string[],
  options: { headers?: Record<string, string>; fetch?: typeof fetch } = {},
): Promise<TestClient> {
  const info = { name: 'test', version: '1' };
  const stdio = {
    command: process.execPath,
    args: [CLI, 'mcp', ...server],
    env: environment({}),
    stderr: 'ignore' as const,
  };
  const http = { requestInit: { headers: options.headers }, fetch: options.fetch };
  const client =
    generation === '1.x'
      ? new OldClient(info)
      : new Client(info, { versionNegotiation: { mode: { pin: '2026-07-28' } } });
  if (client instanceof OldClient)
    await client.connect(
      typeof server === 'string' ? new OldHttpTransport(new URL(server), http) : new OldStdioTransport(stdio),
    );
  else
    await client.connect(
      typeof server === 'string'
        ? new StreamableHTTPClientTransport(new URL(server), http)
        : new StdioClientTransport(stdio),
    );
  return {
    client,
    async call(name, args) {
      const { content, isError } = await client.callTool({ name, arguments: args });
      return { text: (content as { text: string }[]).map(({ text }) => text).join(''), refused: isError === true };
    },
  };
}

/** Starts `fingerpost mcp --http` in a process of its own. `stop` gives its exit code. */
export async function startHttp(
  args: string[],
  env: Record<string, string> = {},
  port = 0,
): Promise<{ url: string; stop(): Promise<number | null> }> {
  const child = spawn(process.execPath, [CLI, 'mcp', ...args, '--http', String(port)], {
    env: environment(env),
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const exited = once(child, 'exit');
  const url = await new Promise<string>((listening, failed) => {
    let said = '';
    child.stderr.on('data', (chunk) => {
      said += chunk;
      const address = /Serving MCP at (\S+)\n/.exec(said)?.[1];
      if (address) listening(address);
    });
    exited.then(() => failed(new Error(said)));
  });
  return {
    url,
    async stop() {
      child.kill();
      return (await exited)[0];
    },
  };
}
