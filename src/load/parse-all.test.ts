import { globSync, mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { parseFile } from '../markdown/file.ts';
import { folderOf, sourcesOf } from '../testing/fixtures.ts';
import { parseAll } from './parse-all.ts';
import { ParseCache, pack } from './parse-cache.ts';

vi.mock('node:os', async (original) => ({ ...(await original<object>()), availableParallelism: () => 3 }));

const FILES = {
  ...Object.fromEntries(Array.from({ length: 1000 }, (_, index) => [`a/${index}.md`, `Page ${index}.`])),
  'a/rich.mdx': '---\ntitle: Rich\nuse_wen: x\n---\n\n## One\n\n[Next](1.md) {name}',
  'a/split.md': '<div><!-- a\n\nb --></div>\n\nText.',
};
const dir = folderOf();
const shards = () => globSync(`${process.env.FINGERPOST_CACHE}/parsed/*/*`);
const parsedOf = async (files) => {
  const parse = await parseAll(dir, sourcesOf(files));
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
  expect(shards().flatMap((path) => JSON.parse(readFileSync(path, 'utf8')))).toHaveLength(1002);
  expect(await parsedOf(long)).toEqual(afresh(long));
});

test('an unchanged file comes from the cache', async () => {
  await parsedOf(FILES);
  for (const path of shards())
    writeFileSync(path, readFileSync(path, 'utf8').replace('"title":"Rich","sections"', '"title":"Kept","sections"'));
  expect((await parsedOf(FILES)).at(-2).title).toBe('Kept');
});

test('a parse with other options is not taken from the cache', () => {
  const texts = new Map([['a.md', 'Text.']]);
  new ParseCache(dir, { dialect: 'hugo' }).write(0, pack([parseFile('a.md', 'Text.')], texts));
  const found = (dialect) => new ParseCache(dir, { dialect }).read(0, texts).length;
  expect([found('hugo'), found('mkdocs')]).toEqual([1, 0]);
});

test('a damaged or unwritable cache changes nothing', async () => {
  await parsedOf(FILES);
  for (const path of shards()) writeFileSync(path, '[{"path":');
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
