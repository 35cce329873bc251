import { expect, test, vi } from 'vitest';
import { folderOf } from '../testing/fixtures.ts';
import { loadSources } from './sources.ts';

// A lower limit, so that the test need not write 200,001 files.
vi.mock('../model/limits.ts', async (original) => ({
  LIMITS: { ...(await original<{ LIMITS: object }>()).LIMITS, documents: 2 },
}));

test('a folder past the limit on documents is refused by name, before any is read', async () => {
  const files = { 'a.md': 'a', 'b.md': 'b', 'c.png': '' };
  expect((await loadSources(folderOf(files))).problems).toEqual([]);
  const { texts, problems } = await loadSources(folderOf({ ...files, 'c.md': 'c' }));
  expect(texts.size).toBe(0);
  expect(problems).toMatchObject([
    { rule: 'limit', severity: 'error', message: expect.stringContaining('2 documents') },
  ]);
});
