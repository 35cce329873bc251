import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { buildMap } from '../build/build.ts';
import { launchBrowser } from '../testing/browser.ts';
import { folderOf } from '../testing/fixtures.ts';
import { serveFolder } from '../testing/serve.ts';
import { buildSite } from './build.ts';

// It takes many megabytes of text to need three parts.
vi.mock('./search-parts.ts', async (original) => {
  const real = await original();
  return { ...real, splitSearch: (nodes) => real.splitSearch(nodes, 80) };
});

test('a search in several parts finds, filters and links the pages of them all', async () => {
  const ids = ['birds/heron', 'birds/swift', 'birds/wren', 'trees/ash', 'trees/elm', 'trees/oak'];
  const content = folderOf(Object.fromEntries(ids.map((id) => [`${id}.md`, `# ${id}\n\nSeen.\n\nBy the towpath.\n`])));
  const out = join(folderOf(), 'out');
  await buildMap(content, { out, base: '/guide/', site: buildSite });
  expect(readdirSync(join(out, '_pagefind/2'))).toContain('fragment');

  const server = await serveFolder(out, { base: '/guide/' });
  const browser = await launchBrowser();
  onTestFinished(async () => {
    await browser.close();
    await server.close();
  });
  const page = await browser.newPage();
  const found = async () =>
    (await page.locator('.hits a').evaluateAll((links) => links.map((link) => link.pathname))).sort();
  const hrefs = ids.map((id) => `/guide/${id}/`);
  await page.goto(server.url);
  await page.click('[data-search]');
  await page.fill('dialog input', 'towpath');
  await expect.poll(found, { timeout: 60_000 }).toEqual(hrefs);
  await page.selectOption('dialog select', { index: 2 });
  await expect.poll(found, { timeout: 60_000 }).toEqual(hrefs.slice(3));
});
