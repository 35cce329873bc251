import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { estimateTokenCount } from 'tokenx';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { builtFolderOf, CLI, folderOf } from '../src/testing/fixtures.ts';
import { connect, startHttp, type TestClient } from '../src/testing/mcp.ts';
import { serveFolder } from '../src/testing/serve.ts';
import { HANDBOOK, handleIn } from '../src/testing/walk.ts';

const folder = await builtFolderOf(HANDBOOK);
const contents = () =>
  readdirSync(folder, { recursive: true, withFileTypes: true }).map((entry) => [
    entry.name,
    entry.isFile() && readFileSync(join(entry.parentPath, entry.name), 'utf8'),
  ]);
const before = contents();
const host = await serveFolder(folder, { base: '/docs/' });
afterAll(() => host.close());

describe.each([
  ['1.x', 'stdio', 'folder'],
  ['2.x', 'stdio', 'folder'],
  ['1.x', 'stdio', 'URL'],
  ['2.x', 'stdio', 'URL'],
  ['1.x', 'HTTP', 'folder'],
  ['2.x', 'HTTP', 'URL'],
])('a %s client over %s, from a %s', (generation, transport, source) => {
  let session: TestClient;
  beforeAll(async () => {
    const args = [source === 'URL' ? host.url : folder];
    const server = transport === 'HTTP' ? await startHttp(args) : undefined;
    session = await connect(generation, server?.url ?? args);
    return async () => {
      await session.client.close();
      if (server) expect(await server.stop()).toBe(0);
    };
  });

  test('is told the rules and the areas', async () => {
    const { tools } = await session.client.listTools();
    expect(tools.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['map_start', 'map_table', 'map_read', 'map_search']),
    );
    expect(tools.every(({ annotations }) => annotations.readOnlyHint)).toBe(true);
    for (const text of [session.client.getInstructions(), tools[0].description])
      expect(text).toContain('- travel: trips, driving or visas');
    if (generation === '2.x') expect(session.client.getNegotiatedProtocolVersion()).toBe('2026-07-28');
    const lessAreas = JSON.stringify(tools).replace(/\\n\\nAreas of [^"]*/, '');
    expect(estimateTokenCount(lessAreas)).toBeLessThan(1000);
  });

  test('walks from hop 0 to a page', async () => {
    const { text } = await session.call('map_start', { question: 'What do you pay a mile?', as_of: '2026-06-01' });
    const step = { walk: handleIn(text), why: 'it fits' };
    expect(text).toContain('- `travel/mileage`');
    expect(
      (await session.call('map_table', { ...step, ids: ['people/stipend'], facts: { country: 'Canada' } })).text,
    ).toContain('`people/stipend/ca`');
    expect((await session.call('map_search', { ...step, query: 'tolls' })).text).toContain('Found outside');
    expect((await session.call('map_read', { ...step, ids: 'travel/mileage', page: 7 })).text).toMatch(
      /left the area `people`.*45p a mile/s,
    );
    expect((await session.call('map_read', { ...step, ids: ['travel'], budget: 1 })).text).toContain('45p a mile');
  });

  test('is refused a step with no handle or reason, and given the call that works', async () => {
    expect(await session.call('map_read', { ids: ['travel/visas'] })).toEqual({
      refused: true,
      text: expect.stringContaining('First: map_start'),
    });
    const walk = handleIn((await session.call('map_start')).text);
    expect(await session.call('map_table', { walk, ids: ['travel'] })).toEqual({
      refused: true,
      text: expect.stringContaining(`"walk":"${walk}","why"`),
    });
  });
});

test('the server wrote nothing to the map', () => {
  expect(contents()).toEqual(before);
});

test('stdout carries only the protocol, nothing heavy is loaded, and the server answers all its input before it ends', async () => {
  const hook =
    "import { registerHooks } from 'node:module'; registerHooks({ load(url, context, next) { console.error(url); return next(url, context); } });";
  const args = [
    '--import',
    join(folderOf({ 'hook.mjs': hook }), 'hook.mjs'),
    CLI,
    'mcp',
    folder,
    join(folder, 'absent'),
  ];
  const child = spawn(process.execPath, args, { env: { FINGERPOST_KEEP_WALKS: 'off' } });
  let loaded = '';
  child.stderr.on('data', (chunk) => (loaded += chunk));
  const send = (id, method, params) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`);
  send(1, 'initialize', {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'test', version: '1' },
  });
  send(2, 'tools/call', { name: 'map_start', arguments: { question: 'out: visa' } });
  child.stdin.end();
  const closed = once(child, 'close');
  const ids = [];
  for await (const line of createInterface(child.stdout)) ids.push(JSON.parse(line).id);
  expect([ids, (await closed)[0]]).toEqual([[1, 2], 0]);
  expect(loaded).toContain('query/router/route.ts');
  expect(loaded).not.toMatch(
    /node_modules\/(astro|vite|satteri|yaml|pagefind|hono)\/|src\/(site|parse|compile|change)\//,
  );
});
