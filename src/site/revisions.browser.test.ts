import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchBrowser } from '../testing/browser.ts';
import { folderOf, runCli } from '../testing/fixtures.ts';
import { type StaticServer, serveFolder } from '../testing/serve.ts';
import { page } from '../testing/walk.ts';

const conditions = { country: { ask: 'Where?', values: { us: ['USA'], ca: ['Canada'] } } };
const FILES = {
  'work/remote-2026.md': page({ title: 'Remote 2026', effective: '2026-01-01' }, '## Days\n\nThree days.'),
  'work/remote.md': page(
    { title: 'Remote 2028', effective: '2028-01-01', supersedes: 'remote-2026' },
    '## Days\n\nFour days.\n\n## Abroad\n\nOne month.',
  ),
  'work/first.md': page({}),
  'work/second.md': page({ supersedes: 'first' }),
  'work/lapsed.md': page({ expires: '2025-12-31' }),
  'work/revived.md': page({ effective: '2028-01-01', supersedes: 'lapsed' }),
  'pay/index.md': page({ conditions }),
  'pay/all.md': page({ applies_to: { country: ['us', 'ca'] } }),
  'pay/us.md': page({ effective: '2028-01-01', supersedes: 'all', applies_to: { country: 'us' } }),
  'old/index.md': page({ title: 'Old travel' }),
  'old/taxi.md': page({}),
  'new/index.md': page({ title: 'New travel', effective: '2024-01-01', supersedes: 'old' }),
  'new/cabs.md': page({}),
};

let browser: Browser;
let server: StaticServer;
beforeAll(async () => {
  const out = join(folderOf(), 'out');
  const { code, stderr } = await runCli(['build', folderOf(FILES), '--out', out]);
  expect(code, stderr).toBe(0);
  [browser, server] = await Promise.all([launchBrowser(), serveFolder(out)]);
});
afterAll(() => Promise.all([browser.close(), server.close()]));

async function open(path, day = '2027-06-01') {
  const tab = await browser.newPage();
  await tab.clock.setFixedTime(new Date(`${day}T12:00:00`));
  await tab.goto(server.url + path, { waitUntil: 'networkidle' });
  return tab;
}
const shown = (tab, selector) => expect.poll(() => tab.innerText(selector));

test('a rule opens on the text in force, at its own address, with the coming one a click away', async () => {
  const tab = await open('work/remote/');
  await shown(tab, '.prose').toContain('Three days.');
  expect(tab.url()).toBe(`${server.url}work/remote/`);
  expect(await tab.getAttribute('[data-agent]', 'data-agent')).toBe('work/remote-2026');
  await tab.click('.coming a');
  await shown(tab, '.standing').toMatch(/Not yet in force.*In force today: Remote 2026/s);
  await shown(tab, '.prose').toContain('Four days.');

  const earlier = await open('work/remote-2026/');
  await earlier.click('.timeline [data-state=future] a');
  await shown(earlier, '.prose').toContain('Four days.');
  await shown(await open('work/remote/', '2028-01-01'), '.prose').toContain('Four days.');
  for (const path of ['work/remote/', 'work/remote.md'])
    expect(await (await fetch(server.url + path)).text()).toContain('One month.');
});

test("a page's own text stays for a section that only it has, or when the other cannot be fetched", async () => {
  await shown(await open('work/remote/#days'), '.prose').toContain('Three days.');
  await shown(await open('work/remote/#abroad'), '.prose').toContain('One month.');
  const tab = await open('work/first/');
  await tab.route('**/_map/**', (route) => route.abort());
  await tab.goto(`${server.url}work/remote/`);
  await shown(tab, '.standing').toContain('Not yet in force');
  expect(await tab.isVisible('text=One month. >> nth=-1')).toBe(true);
});

test('a page is not called replaced before its successor begins', async () => {
  await shown(await open('pay/all/'), '.banner').toMatch(/^From 1 Jan 2028, replaced only for/);
  await shown(await open('pay/all/', '2028-01-01'), '.banner').toMatch(/^Replaced only for/);
  expect(await (await open('work/lapsed/')).innerText('.text')).not.toContain('Replaced');
  await shown(await open('work/lapsed/', '2028-01-01'), '.standing').toContain('Replaced');
});

test('a page beneath a replaced area says so, and an undated change is called that', async () => {
  await shown(await open('old/taxi/'), '.standing').toMatch(/Replaced.*Old travel.*In force today: New travel/s);
  await shown(await open('work/second/'), '.timeline').toContain('The date of the change is not on record.');
});
