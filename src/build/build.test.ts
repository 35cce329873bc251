import { globSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { formatSchemas } from '../model/format.ts';
import { EXAMPLE, folderOf, runCli } from '../testing/fixtures.ts';
import { resolveSiteAddress } from './address.ts';
import { buildMap } from './build.ts';

const FILES = {
  'pay/index.md': '# Pay',
  'pay/slips.md': 'Slips come monthly.',
  'Pay Ä/b 10.md': 'Ten.',
  'Pay Ä/b 2.md': 'Two.',
};

const contentsOf = (dir) =>
  Object.fromEntries(
    globSync('**', { cwd: dir })
      .filter((path) => statSync(join(dir, path)).isFile())
      .map((path) => [path, readFileSync(join(dir, path), 'latin1')]),
  );

test('the same input gives the same bytes, wherever and whenever it is built', async () => {
  const [one, two] = [folderOf(FILES), folderOf(Object.fromEntries(Object.entries(FILES).reverse()))];
  utimesSync(join(two, 'pay/slips.md'), 0, 0);
  await runCli(['build', one, '--out', join(one, 'out'), '--no-site'], {
    env: { TZ: 'Pacific/Kiritimati', LC_ALL: 'sv_SE.UTF-8' },
  });
  await runCli(['build', '.', '--out', 'site', '--no-site'], { cwd: two, env: { TZ: 'UTC', LC_ALL: 'C' } });
  const built = contentsOf(join(one, 'out'));
  expect(Object.keys(built)).toEqual(
    expect.arrayContaining(['llms.txt', 'index.md', 'pay.md', 'pay/slips.md', '_map/manifest.json']),
  );
  expect(contentsOf(join(two, 'site'))).toEqual(built);
});

test('an output inside the content folder is not content, and an edit changes the build', async () => {
  const dir = folderOf(FILES);
  const build = async (out) => (await buildMap(dir, { out: join(dir, out) })).prepared.compiled.manifest.build;
  const first = await build('out');
  expect([await build('out'), await build('other')]).toEqual([first, first]);
  writeFileSync(join(dir, 'pay/slips.md'), 'Slips come weekly.');
  expect(await build('out')).not.toBe(first);
});

test('an error in the content exits 1, and leaves the earlier output', async () => {
  const [dir, out] = [folderOf(FILES), folderOf()];
  await buildMap(dir, { out });
  const before = contentsOf(out);
  writeFileSync(join(dir, 'pay/slips.md'), '---\neffective: 2026-02-30\n---');
  const { code, stdout, stderr } = await runCli(['build', dir, '--out', out, '--no-site']);
  expect([code, stdout]).toEqual([1, '']);
  expect(stderr).toContain('pay/slips.md:2');
  expect(contentsOf(out)).toEqual(before);
});

test.each([
  [['nowhere', '--out', 'out'], 'is not a folder'],
  [['.'], '--out'],
  [['.', '--out', '.'], 'holds the content'],
  [['.', '--out', 'pay'], 'Fingerpost did not create it'],
  [['.', '--out', 'out', '--audience', 'pubilc'], 'names the audience "pubilc"'],
  [['.', '--out', 'out', '--base', 'https://example.com/'], '--base takes a path'],
])('a wrong call exits 2 and writes nothing: %s', async (args, message) => {
  const cwd = folderOf(FILES);
  const { code, stderr } = await runCli(['build', ...args, '--no-site'], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(readdirSync(cwd).sort()).toEqual(['Pay Ä', 'pay']);
});

test('--no-site never loads Astro', async () => {
  const hook = `import { registerHooks } from 'node:module';
    registerHooks({ resolve: (name, context, next) => (console.error('loads', name), next(name, context)) });`;
  const cwd = folderOf({ ...FILES, 'hook.mjs': hook });
  const { code, stderr } = await runCli(['build', '.', '--out', 'out', '--no-site'], {
    cwd,
    env: { NODE_OPTIONS: '--import ./hook.mjs' },
  });
  expect([code, stderr]).toEqual([0, expect.stringContaining('loads satteri')]);
  expect(stderr).not.toMatch(/loads (astro|@astrojs|vite|pagefind)/);
});

test("the example's files fit the published format, with no key that it does not describe", async () => {
  const out = folderOf();
  await buildMap(EXAMPLE, { out });
  const { manifest, table, page, chain, catalog, topics } = formatSchemas;
  const kinds = {
    manifest,
    'tables/*': table,
    'pages/*': page,
    'chains/*': chain,
    'catalog/*': catalog,
    'topics/*': topics,
  };
  for (const [pattern, schema] of Object.entries(kinds)) {
    const values = globSync(`${out}/_map/${pattern}.json`).map((path) => JSON.parse(readFileSync(path, 'utf8')));
    expect(values.length).toBeGreaterThan(0);
    expect(values.map((value) => schema.parse(value))).toEqual(values);
  }
});

test.each([
  [undefined, undefined, { base: '/', url: undefined }],
  [undefined, 'my docs', { base: '/my%20docs/', url: undefined }],
  ['https://example.com/handbook', undefined, { base: '/handbook/', url: 'https://example.com/handbook/' }],
  ['https://example.com/handbook/', '/preview/7', { base: '/preview/7/', url: 'https://example.com/preview/7/' }],
])('url %s with base %s', (url, base, address) => {
  expect(resolveSiteAddress(url, base)).toEqual(address);
});

test('a rebuild keeps the files that did not change, and mends one that was damaged', async () => {
  const [dir, out] = [folderOf(FILES), folderOf()];
  await buildMap(dir, { out });
  const [before, kept] = [contentsOf(out), statSync(join(out, 'pay.md')).ino];
  writeFileSync(join(out, 'pay/slips.md'), before['pay/slips.md'].replace('monthly', 'MONTHLY'), 'latin1');
  await buildMap(dir, { out });
  expect([contentsOf(out), statSync(join(out, 'pay.md')).ino]).toEqual([before, kept]);
});
