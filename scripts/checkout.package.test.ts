import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { folderOf } from '../src/testing/fixtures.ts';
import { serveFolder } from '../src/testing/serve.ts';
import { freshClone, must, walkOver } from './testing/fresh.ts';

const ID = 'people/leave/carry-over';
let clone: string;

beforeAll(async () => {
  clone = folderOf();
  await freshClone(clone);
});

function walkExample() {
  const { mcpServers } = JSON.parse(readFileSync(join(clone, '.mcp.json'), 'utf8'));
  return walkOver({ ...mcpServers.fingerpost, cwd: clone }, 'Can I carry leave over to next year?', ID);
}

test('.mcp.json serves the example straight after a clone, and rebuilds it only when it changes', async () => {
  expect((await walkExample()).start).toContain(ID);
  expect(await must('git', ['status', '--porcelain'], clone)).toBe('');

  const manifest = () => statSync(join(clone, '.cache/example-map/_map/manifest.json')).mtimeMs;
  const built = manifest();
  await walkExample();
  expect(manifest()).toBe(built);

  appendFileSync(join(clone, 'content', `${ID}.mdx`), '\nA sentence added since the build.\n');
  expect((await walkExample()).read).toContain('A sentence added since the build.');
});

test('npm start serves the example on the next free port, and says how to connect an agent', async () => {
  const busy = await serveFolder(clone);
  const env = { ...process.env, PORT: new URL(busy.url).port };
  const child = spawn('npm', ['start'], { cwd: clone, env, detached: true, stdio: ['ignore', 'pipe', 'inherit'] });
  const closed = once(child, 'close');
  onTestFinished(async () => {
    // The whole group, as Ctrl-C does.
    if (child.exitCode === null) process.kill(-child.pid, 'SIGINT');
    await Promise.all([closed, busy.close()]);
  });
  let printed = '';
  for await (const line of createInterface(child.stdout)) {
    printed += `${line}\n`;
    if (line.includes('Ctrl-C')) break;
  }
  child.stdout.resume();

  const url = /http:\S+/.exec(printed)[0];
  expect(Number(new URL(url).port)).toBeGreaterThan(Number(env.PORT));
  expect(await (await fetch(`${url}${ID}/`)).text()).toContain('<h1');
  expect((await fetch(`${url}llms.txt`)).status).toBe(200);

  const { mcpServers } = JSON.parse(/\{"mcpServers.*/.exec(printed)[0]);
  const elsewhere = { ...mcpServers.fingerpost, cwd: folderOf() };
  expect((await walkOver(elsewhere, 'carry over leave', ID)).start).toContain(ID);
  expect(await must('sh', ['-c', /npm run .*/.exec(printed)[0]], clone)).toContain(ID);
});

test('npm run site builds the example through the integration', async () => {
  await must('npm', ['run', 'site'], clone);
  for (const path of [`${ID}/index.html`, `${ID}.md`, '_map/manifest.json']) {
    expect(existsSync(join(clone, '.cache/astro-site', path)), path).toBe(true);
  }
});
