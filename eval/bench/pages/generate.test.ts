import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { prepareMap } from '../../../src/build/prepare.ts';
import { folderOf } from '../../../src/testing/fixtures.ts';
import { generatePages } from './generate.ts';
import { planPages } from './plan.ts';
import { PAGE_BYTES, writePage } from './write.ts';

async function generated(seed) {
  const dir = folderOf();
  await generatePages(dir, 30, seed);
  return { dir, commit: execFileSync('git', ['rev-parse', 'HEAD'], { cwd: dir, encoding: 'utf8' }) };
}

test('a seed settles the whole repository, and its pages build with no broken link', async () => {
  const [first, again, other] = [await generated(1), await generated(1), await generated(2)];
  expect(again.commit).toBe(first.commit);
  expect(other.commit).not.toBe(first.commit);
  const { prepared, diagnostics } = await prepareMap(first.dir);
  expect(prepared.corpus.nodes.size).toBe(30);
  expect(diagnostics.filter(({ rule }) => /broken|drafted/.test(rule))).toEqual([]);
});

test('a thousand pages have a thousand paths, nested areas, and 4 KB each', () => {
  const pages = planPages(1000, 1);
  expect(new Set(pages.map(({ path }) => path)).size).toBe(1000);
  expect(pages.at(-1).path.split('/')).toHaveLength(3);
  const bytes = pages.reduce((sum, _, index) => sum + writePage(pages, index, 1).length, 0);
  expect(bytes / 1000 / PAGE_BYTES).toBeCloseTo(1, 1);
});
