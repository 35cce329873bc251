import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchBrowser } from '../../testing/browser.ts';
import { CLI, folderOf, runCli } from '../../testing/fixtures.ts';

const dir = folderOf({
  'a/one.md': '# One\n\nFirst text. ![A dot](dot.svg)',
  'a/C#.md': '# Sharp',
  'a/sum.mdx': '# Sum\n\nIt is {1 + 1}.',
  'a/dot.svg': '<svg xmlns="http://www.w3.org/2000/svg"/>',
  'a/unused.txt': 'Private',
});
const env = { FINGERPOST_WALKS_DIR: folderOf() };
const write = (path, text) => writeFileSync(join(dir, path), text);
const get = async (path) => {
  const response = await fetch(url + path);
  return `${response.status} ${await response.text()}`;
};

let child: ChildProcess;
let url: string;
let browser: Browser;
let page: Page;
const shown = () => page.textContent('body').catch(() => '');

beforeAll(async () => {
  // Astro's server does not start its watcher or serve pages under a test runner's variables.
  const outside = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(VITEST|NODE_ENV)/.test(name)));
  child = spawn(process.execPath, [CLI, 'dev', dir, '--port', '0', '--base', 'docs'], { env: { ...outside, ...env } });
  let output = '';
  url = await new Promise((resolve, reject) => {
    const read = (text) => {
      output += text;
      const found = /The site is at (\S+)/.exec(output);
      if (found) resolve(found[1]);
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    child.on('exit', () => reject(new Error(output)));
  });
  browser = await launchBrowser();
  page = await browser.newPage();
  page.setDefaultTimeout(120_000);
});

afterAll(async () => {
  await browser?.close();
  if (child.kill()) await once(child, 'exit');
});

test('serves pages, twins and the files that pages use, and no others', async () => {
  expect(await get('a/C%23/')).toMatch(/^200 .*<h1[^>]*>\s*Sharp/s);
  expect(await get('a/one.md')).toMatch(/^200 .*First text/s);
  expect(await get('llms.txt')).toMatch(/^200 /);
  expect(await get('_files/a/dot.svg')).toMatch(/^200 <svg/);
  expect(await get('_files/a/unused.txt')).toMatch(/^404 /);
});

// This comes before the edits, each of which reloads every open page a moment later.
test('has search and the health page, and lists the walk of an agent that uses its address', async () => {
  expect(await get('_health/')).toContain('Drafted lines');
  const refused = [];
  page.on('response', (response) => response.status() < 400 || refused.push(response.url()));
  await page.goto(`${url}_replay/`);
  expect((await runCli(['walk', url, 'start', 'Where is the sum?'], { env })).stdout).toContain('a/sum');
  await page.getByRole('link', { name: 'Where is the sum?' }).click();
  await expect.poll(() => page.textContent('.terminal')).toContain('a/sum');
  await page.click('[data-search]');
  await page.fill('dialog input', 'sharp');
  await page.waitForSelector('.hits a');
  expect(refused).toEqual([]);
});

test('an open page follows an edit, an error and its repair', async () => {
  const connected = page.waitForEvent('console', (message) => message.text().includes('connected'));
  await page.goto(`${url}a/one/`);
  await connected;
  write('a/one.md', '# One\n\nSecond text.');
  await expect.poll(shown).toContain('Second text');
  await page.waitForLoadState('networkidle');
  write('a/one.md', '---\ndraft: perhaps\n---\nText');
  await expect.poll(shown).toMatch(/The content has errors.*a\/one\.md:2/s);
  await page.waitForLoadState('networkidle');
  write('a/one.md', '# One\n\nThird text.');
  await expect.poll(shown).toContain('Third text');
});

test('follows new files, deletions and MDX code', async () => {
  expect(await get('a/sum/')).toContain('It is 2.');
  write('a/new.md', '# New page');
  write('a/sum.mdx', '# Sum\n\nIt is {2 + 2}.');
  await expect.poll(() => get('a/new/')).toMatch(/^200 .*New page/s);
  await expect.poll(() => get('a/sum/')).toContain('It is 4.');
  rmSync(join(dir, 'a/new.md'));
  await expect.poll(() => get('a/new/')).toMatch(/^404 .*No path leads here/s);
  write('a/sum.mdx', '# Sum\n\nIt is {JSON.parse("[")}.');
  await expect.poll(() => get('a/sum/')).toMatch(/a\/sum\.mdx:3: the page.{1,6}s code failed.*<\/html>/s);
  write('a/sum.mdx', '# Sum\n\nIt is {2 + 2}.');
  await expect.poll(() => get('a/sum/')).toContain('It is 4.');
});
