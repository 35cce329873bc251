import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readCorpus } from '../load/corpus.ts';
import { loadSources } from '../load/sources.ts';
import { folderOf } from '../testing/fixtures.ts';
import { checkCorpus } from './check.ts';
import { mended } from './example.ts';
import { RULES } from './registry.ts';
import { reportText } from './reporters/text.ts';
import type { Example } from './rule.ts';

async function checkExample(example: Example) {
  const dir = await folderOf({});
  for (const [path, file] of Object.entries(example)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    if (typeof file === 'string') writeFileSync(join(dir, path), file);
    else if ('linkTo' in file) symlinkSync(file.linkTo, join(dir, path));
    else writeFileSync(join(dir, path), file.content());
  }
  const sources = await loadSources(dir);
  return { sources, diagnostics: await checkCorpus(await readCorpus(dir, sources, { plugins: true })) };
}

describe.each([...RULES.values()])('$name', (rule) => {
  test('reports its bad example', async () => {
    const { sources, diagnostics } = await checkExample(rule.bad);
    const found = diagnostics.filter((diagnostic) => diagnostic.rule === rule.name);
    expect(found).not.toEqual([]);
    expect(found.filter(({ hint }) => hint === '')).toEqual([]);
    expect(reportText(found, sources)).toMatchSnapshot();
  });

  test('is silent once it is mended, with no error in its place', async () => {
    const { diagnostics } = await checkExample(mended(rule));
    expect(diagnostics.filter((found) => found.rule === rule.name || found.severity === 'error')).toEqual([]);
  });

  test('says what it finds and why that harms', () => {
    expect(rule.finds).toMatch(/^\S.{15,}\.$/);
    expect(rule.reason).toMatch(/^\S.{30,}\.$/);
  });
});

test('each file in rules/ is a registered rule of that name', () => {
  const files = readdirSync(join(import.meta.dirname, 'rules')).filter((name) => !name.includes('.test.'));
  expect(files.sort()).toEqual([...RULES.keys()].map((name) => `${name}.ts`).sort());
});

test('every rule that reading a folder can raise is registered', () => {
  const code = ['../load', '../markdown', '../corpus'].flatMap((folder) =>
    readdirSync(join(import.meta.dirname, folder), { recursive: true })
      .filter((name) => /^[^.]+\.ts$/.test(name))
      .map((name) => readFileSync(join(import.meta.dirname, folder, name), 'utf8')),
  );
  const raised = new Set([...code.join('\n').matchAll(/(?:rule: |complain\(\s*)'([a-z-]+)'/g)].map(([, name]) => name));
  expect(raised.size).toBeGreaterThan(10);
  expect([...raised].filter((name) => !RULES.has(name))).toEqual([]);
});
