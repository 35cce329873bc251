// `npm start`: builds the example, serves it, and says how to connect an agent.
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { buildExample } from './example/build.ts';
import { serveSite } from './example/serve.ts';
import { say } from './launcher/child.js';
import { ROOT } from './launcher/places.js';

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('A port is a number from 0 to 65535.');
}

function greeting(url: string): string {
  const args = [join(ROOT, 'scripts/launch.js'), 'scripts/mcp.ts'];
  const quoted = args.map((arg) => (/^[\w/.-]+$/.test(arg) ? arg : `"${arg}"`));
  return `
The example is at ${url}

Connect an agent. A client that reads .mcp.json finds the server when you open this folder. From anywhere else:
  Claude Code   claude mcp add fingerpost -- node ${quoted.join(' ')}
  Other clients ${JSON.stringify({ mcpServers: { fingerpost: { command: 'node', args } } })}
  Without MCP   give it ${url}index.md

Then ask: "I am a team manager going to Jakarta for 8 nights. What is my allowance?"
Or take the agent's first step yourself:
  npm run -s fingerpost -- walk ${url} start "Can I carry leave over to next year?"

Press Ctrl-C to stop.`;
}

if (!process.env.PORT) delete process.env.PORT;
const { host, port } = new Command('npm start --')
  .addOption(new Option('--port <number>', 'the first port to try').env('PORT').default(4321).argParser(parsePort))
  .option('--host <address>', 'the address to listen on', '127.0.0.1')
  .exitOverride((error) => process.exit(error.exitCode && 2))
  .parse()
  .opts<{ host: string; port: number }>();

const site = await buildExample('site');
if (!site) process.exit(1);
const server = await serveSite(site, host, port).catch((error: Error) => {
  say(`Cannot serve the example: ${error.message}. Choose another place with --port or --host.`);
  process.exit(2);
});
const actual = (server.address() as AddressInfo).port;
if (port !== 0 && actual !== port) say(`Port ${port} is busy, so this is ${actual}.`);
console.log(greeting(`http://${host.includes(':') ? `[${host}]` : host}:${actual}/`));
