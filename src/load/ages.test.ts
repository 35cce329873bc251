import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { folderOf } from '../testing/fixtures.ts';
import { loadAges } from './ages.ts';

const prose = (word) => Array.from({ length: 30 }, (_, index) => `${word} line ${index}\n`).join('');

function history() {
  const root = folderOf({
    'old/café.md': prose('coffee'),
    'docs/reused.md': prose('first'),
    'docs/still.md': prose('still'),
  });
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Docs team', '-c', 'user.email=docs@example.com', ...args], { cwd: root });
  const commit = (date) => {
    git('add', '-A');
    git('commit', '-qm', date, '--date', `${date}T23:30:00-1100`);
  };
  git('init', '-q');
  commit('2020-01-01');
  appendFileSync(join(root, 'old/café.md'), 'more\n');
  git('rm', '-q', 'docs/reused.md');
  commit('2021-02-02');
  mkdirSync(join(root, 'docs/a b'));
  git('mv', 'old/café.md', 'docs/a b/moved.mdx');
  writeFileSync(join(root, 'docs/reused.md'), prose('second'));
  commit('2022-03-03');
  appendFileSync(join(root, 'docs/reused.md'), 'more\n');
  commit('2023-04-04');
  writeFileSync(join(root, 'docs/untracked.md'), 'new');
  return { root, git };
}

test('ages follow renames, and a name used again is a new document', async () => {
  expect(Object.fromEntries(await loadAges(join(history().root, 'docs')))).toEqual({
    'a b/moved.mdx': { added: '2020-01-01', changed: '2021-02-02' },
    'reused.md': { added: '2022-03-03', changed: '2023-04-04' },
    'still.md': { added: '2020-01-01', changed: '2020-01-01' },
  });
});

test('a shallow clone gives only what it knows', async () => {
  const { root, git } = history();
  const clone = folderOf();
  git('clone', '-q', '--depth', '2', pathToFileURL(root).href, clone);
  const ages = await loadAges(join(clone, 'docs'));
  expect(ages.get('reused.md')).toEqual({ added: null, changed: '2023-04-04' });
  expect(ages.get('still.md')).toEqual({ added: null, changed: null });
});

test('without git nothing is known', async () => {
  expect((await loadAges(folderOf({ 'a.md': 'text' }))).size).toBe(0);
});
