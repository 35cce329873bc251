import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { EXAMPLE, folderOf, runCli } from '../../testing/fixtures.ts';

test('the example passes --strict', async () => {
  expect(await runCli(['check', EXAMPLE, '--strict'])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^No problems in/),
  });
});

test('warnings pass, and fail under --strict; annotations start at the root of the repository', async () => {
  const root = folderOf({ '.git/HEAD': '', 'docs/a/b.md': 'Ask about [it](gone.md).' });
  const json = await runCli(['check', join(root, 'docs'), '--format', 'json', '--rule', 'broken-link']);
  expect([json.code, JSON.parse(json.stdout)]).toEqual([
    0,
    {
      diagnostics: [
        {
          rule: 'broken-link',
          severity: 'warning',
          file: 'a/b.md',
          line: 1,
          column: 11,
          message: expect.any(String),
          hint: expect.any(String),
        },
      ],
    },
  ]);
  const strict = await runCli(['check', '.', '--strict', '--format', 'github'], { cwd: join(root, 'docs') });
  expect(strict).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('::warning file=docs/a/b.md,line=1,col=11'),
  });
});

test('build stops on the errors that check reports, and neither runs MDX code', async () => {
  const scratch = folderOf();
  const code = `import fs from 'node:fs'\nexport const ran = fs.writeFileSync(${JSON.stringify(join(scratch, 'ran'))}, '')\n\n{ran} {region}`;
  const dir = folderOf({ 'a/b.mdx': code });
  for (const args of [
    ['check', dir],
    ['build', dir, '--out', join(scratch, 'out')],
  ]) {
    const { code, stdout, stderr } = await runCli(args);
    expect([code, stdout + stderr]).toEqual([1, expect.stringContaining('error[unbound-name]: `region`')]);
  }
  expect(['ran', 'out'].filter((name) => existsSync(join(scratch, name)))).toEqual([]);
});

test('a wrong call exits 2 and names the fix', async () => {
  expect(await runCli(['check', EXAMPLE, '--rule', 'brokn-link'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Did you mean broken-link?'),
  });
});

test('stats counts areas, documents, depth, lines and tokens', async () => {
  const dir = folderOf({
    'a/b/c.md': '---\nuse_when: x\n---\nText',
    'a/b/d.md': '---\ndescription: y\n---\nText',
    'a/e.md': 'Text',
    'a/f.md': '---\ndraft: true\n---',
  });
  const { tables, ...counts } = JSON.parse((await runCli(['stats', dir, '--json'])).stdout);
  expect(counts).toEqual({
    areas: 2,
    documents: 3,
    depth: 3,
    audiences: [],
    lines: { written: 2, from_description: 1, drafted: 3 },
  });
  expect(tables.map(({ id, rows, tokens }) => [id, rows, tokens > 10]).sort()).toEqual([
    ['a', 2, true],
    ['a/b', 2, true],
    ['index', 1, true],
  ]);
});
