import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseCorpus } from '../corpus/corpus.ts';
import { LIMITS } from '../model/limits.ts';
import { folderOf } from '../testing/fixtures.ts';
import { loadSources } from './sources.ts';

const idsOf = async (dir: string, skip: string[] = []) => [
  ...parseCorpus(await loadSources(dir, { skip })).nodes.keys(),
];

test('images, packages, dot folders and outputs are not areas', async () => {
  const dir = folderOf({
    'it/wifi.md': 'Text',
    'images/logo.png': '',
    'node_modules/x/readme.md': 'Text',
    'it/.drafts/a.md': 'Text',
    'earlier/_map/manifest.json': '{}',
    'earlier/it.md': 'A twin',
    'out/it.md': 'A twin',
  });
  expect(await idsOf(dir, [join(dir, 'out')])).toEqual(['index', 'it', 'it/wifi']);
});

test.each(['exclude: [old, "**/*.tmp.md"]', 'Exclude: ./old/, it/*.tmp.md'])(
  '`%s` leaves files out',
  async (setting) => {
    const dir = folderOf({ 'fingerpost.yaml': setting, 'it/wifi.md': 'a', 'it/a.tmp.md': 'a', 'old/b.md': 'b' });
    expect(await idsOf(dir)).toEqual(['index', 'it', 'it/wifi']);
  },
);

test('a symbolic link that leaves the folder, dangles or loops is not followed', async () => {
  const outside = folderOf({ 'secret.md': 'Secret', 'fingerpost.yaml': 'exclude: [it]' });
  const dir = folderOf({ 'it/wifi.md': 'Text', '.private/key.md': 'Secret' });
  const links = {
    'it/file.md': join(outside, 'secret.md'),
    'it/folder': outside,
    'it/up': '..',
    'it/self.md': 'self.md',
    'it/hidden.md': '../.private/key.md',
    'fingerpost.yaml': join(outside, 'fingerpost.yaml'),
  };
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(dir, path));
  const sources = await loadSources(dir);
  expect([...sources.texts.keys(), ...sources.assets]).toEqual(['it/wifi.md']);
  expect(sources.problems.map(({ rule, severity, file }) => `${severity} ${rule} ${file}`).sort()).toEqual(
    Object.keys(links)
      .map((path) => `warning symlink ${path}`)
      .sort(),
  );
});

test('a symbolic link inside the folder is followed', async () => {
  const dir = folderOf({ 'it/wifi.md': 'Text' });
  symlinkSync('wifi.md', join(dir, 'it/network.md'));
  expect((await loadSources(dir)).texts.get('it/network.md')).toBe('Text');
});

test('a file at the limit is read, and one past it is refused by name', async () => {
  const sources = await loadSources(
    folderOf({ 'a.md': 'a'.repeat(LIMITS.fileBytes), 'b.md': 'b'.repeat(LIMITS.fileBytes + 1) }),
  );
  expect([...sources.texts.keys()]).toEqual(['a.md']);
  expect(sources.problems).toMatchObject([{ rule: 'limit', file: 'b.md', message: expect.stringContaining('10 MB') }]);
});

test('folders are read down to the limit, and refused past it', async () => {
  const deep = 'd/'.repeat(LIMITS.folderDepth);
  const sources = await loadSources(folderOf({ [`${deep}a.md`]: 'a', [`${deep}d/b.md`]: 'b' }));
  expect([...sources.texts.keys()]).toEqual([`${deep}a.md`]);
  expect(sources.problems).toMatchObject([{ rule: 'limit', message: expect.stringContaining('32 levels') }]);
});

test('a path that is not a folder is a wrong call', async () => {
  const file = join(folderOf({ 'a.md': '' }), 'a.md');
  await expect(loadSources(file)).rejects.toThrow('is not a folder');
  await expect(loadSources(join(file, 'b'))).rejects.toThrow('is not a folder');
});
