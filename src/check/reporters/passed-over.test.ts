import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderOf, isDictionary, runCli } from '../../testing/fixtures.ts';
import { HANDBOOK, pageOf } from '../../testing/repository.ts';
import { reportPassedOver } from './passed-over.ts';

const DOCUMENTS = ['a.DOCX', 'b.pdf', 'c.html', 'd.rst', 'e.adoc'].map((name) => `people/secret-${name}`);
const NOTE = `Passed over 5 document files: ${DOCUMENTS.slice(0, -1).join(', ')} and ${DOCUMENTS.at(-1)}.`;
const others = Object.fromEntries([...DOCUMENTS, 'people/map.png', 'old/f.pdf'].map((path) => [path, 'bytes']));
const dir = folderOf({
  'fingerpost.yaml': 'exclude: [old]',
  'index.md': pageOf('Handbook', 'trains and hotels', undefined, 'audience: [public, staff]'),
  ...Object.fromEntries(Object.entries(HANDBOOK).filter(([path]) => path.startsWith('travel/'))),
  ...others,
});

test('check names the files once, and --strict still passes', async () => {
  const { code, stdout, stderr } = await runCli(['check', dir, '--strict']);
  expect([code, (stdout + stderr).split(NOTE).length], stdout).toEqual([0, 2]);
  const json = await runCli(['check', dir, '--format', 'json']);
  expect([JSON.parse(json.stdout), json.stderr]).toEqual([{ diagnostics: [] }, expect.stringContaining(NOTE)]);
});

test('build names them once, and nowhere in its output', async () => {
  const out = join(folderOf(), 'out');
  const { code, stdout, stderr } = await runCli(['build', dir, '--out', out, '--no-site', '--audience', 'public']);
  expect([code, (stdout + stderr).split(NOTE).length]).toEqual([0, 2]);
  const files = readdirSync(out, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(
    files
      .filter(({ parentPath }) => !isDictionary(`${parentPath}/`))
      .map(({ parentPath, name }) => name + readFileSync(join(parentPath, name)))
      .join(),
  ).not.toMatch(/secret/);
});

test('a long list is cut unless all is asked for, and no files give no note', () => {
  const files = Array.from({ length: 40 }, (_, at) => `${at}.pdf`);
  expect(reportPassedOver(files)).toContain('10.pdf and 29 more (check --all names each)');
  expect(reportPassedOver(files, { all: true })).toContain('38.pdf and 39.pdf.');
  expect(reportPassedOver(['logo.svg'])).toBe('');
});
