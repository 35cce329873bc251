import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderOf } from '../testing/fixtures.ts';
import { writeFiles } from './files.ts';
import { replaceOutput } from './output.ts';

const manifest = (build) => JSON.stringify({ format: 1, build });
const fillWith = (build) => (staging) =>
  writeFiles(staging, [
    ['_map/manifest.json', manifest(build)],
    [`${build}.md`, build],
  ]);
const deadPid = spawnSync(process.execPath, ['-e', '']).pid;

test('the output is replaced whole, and nothing is left beside it', async () => {
  const root = folderOf();
  await replaceOutput(join(root, 'out'), fillWith('one'));
  await replaceOutput(join(root, 'out'), fillWith('two'));
  expect(readdirSync(join(root, 'out'))).toEqual(['_map', 'two.md']);
  expect(readdirSync(root)).toEqual(['out']);
});

test('a build that fails half way leaves the earlier output', async () => {
  const root = folderOf();
  await replaceOutput(join(root, 'out'), fillWith('one'));
  const failing = replaceOutput(join(root, 'out'), async (staging) => {
    await fillWith('two')(staging);
    throw new Error('no room');
  });
  await expect(failing).rejects.toThrow('no room');
  expect(readdirSync(join(root, 'out'))).toEqual(['_map', 'one.md']);
  expect(readdirSync(root)).toEqual(['out']);
});

test.each([
  [{ 'out/notes.txt': 'mine' }, 'Fingerpost did not create it'],
  [{ 'out/_map/manifest.json': '{"name":"another tool"}' }, 'Fingerpost did not create it'],
  [{ 'out/_map/manifest.json': manifest('one'), 'out/.git/HEAD': 'mine' }, 'holds a git repository'],
  [{ out: 'mine' }, 'is a file'],
])('what is not ours is refused and kept: %o', async (files, message) => {
  const root = folderOf(files);
  await expect(replaceOutput(join(root, 'out'), fillWith('two'))).rejects.toThrow(message);
  for (const [path, text] of Object.entries(files)) expect(readFileSync(join(root, path), 'utf8')).toBe(text);
});

test('a build killed between its two renames is undone by the next, even one that fails', async () => {
  const scratch = `.out.fingerpost-${deadPid}-0123abcd`;
  const root = folderOf({ [`${scratch}/earlier/_map/manifest.json`]: manifest('one'), [`${scratch}/new/half.md`]: '' });
  await expect(replaceOutput(join(root, 'out'), () => Promise.reject(new Error('bad')))).rejects.toThrow('bad');
  expect(readFileSync(join(root, 'out/_map/manifest.json'), 'utf8')).toBe(manifest('one'));
  expect(readdirSync(root)).toEqual(['out']);
});

test('of two builds at once, one wins whole', async () => {
  const root = folderOf();
  await Promise.all(['one', 'two'].map((build) => replaceOutput(join(root, 'out'), fillWith(build))));
  const { build } = JSON.parse(readFileSync(join(root, 'out/_map/manifest.json'), 'utf8'));
  expect(readdirSync(join(root, 'out'))).toEqual(['_map', `${build}.md`]);
  expect(readdirSync(root)).toEqual(['out']);
});

test('an output that is a symbolic link stays one', async () => {
  const root = folderOf({ 'real/_map/manifest.json': manifest('one') });
  symlinkSync('real', join(root, 'out'));
  await replaceOutput(join(root, 'out'), fillWith('two'));
  expect(readdirSync(join(root, 'real'))).toEqual(['_map', 'two.md']);
});
