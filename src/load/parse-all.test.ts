import { globSync, mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { parseFile } from '../markdown/file.ts';
import { folderOf, sourcesOf } from '../testing/fixtures.ts';
import { Cache, openCache } from './cache.ts';
import { pack } from './packed.ts';
import { parseAll } from './parse-all.ts';

vi.mock('node:os', async (original) => ({ ...(await original<object>()), availableParallelism: () => 3 }));

const FILES = {
  ...Object.fromEntries(Array.from({ length: 1000 }, (_, index) => [`a/${index}.md`, `Page ${index}.`])),
  'a/rich.mdx': '---\ntitle: Rich\nuse_wen: x\n---\n\n## One\n\n[Next](1.md) {name}',
  'a/split.md': '<div><!-- a\n\nb --></div>\n\nText.',
};
const dir = folderOf();
const shards = () => globSync(`${process.env.FINGERPOST_CACHE}/parsed/*/*`);
const parsedOf = async (files) => {
  const parse = await parseAll(sourcesOf(files), openCache(dir, sourcesOf(files)));
  return Object.entries(files).map(([path, text]) => parse(path, text));
};
const afresh = (files) => Object.entries(files).map(([path, text]) => parseFile(path, text));

beforeEach(() => {
  vi.stubEnv('FINGERPOST_CACHE', folderOf());
});

test('a second run gives what the first did, and sees an edit', async () => {
  await parsedOf(FILES);
  const edited = { ...FILES, 'a/7.md': 'Page seven.' };
  expect(await parsedOf(edited)).toEqual(afresh(edited));
});

test('enough text for several threads gives what one would, and the cache has it all', async () => {
  const long = Object.fromEntries(
    Object.entries(FILES).map(([path, text]) => [path, `${text}\n\n${'Über 語. '.repeat(600)}`]),
  );
  expect(await parsedOf(long)).toEqual(afresh(long));
  expect(shards().flatMap((path) => JSON.parse(new Cache(dir).read(basename(path))))).toHaveLength(1002);
  expect(await parsedOf(long)).toEqual(afresh(long));
});

test('an unchanged file comes from the cache', async () => {
  await parsedOf(FILES);
  const cache = new Cache(dir);
  for (const name of shards().map((path) => basename(path)))
    cache.write(
      name,
      Buffer.from(String(cache.read(name)).replace('"title":"Rich","sections"', '"title":"Kept","sections"')),
    );
  expect((await parsedOf(FILES)).at(-2).title).toBe('Kept');
});

test('a parse with other options is not taken from the cache', () => {
  const texts = new Map([['a.md', 'Text.']]);
  new Cache(dir, { dialect: 'hugo' }).write('0.json', Buffer.from(pack([parseFile('a.md', 'Text.')], texts)));
  const has = (dialect) => new Cache(dir, { dialect }).read('0.json') !== undefined;
  expect([has('hugo'), has('mkdocs')]).toEqual([true, false]);
});

test('a damaged or unwritable cache changes nothing', async () => {
  await parsedOf(FILES);
  for (const [at, path] of shards().entries())
    writeFileSync(path, at % 2 ? '[{"path":' : readFileSync(path, 'latin1').replaceAll('Page', 'Cage'), 'latin1');
  expect(await parsedOf(FILES)).toEqual(afresh(FILES));
  vi.stubEnv('FINGERPOST_CACHE', shards()[0]);
  expect(await parsedOf(FILES)).toEqual(afresh(FILES));
});

test('a small folder leaves no cache, and an unused one is removed', async () => {
  await parsedOf({ 'a/x.md': 'Text.' });
  expect(readdirSync(process.env.FINGERPOST_CACHE)).toEqual([]);
  const old = join(process.env.FINGERPOST_CACHE, 'parsed/old');
  mkdirSync(old, { recursive: true });
  utimesSync(old, 0, 0);
  await parsedOf(FILES);
  expect(readdirSync(join(old, '..'))).not.toContain('old');
});
