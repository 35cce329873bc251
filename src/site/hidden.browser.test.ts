import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { folderOf, runCli } from '../testing/fixtures.ts';
import { growTree, HIDDEN_MARKER, planEverything, plans } from '../testing/hidden/trees.ts';
import { readOutput } from '../testing/output.ts';

/* These need no browser, but each is a whole build, which is too slow for the unit tests. */

const readable = plans.filter(({ unreadable, mentions }) => !unreadable && mentions.length > 6);
const PLANS = [planEverything(0), planEverything(8), ...(await fc.sample(readable, { seed: 10, numRuns: 2 }))];

test.each(PLANS)('no marker of a hidden page is in any byte of a whole public site (%#)', async (plan) => {
  const { dir, visible } = growTree(plan);
  const out = join(folderOf(), 'out');
  const { code, stderr } = await runCli(['build', dir, '--out', out, '--audience', 'public', '--health']);
  expect(code, stderr).toBe(0);
  const files = readOutput(out);
  const found = files.flatMap(
    ({ path, text }) => `${path} ${text}`.match(HIDDEN_MARKER)?.map((word) => `${path}: ${word}`) ?? [],
  );
  expect(found).toEqual([]);
  const packed = files.flatMap(({ packed, text }) => (packed ? text : [])).join();
  expect(visible.filter((marker) => !packed.includes(marker))).toEqual([]);
});
